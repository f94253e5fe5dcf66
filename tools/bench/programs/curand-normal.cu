// cuRAND's device API: each thread sums normal numbers from its own subsequence of XORWOW.
#include "bench.h"

#include <curand_kernel.h>

__global__ void seed(curandState *States) {
  unsigned Thread = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1234, Thread, 0, &States[Thread]);
}

__global__ void draw(curandState *States, int Draws, float *Sums) {
  unsigned Thread = blockIdx.x * blockDim.x + threadIdx.x;
  curandState Own = States[Thread];
  float Sum = 0;
  for (int Draw = 0; Draw < Draws; ++Draw)
    Sum += curand_normal(&Own);
  States[Thread] = Own;
  Sums[Thread] = Sum;
}

int main() {
  int Threads = scaled(1 << 20, 1 << 10);
  curandState *States = zeros<curandState>(Threads);
  float *Sums = zeros<float>(Threads);
  seed<<<Threads / 256, 256>>>(States);
  benchmark(Sums, Threads, [=] { draw<<<Threads / 256, 256>>>(States, 256, Sums); });
}
