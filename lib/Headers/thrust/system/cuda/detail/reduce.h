// Reductions. Thrust's own count, find, inner_product and extrema build on these.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/device/device_reduce.cuh"
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Type, class Operator>
auto reduceOnDevice(execution_policy<Derived> &Policy, Input First, Input Last, Type Initial,
                    Operator Combine) {
  long long Count = Last - First;
  if (Count == 0)
    return Initial;
  return runForResult<Type>(
      Policy, "reduce", [&](void *Storage, size_t &Bytes, cudaStream_t Stream, Type *Result) {
        return ::cub::DeviceReduce::Reduce(Storage, Bytes, plain(First), Result, Count, Combine,
                                           Initial, Stream);
      });
}

CU2CL_THRUST_ALGORITHM(reduce, 4, reduceOnDevice)

template <class Derived, class Input, class Size, class Type, class Operator>
__host__ __device__ Type reduce_n(execution_policy<Derived> &Policy, Input First, Size Count,
                                  Type Initial, Operator Combine) {
  return cuda_cub::reduce(Policy, First, First + Count, Initial, Combine);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/reduce.h>
#endif
