// A variable that differs between threads only by the number of rounds, read after a barrier.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void run(int *out) {
  int t = threadIdx.x, power = 1;
  while (power < t)
    power *= 2;
  __syncthreads();
  out[t] = power;
}

__global__ void check(const int *out) {
  int t = threadIdx.x;
  EXPECT(out[t], t < 2 ? 1 : 1 << (32 - __clz(t - 1)));
}

int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  run<<<1, 64>>>(out);
  check<<<1, 64>>>(out);
  return finish();
}
