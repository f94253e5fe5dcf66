// A goto that leads back concerns only the statements that it spans, and no barrier beside them.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: cu2cl --no-validate --target amd --kernel beforeABarrier %s -o - | FileCheck %s

#include "Inputs/expect.h"

__global__ void beforeABarrier(int *out) {
  __shared__ int powers[64];
  int t = threadIdx.x, power = 2;
again:
  if (power <= t) {
    power *= 2;
    goto again;
  }
  powers[t] = power;
  __syncthreads();
  out[t] = 1000 * power + powers[63 - t];
}

__global__ void betweenBarriers(int *out, int rounds) {
  __shared__ int powers[64];
  int t = threadIdx.x, power;
  for (int round = 0; round < rounds; ++round) {
    power = 1;
  again:
    power *= 2;
    for (int i = 0; i < rounds; ++i)
      if (power <= t && i == round)
        goto again;
    powers[t] = power;
    __syncthreads();
    out[t] = 1000 * power + powers[63 - t];
    __syncthreads();
  }
}

__device__ int powerAbove(int t) { return 1 << (32 - __clz(t | 1)); }

__global__ void check(const int *out) {
  EXPECT(out[threadIdx.x], 1000 * powerAbove(threadIdx.x) + powerAbove(63 - threadIdx.x));
}

int main() {
  int *out;
  cudaMalloc(&out, 128 * sizeof(int));
  beforeABarrier<<<1, 64>>>(out);
  check<<<1, 64>>>(out);
  betweenBarriers<<<1, 64>>>(out + 64, 3);
  check<<<1, 64>>>(out + 64);
  return finish();
}

// CHECK:      goto again;
// CHECK-NEXT: }
// CHECK-NEXT: powers[t] = power;
// CHECK-NEXT: barrier(
