// As in later releases, Thrust's pair is that of cuda::std.
#pragma once

#include <thrust/detail/config.h>

#include "../cuda/std/array"
#include "../cuda/std/tuple"

THRUST_NAMESPACE_BEGIN
using ::cuda::std::get;
using ::cuda::std::make_pair;
using ::cuda::std::pair;
using ::std::tuple_element;
using ::std::tuple_size;
THRUST_NAMESPACE_END
