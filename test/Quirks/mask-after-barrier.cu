// A masked loop that ends in a barrier, where the next test of the mask follows at once.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

__global__ void run(unsigned *out, unsigned n) {
  unsigned t = threadIdx.x, value = t;
  if (t >= n)
    return;
  for (unsigned i = 0; i < t % 4; ++i) {
    for (unsigned j = 0; j < 2; ++j) {
      if (t % 2)
        value += i + j;
      __syncwarp(__activemask());
    }
  }
  out[t] = value;
}

__global__ void check(const unsigned *out) {
  unsigned t = threadIdx.x;
  EXPECT(out[t], t + t % 2 * (t % 4) * (t % 4));
}

int main() {
  unsigned *out;
  cudaMalloc(&out, 64 * sizeof *out);
  run<<<1, 64>>>(out, 40);
  check<<<1, 40>>>(out);
  return finish();
}
