// CUB's allocator interface, straight over cudaMalloc: no block is cached.
#pragma once

#include "util_debug.cuh"

namespace cub {

struct CachingDeviceAllocator {
  template <class... Tuning> explicit CachingDeviceAllocator(Tuning...) {}

  cudaError_t DeviceAllocate(void **Pointer, size_t Bytes, cudaStream_t = 0) {
    return cudaMalloc(Pointer, Bytes);
  }
  cudaError_t DeviceFree(void *Pointer) { return cudaFree(Pointer); }
  cudaError_t SetMaxCachedBytes(size_t) { return cudaSuccess; }
  cudaError_t FreeAllCached() { return cudaSuccess; }
};

} // namespace cub
