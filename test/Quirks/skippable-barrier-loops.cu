// PoCL takes twice as long to build a kernel for each loop around a barrier that may have no
// rounds, so a kernel with many gets masks. The runtime then turns PoCL's vectoriser off in time.
// RUN: cu2cl-nvcc %s -o %t
// RUN: env POCL_KERNEL_CACHE=0 POCL_VECTORIZER_REMARKS=1 %t 2>&1 \
// RUN:   | FileCheck %s --allow-empty --implicit-check-not='vectorized loop'
// RUN: %t

#include "../Translate/Inputs/expect.h"

#include <utility>

// Of the first `count` threads' values, or thread 0's alone if that is below 2.
__device__ int total(int value, int count) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  tile[t] = value;
  __syncthreads();
  for (int step = count / 2; step > 0; step /= 2) {
    if (t < step)
      tile[t] += tile[t + step];
    __syncthreads();
  }
  int sum = tile[0];
  __syncthreads();
  return sum;
}

template <int... Shifts> __device__ int totals(int count, std::integer_sequence<int, Shifts...>) {
  int sum = 0;
  ((sum += total(threadIdx.x + 1, count >> Shifts)), ...);
  return sum;
}

__global__ void run(int count) {
  EXPECT(totals(count, std::make_integer_sequence<int, 12>()), 2080 + 528 + 136 + 36 + 10 + 3 + 6);
}

// PoCL 7's method for masked code gives all threads one copy of this array.
__global__ void pick(int *values) {
  __shared__ int tile[7];
  unsigned t = threadIdx.x;
  tile[t] = 7 * t;
  __syncthreads();
  int copies[3] = {tile[t], tile[t], tile[t]}, chosen = copies[t % 3];
  __syncthreads();
  values[t] = chosen;
}

__global__ void checkPicked(const int *values) { EXPECT(values[threadIdx.x], 7 * threadIdx.x); }

int main() {
  int *values;
  cudaMalloc(&values, 7 * sizeof(int));
  run<<<1, 64>>>(64);
  pick<<<1, 7>>>(values);
  checkPicked<<<1, 7>>>(values);
  return finish();
}
