// PoCL can lose track of a branch or an array that an optimiser has moved over a barrier.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: %translation | FileCheck %s

#include "../Translate/Inputs/expect.h"

// The two loops have one guard, so the branch between them is copied onto the path around the first.
// CHECK-LABEL: void sameBound(
// CHECK: barrier(
// CHECK-NEXT: }
// CHECK-NEXT: CU2CL_REJOIN;
// CHECK-NEXT: if (t == 0)
__global__ void sameBound(unsigned *values, unsigned n) {
  unsigned t = threadIdx.x, value = values[t];
  for (unsigned i = 0; i < n; ++i) {
    __syncthreads();
  }
  if (t == 0) {
    for (unsigned i = 0; i < n; ++i)
      value = values[64] - i;
  } else {
    value += values[t];
  }
  __syncthreads();
  values[t] = value;
}

// Every address in `picked` is computed before the barrier. `counted` becomes scalars.
// CHECK-LABEL: void pointsAcross(
// CHECK: barrier(
// CHECK-NEXT: CU2CL_PER_WORK_ITEM(picked);
// CHECK-NOT: CU2CL_PER_WORK_ITEM
// CHECK-LABEL: void runsSteps(
// CHECK: CU2CL_PER_WORK_ITEM(parts);
// CHECK-LABEL: void prepare(
__global__ void pointsAcross(unsigned *values, unsigned n) {
  unsigned t = threadIdx.x, counted[2];
  for (int i = 0; i < 2; ++i)
    counted[i] = t * i;
  unsigned picked[3] = {values[t], values[t], values[t]}, *mine = &picked[t % n];
  *mine += counted[1];
  __syncthreads();
  picked[2] += values[64] - 64;
  values[t] = *mine;
}

// The threads wait for each other, so the kernel runs in rounds.
__global__ void runsSteps(unsigned *values, unsigned n) {
  unsigned t = threadIdx.x, parts[2];
  for (int i = 0; i < 2; ++i)
    parts[i] = values[t];
  while (atomicCAS(&values[64], 64, 0) != 64) {
  }
  atomicExch(&values[64], 64);
  __syncthreads();
  values[t] = 0;
  for (int i = 0; i < 2; ++i)
    values[t] += parts[i];
}

__global__ void prepare(unsigned *values) { values[threadIdx.x] = threadIdx.x; }

__global__ void check(const unsigned *values, unsigned first) {
  EXPECT(values[threadIdx.x], threadIdx.x ? 2 * threadIdx.x : first);
}

void expectDoubled(void (*kernel)(unsigned *, unsigned), unsigned first) {
  unsigned *values;
  cudaMalloc(&values, 65 * sizeof(unsigned));
  prepare<<<1, 65>>>(values);
  kernel<<<1, 64>>>(values, 3);
  check<<<1, 64>>>(values, first);
}

int main() {
  expectDoubled(sameBound, 62);
  expectDoubled(pointsAcross, 0);
  expectDoubled(runsSteps, 0);
  return finish();
}
