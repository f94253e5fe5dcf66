// A scope with many objects and many ways out has one copy of its destructors. The host runs the
// same function for reference.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: %translation > %t.lines && test $(grep -c 'Guard_destroy' %t.lines) -lt 200

#include "Inputs/expect.h"

struct Guard {
  unsigned *trace;
  const int &id;
  __host__ __device__ ~Guard() { *trace = *trace * 31 + id; }
};

#ifdef __CUDA_ARCH__
#define WAIT __syncthreads()
#else
#define WAIT
#endif

#define STEP(n, leave)                                                                             \
  const int id##n = n + round;                                                                     \
  Guard guard##n{trace, id##n};                                                                    \
  if (way == n) {                                                                                  \
    Guard inner{trace, way};                                                                       \
    leave;                                                                                         \
  }
#define STEPS(n)                                                                                   \
  STEP(n##0, return way + round)                                                                   \
  STEP(n##1, break)                                                                                \
  STEP(n##2, continue)                                                                             \
  STEP(n##3, for (int i = 0;; ++i) if (i == round + 1) return i)                                   \
  STEP(n##4, switch (round) { case 0: continue; case 1: break; })

__host__ __device__ int walk(unsigned *trace, int way) {
  Guard outer{trace, way};
  for (int round = 0; round < 2; ++round) {
    STEPS(1) STEPS(2) STEPS(3) STEPS(4)
    *trace += 1;
  }
  return -1;
}

__host__ __device__ int waits(unsigned *trace, int way) {
  const int round = 0;
#define RETURNS(n) STEP(n##0, return 1) STEP(n##1, return 2) STEP(n##2, return 3) STEP(n##3, return 4)
  RETURNS(1) RETURNS(2) WAIT; RETURNS(3) RETURNS(4) RETURNS(5)
  return 0;
}

__host__ __device__ unsigned both(int way) {
  unsigned trace = 1;
  int result = walk(&trace, way);
  result += 100 * waits(&trace, way);
  return trace + result;
}

__global__ void run(const unsigned *wanted) { EXPECT(both(threadIdx.x), wanted[threadIdx.x]); }

int main() {
  unsigned *wanted;
  cudaMallocManaged(&wanted, 64 * sizeof *wanted);
  for (int way = 0; way < 64; ++way)
    wanted[way] = both(way);
  run<<<1, 64>>>(wanted);
  return finish();
}
