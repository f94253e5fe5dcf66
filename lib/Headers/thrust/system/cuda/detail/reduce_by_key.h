// Reductions of the runs of equal keys.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/detail/by_key.cuh"
#include "../../../cu2cl/selection.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Keys, class Input, class RunKeys, class Output, class Test,
          class Operator>
auto reduceRunsOnDevice(execution_policy<Derived> &Policy, Keys First, Keys Last, Input Items,
                        RunKeys Firsts, Output Results, Test IsEqual, Operator Combine) {
  long long Count = Last - First;
  Unshared<Plain<Keys>, Derived> Key(Policy, plain(First), Count, plain(Firsts));
  Unshared<Plain<Input>, Derived> Value(Policy, plain(Items), Count, plain(Results));
  long long Runs = runForResult<long long>(
      Policy, "reduce_by_key",
      [&](void *Storage, size_t &Bytes, cudaStream_t Stream, long long *Found) {
        return engine::reduceRuns<ValueOf<Input>>(engine::Workspace(Storage, Bytes), Key.Items,
                                                  IsEqual, plain(Firsts), Value.Items,
                                                  plain(Results), Found, Combine, Count, Stream);
      });
  return thrust::pair<RunKeys, Output>(Firsts + Runs, Results + Runs);
}

CU2CL_THRUST_ALGORITHM(reduce_by_key, 7, reduceRunsOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/reduce.h>
#endif
