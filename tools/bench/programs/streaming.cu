// Memory bandwidth, with scalar and with vector accesses.
#include "bench.h"

__global__ void triad(float *__restrict__ Out, const float *__restrict__ Lhs,
                      const float *__restrict__ Rhs, float Scale, int Count) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  if (Index < Count)
    Out[Index] = Lhs[Index] + Scale * Rhs[Index];
}

__global__ void halve(float *Data, int Count) {
  for (int Index = blockIdx.x * blockDim.x + threadIdx.x; Index < Count / 4;
       Index += gridDim.x * blockDim.x) {
    float4 Four = reinterpret_cast<float4 *>(Data)[Index];
    reinterpret_cast<float4 *>(Data)[Index] =
        make_float4(Four.x / 2, Four.y / 2, Four.z / 2, Four.w / 2);
  }
}

int main() {
  int Count = scaled(1 << 25, 1 << 16);
  float *Lhs = randomFloats(Count), *Rhs = randomFloats(Count, 2), *Out = zeros<float>(Count);
  benchmark(Out, Count, [=] {
    triad<<<Count / 256, 256>>>(Out, Lhs, Rhs, 3, Count);
    halve<<<Count / 8192, 256>>>(Out, Count);
  });
}
