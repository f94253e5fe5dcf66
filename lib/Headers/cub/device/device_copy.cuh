// Copies many ranges in one launch, each by one block.
#pragma once

#include "../detail/device.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <bool IsBytes, class Sources, class Targets, class Sizes>
__global__ void copyRanges(Sources Source, Targets Target, Sizes Size) {
  auto From = valueAt(Source, blockIdx.x);
  auto To = valueAt(Target, blockIdx.x);
  long long Count = valueAt(Size, blockIdx.x);
  for (long long Index = threadIdx.x; Index < Count; Index += DeviceThreads) {
    if constexpr (IsBytes)
      ((char *)To)[Index] = ((const char *)From)[Index];
    else
      To[Index] = From[Index];
  }
}

template <bool IsBytes> struct BatchedCopy {
  template <class Sources, class Targets, class Sizes>
  static cudaError_t Batched(void *Storage, size_t &Bytes, Sources Source, Targets Target,
                             Sizes Size, long long Ranges, cudaStream_t Stream = 0) {
    Workspace Space(Storage, Bytes);
    if (!Space.isReady())
      return Space.status();
    if (Ranges > 0)
      copyRanges<IsBytes><<<Ranges, DeviceThreads, 0, Stream>>>(Source, Target, Size);
    return cudaPeekAtLastError();
  }
};

} // namespace detail

struct DeviceCopy : detail::BatchedCopy<false> {};
struct DeviceMemcpy : detail::BatchedCopy<true> {};
#endif

} // namespace cub
