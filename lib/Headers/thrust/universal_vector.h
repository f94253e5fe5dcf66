#pragma once

#include "cu2cl/vector.h"

#include <thrust/universal_allocator.h>

THRUST_NAMESPACE_BEGIN
CU2CL_THRUST_VECTOR(universal_vector, universal_allocator<Type>)

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
template <class Type>
using universal_host_pinned_allocator =
    mr::stateless_resource_allocator<Type, cuda::universal_host_pinned_memory_resource>;
template <class Type>
using universal_host_pinned_vector = universal_vector<Type, universal_host_pinned_allocator<Type>>;
#endif
THRUST_NAMESPACE_END
