// Gravity between all pairs of bodies.
#include "bench.h"

constexpr int Threads = 256;

__device__ void attract(float3 &Pull, float4 Own, float4 Other) {
  float3 Apart = {Other.x - Own.x, Other.y - Own.y, Other.z - Own.z};
  float Inverse = rsqrtf(Apart.x * Apart.x + Apart.y * Apart.y + Apart.z * Apart.z + 0.01f);
  float Scale = Other.w * Inverse * Inverse * Inverse;
  Pull.x += Apart.x * Scale;
  Pull.y += Apart.y * Scale;
  Pull.z += Apart.z * Scale;
}

__global__ void __launch_bounds__(Threads)
    accelerate(const float4 *Bodies, float3 *Pulls, int Count) {
  __shared__ float4 Tile[Threads];
  int Index = blockIdx.x * Threads + threadIdx.x;
  float4 Own = Bodies[Index];
  float3 Pull = {0, 0, 0};
  for (int First = 0; First < Count; First += Threads) {
    Tile[threadIdx.x] = Bodies[First + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int Other = 0; Other < Threads; ++Other)
      attract(Pull, Own, Tile[Other]);
    __syncthreads();
  }
  Pulls[Index] = Pull;
}

int main() {
  int Count = scaled(1 << 16, 1 << 10);
  float *Bodies = randomFloats(4 * Count), *Pulls = zeros<float>(3 * Count);
  benchmark(Pulls, 3 * Count, [=] {
    accelerate<<<Count / Threads, Threads>>>((const float4 *)Bodies, (float3 *)Pulls, Count);
  });
}
