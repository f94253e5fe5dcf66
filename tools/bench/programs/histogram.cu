// A histogram of bytes, with atomics in shared and then in global memory.
#include "bench.h"

__global__ void countBytes(const uchar4 *In, unsigned *Bins, int Count) {
  __shared__ unsigned Own[256];
  Own[threadIdx.x] = 0;
  __syncthreads();
  for (int Index = blockIdx.x * blockDim.x + threadIdx.x; Index < Count;
       Index += gridDim.x * blockDim.x) {
    uchar4 Bytes = In[Index];
    atomicAdd(&Own[Bytes.x], 1);
    atomicAdd(&Own[Bytes.y], 1);
    atomicAdd(&Own[Bytes.z], 1);
    atomicAdd(&Own[Bytes.w], 1);
  }
  __syncthreads();
  atomicAdd(&Bins[threadIdx.x], Own[threadIdx.x]);
}

int main() {
  int Count = scaled(1 << 25, 1 << 16);
  unsigned *In = randomIntegers(Count, ~0u), *Bins = zeros<unsigned>(256);
  benchmark(Bins, 256,
            [=] { countBytes<<<Count / 16384, 256>>>((const uchar4 *)In, Bins, Count); });
}
