// Thrust's inclusive prefix sum of 64 M integers.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/scan.h>

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  unsigned *In = randomIntegers(Count, 100), *Out = zeros<unsigned>(Count);
  benchmark(Out, Count, [=] { thrust::inclusive_scan(thrust::device, In, In + Count, Out); });
}
