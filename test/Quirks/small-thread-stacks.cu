// A block's private arrays, here 32 MiB, need not fit in a thread's usual stack.
// RUN: cu2cl-nvcc %s -o %t && %t | FileCheck %s
// CHECK: 4092

#include <cstdio>

__global__ void pick(int stride) {
  double values[4096];
  for (int i = 0; i < 4096; ++i)
    values[i] = i + threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 1023)
    printf("%.0f\n", values[stride * threadIdx.x]);
}

int main() {
  pick<<<1, 1024>>>(3);
  return cudaDeviceSynchronize();
}
