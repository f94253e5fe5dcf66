// Branches that the whole block takes alike, with barriers inside.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void nested(int *out, int n, int m) {
  __shared__ int tile[64];
  int t = threadIdx.x, value = t;
  for (int round = 0; round < n; ++round) {
    if (round & m) {
      tile[t] = value;
      __syncthreads();
      value = tile[(t + 1) % 64];
      if (n > round + 1) {
        __syncthreads();
        if (t % 3 == 0)
          value += 64;
      }
    } else if (t % 2) {
      value += 128;
    }
    if (m > round)
      __syncthreads();
    if (t < 7)
      value ^= 256;
  }
  out[t] = value;
}

__global__ void check(const int *out, int n, int m) {
  int values[64], before[64];
  for (int t = 0; t < 64; ++t)
    values[t] = t;
  for (int round = 0; round < n; ++round) {
    memcpy(before, values, sizeof values);
    for (int t = 0; t < 64; ++t) {
      if (round & m)
        values[t] = before[(t + 1) % 64] + (n > round + 1 && t % 3 == 0 ? 64 : 0);
      else
        values[t] += t % 2 * 128;
      values[t] ^= t < 7 ? 256 : 0;
    }
  }
  for (int t = 0; t < 64; ++t)
    EXPECT(out[t], values[t]);
}

int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  for (int m = 0; m < 4; ++m) {
    nested<<<1, 64>>>(out, 4, m);
    check<<<1, 1>>>(out, 4, m);
  }
  return finish();
}
