// Sums of short rows, by shuffles within warps and then between them.
#include "bench.h"

__device__ float warpSum(float Value) {
  for (int Offset = warpSize / 2; Offset > 0; Offset /= 2)
    Value += __shfl_down_sync(0xffffffff, Value, Offset);
  return Value;
}

__global__ void sumRows(const float *In, float *Sums) {
  __shared__ float PerWarp[32];
  int Lane = threadIdx.x % warpSize, Warp = threadIdx.x / warpSize;
  float Sum = warpSum(In[blockIdx.x * blockDim.x + threadIdx.x]);
  if (Lane == 0)
    PerWarp[Warp] = Sum;
  __syncthreads();
  if (Warp == 0) {
    Sum = warpSum(Lane < blockDim.x / warpSize ? PerWarp[Lane] : 0);
    if (Lane == 0)
      Sums[blockIdx.x] = Sum;
  }
}

int main() {
  int Rows = scaled(1 << 17, 1 << 8);
  float *In = randomFloats(Rows * 256), *Sums = zeros<float>(Rows);
  benchmark(Sums, Rows, [=] { sumRows<<<Rows, 256>>>(In, Sums); });
}
