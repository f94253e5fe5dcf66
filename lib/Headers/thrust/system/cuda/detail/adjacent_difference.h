// The difference between each item and the one before it.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/device/device_adjacent_difference.cuh"
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Output, class Operator>
auto subtractOnDevice(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                      Operator Subtract) {
  runWithStorage(
      Policy, "adjacent_difference", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
        return engine::subtractFromCopy(engine::Workspace(Storage, Bytes), plain(First),
                                        plain(Results), Subtract, Last - First, -1, Stream);
      });
  return Output(Results + (Last - First));
}

CU2CL_THRUST_ALGORITHM(adjacent_difference, 4, subtractOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/adjacent_difference.h>
#include <thrust/detail/temporary_array.h>
#endif
