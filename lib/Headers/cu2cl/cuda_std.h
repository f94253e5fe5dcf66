// Makes cuda::std another name for what the C++ library has.
#pragma once

#include "../host_defines.h"

#include <cstddef>

#define CU2CL_BOTH_SIDES __host__ __device__ constexpr

namespace cuda {
namespace std {
using namespace ::std;

// For more overloads of the library's functions. Declared in cuda::std, they would hide its own.
namespace extras {}
using namespace extras;
} // namespace std
} // namespace cuda
