// Functions that reach a barrier or are given shared memory, and are too large to invite inlining.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__device__ __noinline__ void put(int *tile, int t, int value) { tile[t] = value; }

__device__ __noinline__ int rotate(int *tile, int value, int by) {
  int t = threadIdx.x;
  put(tile, t, value);
  __syncthreads();
  value = tile[(t + by) % 64];
  __syncthreads();
  return value;
}

__global__ void run(int by) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  EXPECT(rotate(tile, rotate(tile, t + blockIdx.x, by), 2 * by), (t + 3 * by) % 64 + blockIdx.x);
}

int main() {
  run<<<8, 64>>>(5);
  return finish();
}
