// As in later releases, Thrust's tuple is that of cuda::std.
#pragma once

#include <thrust/detail/swap.h>
#include <thrust/detail/type_traits.h>
#include <thrust/pair.h>

THRUST_NAMESPACE_BEGIN
// Placeholders take this for an empty list of arguments.
struct null_type {};

using ::cuda::std::make_tuple;
using ::cuda::std::tie;
using ::cuda::std::tuple;
THRUST_NAMESPACE_END
