#pragma once

#include "cu2cl/vector.h"

#include <memory>

THRUST_NAMESPACE_BEGIN
CU2CL_THRUST_VECTOR(host_vector, std::allocator<Type>)
THRUST_NAMESPACE_END
