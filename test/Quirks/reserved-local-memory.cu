// A kernel may use all the shared memory that the device reports, and shuffle too.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void run(int count) {
  extern __shared__ int tile[];
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    tile[i] = i;
  __syncthreads();
  EXPECT(__shfl_sync(~0u, tile[count - 1 - threadIdx.x], 1), count - 2);
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  run<<<1, 32, device.sharedMemPerBlock>>>(device.sharedMemPerBlock / sizeof(int));
  return finish();
}
