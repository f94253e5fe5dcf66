// Thrust's selection of half of 64 M integers.
#include "bench.h"

#include <thrust/copy.h>
#include <thrust/execution_policy.h>

struct IsOdd {
  __device__ bool operator()(unsigned Value) const { return Value & 1; }
};

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  unsigned *In = randomIntegers(Count, 100), *Out = zeros<unsigned>(Count);
  benchmark(Out, Count, [=] { thrust::copy_if(thrust::device, In, In + Count, Out, IsOdd()); });
}
