// Thrust's sum of 64 M floats, which ends on the host.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  float *In = randomFloats(Count);
  auto Reduce = [=] { return thrust::reduce(thrust::device, In, In + Count); };
  benchmark(generate<float>(1, [&](size_t) { return Reduce(); }), 1, Reduce);
}
