// Thrust's sort of 64 M random integers.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  unsigned *In = randomIntegers(Count, ~0u), *Keys = zeros<unsigned>(Count);
  benchmarkFromStart(
      Keys, Count, [=] { thrust::copy_n(thrust::device, In, Count, Keys); },
      [=] { thrust::sort(thrust::device, Keys, Keys + Count); });
}
