// Many shuffles in a row, each under a mask of its own.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

template <int Step> __device__ int mix(int value) {
  if constexpr (Step > 0) {
    value = mix<Step - 1>(value);
    if ((threadIdx.x / 2 + Step) % (Step % 4 + 2))
      value += __shfl_xor_sync(3u << (threadIdx.x & 30), value, 1) * Step;
  }
  return value;
}

__global__ void run(int steps) {
  int t = threadIdx.x, own = t % 3, other = (t ^ 1) % 3;
  for (int step = 1; step <= steps; ++step)
    if ((t / 2 + step) % (step % 4 + 2)) {
      int before = own;
      own += other * step;
      other += before * step;
    }
  EXPECT(mix<10>(t % 3), own);
}

int main() {
  run<<<2, 64>>>(10);
  return finish();
}
