// A value that was loaded before a barrier stays as it was, whatever is stored afterwards. The
// file has no masked code, so PoCL compiles it by its default method.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void run(int *global) {
  __shared__ int tile[64];
  int t = threadIdx.x, kept[2];
  tile[t] = global[t] = t;
  __syncthreads();
  for (int i = 0; i < 2; ++i)
    kept[i] = tile[t ^ i];
  int neighbour = global[t ^ 1];
  __syncthreads();
  tile[t] = global[t] = -1;
  __syncthreads();
  EXPECT(kept[0] + kept[1], t + (t ^ 1));
  EXPECT(neighbour, t ^ 1);
}

int main() {
  int *global;
  cudaMalloc(&global, 64 * sizeof(int));
  run<<<1, 64>>>(global);
  return finish();
}
