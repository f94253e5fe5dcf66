// Thrust's function of each of 64 M floats.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/transform.h>

struct Affine {
  __device__ float operator()(float Value) const { return 3 * Value + 1; }
};

int main() {
  int Count = scaled(1 << 26, 1 << 16);
  float *In = randomFloats(Count), *Out = zeros<float>(Count);
  benchmark(Out, Count, [=] { thrust::transform(thrust::device, In, In + Count, Out, Affine()); });
}
