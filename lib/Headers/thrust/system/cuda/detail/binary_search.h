// A search for one value. Thrust's generic form launches a kernel, which another kernel cannot.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/system.h"

#include <thrust/system/detail/generic/binary_search.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

#define CU2CL_DEFINE(Name)                                                                         \
  template <class Derived, class... Arguments>                                                     \
  auto Name##_on_device(execution_policy<Derived> &Policy, Arguments... All) {                     \
    return system::detail::generic::Name(Policy, All...);                                          \
  }                                                                                                \
  CU2CL_THRUST_ALGORITHM(Name, 4, Name##_on_device)
CU2CL_DEFINE(lower_bound)
CU2CL_DEFINE(upper_bound)
CU2CL_DEFINE(binary_search)
#undef CU2CL_DEFINE

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/binary_search.h>
#endif
