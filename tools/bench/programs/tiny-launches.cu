// A thousand launches that do almost nothing. tiny-launches.cpp has them in bare OpenCL.
#include "bench.h"

__global__ void bump(unsigned *Counters, unsigned Step, unsigned Count) {
  if (threadIdx.x < Count)
    Counters[threadIdx.x] += Step;
}

int main() {
  unsigned *Counters = zeros<unsigned>(32);
  auto Launch = [=] {
    for (unsigned Step = 0; Step < 1000; ++Step)
      bump<<<1, 32>>>(Counters, Step, 32);
  };
  Launch();
  reportResult(Counters, 32);
  reportWallMedian(Launch, [] { check(cudaDeviceSynchronize()); });
}
