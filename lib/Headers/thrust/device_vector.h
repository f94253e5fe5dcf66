#pragma once

#include "cu2cl/vector.h"

#include <thrust/device_allocator.h>

THRUST_NAMESPACE_BEGIN
CU2CL_THRUST_VECTOR(device_vector, device_allocator<Type>)
THRUST_NAMESPACE_END
