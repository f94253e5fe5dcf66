// Adds not_fn, which later releases have.
#pragma once

#include_next <thrust/functional.h>

#include "../cuda/functional"

THRUST_NAMESPACE_BEGIN
using ::cuda::std::not_fn;
THRUST_NAMESPACE_END
