// Calls a function with each index. Thrust's own fill, for_each, tabulate and their kin build on
// it.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Function>
auto launchForEach(execution_policy<Derived> &Policy, Function Call, long long Count) {
  throw_on_error(engine::forEach<engine::CallWithIndex>(Count, stream(Policy), Call),
                 "parallel_for");
}

template <class Function> __device__ void callInOrder(Function Call, long long Count) {
  for (long long Index = 0; Index < Count; ++Index)
    Call(Index);
}

template <class Derived, class Function, class Size>
__host__ __device__ void parallel_for(execution_policy<Derived> &Policy, Function Call,
                                      Size Count) {
  CU2CL_THRUST_DISPATCH(launchForEach(Policy, Call, Count), callInOrder(Call, Count));
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
#endif
