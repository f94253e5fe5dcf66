// PoCL adds barriers to loops that it thinks every thread runs. Only some threads run the inner
// loops here, though each does the same number of rounds.
// RUN: cu2cl-nvcc %s '-DWAIT=__syncthreads()' -o %t && %t

// By default, version 7 does so in kernels without a barrier too.
// RUN: cu2cl-nvcc %s -DWAIT= -o %t && env POCL_FORCE_PARALLEL_OUTER_LOOP=1 %t

#include "../Translate/Inputs/expect.h"

__global__ void afterBreak(unsigned *rounds, unsigned n) {
  unsigned t = threadIdx.x, done = 0;
  for (unsigned outer = 0; outer < n; ++outer) {
    for (unsigned inner = 0; inner < n; ++inner)
      done += rounds[64 + inner];
    if (t % 2)
      break;
  }
  WAIT;
  rounds[t] = done;
}

__global__ void inStridedLoop(unsigned *rounds, unsigned n) {
  unsigned t = threadIdx.x, done = 0;
  for (unsigned outer = t % 2; outer < 3; outer += 2)
    for (unsigned inner = 0; inner < n; ++inner)
      done += rounds[64 + inner];
  WAIT;
  rounds[t] = done;
}

__device__ void count(unsigned *rounds, unsigned n) {
  for (unsigned inner = 0; inner < n; ++inner)
    rounds[threadIdx.x] += rounds[64 + inner];
}

__global__ void afterEitherTest(unsigned *rounds, unsigned n) {
  WAIT;
  if (n > 3 || rounds[128 + threadIdx.x])
    count(rounds, n);
}

__global__ void prepare(unsigned *rounds) {
  rounds[threadIdx.x] = 0;
  rounds[64 + threadIdx.x] = 1;
  rounds[128 + threadIdx.x] = threadIdx.x % 2;
}

__global__ void check(const unsigned *rounds, unsigned even, unsigned odd) {
  EXPECT(rounds[threadIdx.x], threadIdx.x % 2 ? odd : even);
}

void expectRounds(void (*kernel)(unsigned *, unsigned), unsigned even, unsigned odd) {
  unsigned *rounds;
  cudaMalloc(&rounds, 192 * sizeof(unsigned));
  prepare<<<1, 64>>>(rounds);
  kernel<<<1, 64>>>(rounds, 3);
  check<<<1, 64>>>(rounds, even, odd);
}

int main() {
  expectRounds(afterBreak, 9, 3);
  expectRounds(inStridedLoop, 6, 3);
  expectRounds(afterEitherTest, 0, 3);
  return finish();
}
