// Questions about the current device.
#pragma once

#include "util_debug.cuh"
#include "util_type.cuh"

namespace cub {

// Each of these gives -1 if the runtime fails.
inline int CurrentDevice() {
  int Device;
  return cudaGetDevice(&Device) == cudaSuccess ? Device : -1;
}
inline int DeviceCount() {
  int Count;
  return cudaGetDeviceCount(&Count) == cudaSuccess ? Count : -1;
}

// 100 times the major compute capability, plus 10 times the minor.
inline cudaError_t SmVersion(int &Version, int Device = CurrentDevice()) {
  cudaDeviceProp Properties;
  cudaError_t Status = cudaGetDeviceProperties(&Properties, Device);
  if (Status == cudaSuccess)
    Version = Properties.major * 100 + Properties.minor * 10;
  return Status;
}
// Kernels are built for the device that runs them.
inline cudaError_t PtxVersion(int &Version, int Device = CurrentDevice()) {
  return SmVersion(Version, Device);
}

inline cudaError_t SyncStream(cudaStream_t Stream) { return cudaStreamSynchronize(Stream); }

template <class Kernel>
cudaError_t MaxSmOccupancy(int &Blocks, Kernel Function, int Threads, int SharedBytes = 0) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, Function, Threads, SharedBytes);
}

} // namespace cub
