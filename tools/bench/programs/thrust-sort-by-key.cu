// Thrust's sort of 64 M random integers, each with its index.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  unsigned *In = randomIntegers(Count, ~0u), *Keys = zeros<unsigned>(Count),
           *Places = zeros<unsigned>(Count);
  auto Restore = [=] {
    thrust::copy_n(thrust::device, In, Count, Keys);
    thrust::sequence(thrust::device, Places, Places + Count);
  };
  benchmarkFromStart(Places, Count, Restore,
                     [=] { thrust::sort_by_key(thrust::device, Keys, Keys + Count, Places); });
}
