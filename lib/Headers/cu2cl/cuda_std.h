// Makes cuda::std another name for what the C++ library has.
#pragma once

#include <cstddef>

namespace cuda {
namespace std {
using namespace ::std;
} // namespace std
} // namespace cuda
