// Stable merges of two sorted ranges.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/device/device_merge.cuh"
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Left, class Right, class LeftValues, class RightValues, class Output,
          class OutputValues, class Less>
auto mergeOnDevice(execution_policy<Derived> &Policy, Left Lefts, Left LeftEnd, Right Rights,
                   Right RightEnd, LeftValues LeftValue, RightValues RightValue, Output Results,
                   OutputValues ResultValue, Less IsLess) {
  long long LeftCount = LeftEnd - Lefts, RightCount = RightEnd - Rights,
            Count = LeftCount + RightCount;
  runWithStorage(Policy, "merge", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
    return ::cub::DeviceMerge::MergePairs(Storage, Bytes, plain(Lefts), plain(LeftValue), LeftCount,
                                          plain(Rights), plain(RightValue), RightCount,
                                          plain(Results), plain(ResultValue), IsLess, Stream);
  });
  return thrust::pair<Output, OutputValues>(Results + Count, ResultValue + Count);
}

template <class Derived, class Left, class Right, class Output, class Less>
auto mergeOnDevice(execution_policy<Derived> &Policy, Left Lefts, Left LeftEnd, Right Rights,
                   Right RightEnd, Output Results, Less IsLess) {
  long long LeftCount = LeftEnd - Lefts, RightCount = RightEnd - Rights;
  runWithStorage(Policy, "merge", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
    return ::cub::DeviceMerge::MergeKeys(Storage, Bytes, plain(Lefts), LeftCount, plain(Rights),
                                         RightCount, plain(Results), IsLess, Stream);
  });
  return Output(Results + (LeftCount + RightCount));
}

CU2CL_THRUST_ALGORITHM(merge, 6, mergeOnDevice)
CU2CL_THRUST_ALGORITHM(merge_by_key, 9, mergeOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/merge.h>
#endif
