// A block of 1,024 threads, each with more live values than its share of the registers.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void __launch_bounds__(1024) run(int *cells) {
  int values[128], t = threadIdx.x, sum = 0;
#pragma unroll
  for (int i = 0; i < 128; ++i)
    values[i] = atomicAdd(cells + t, 1);
#pragma unroll
  for (int i = 127; i >= 0; --i)
    sum += values[i] ^ atomicSub(cells + t, 1) - 1;
  EXPECT(sum, 0);
}

int main() {
  int *cells;
  cudaMalloc(&cells, 1024 * sizeof(int));
  cudaMemset(cells, 0, 1024 * sizeof(int));
  run<<<1, 1024>>>(cells);
  return finish();
}
