// Barriers and warp operations inside C++'s constructs.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/expect.h"

struct Phase {
  __device__ ~Phase() { __syncthreads(); }
};
struct Exchange {
  __device__ virtual int with(int value) const { return __shfl_xor_sync(~0u, value, 1); }
};
struct Broadcast : Exchange {
  __device__ int with(int value) const override { return __shfl_sync(~0u, value, 0); }
};
template <class F> __device__ int forEachStep(F body) {
  int steps[] = {1, 2, 4}, total = 0;
  for (int step : steps)
    total += body(step);
  return total;
}
__device__ int &slotAfterBarrier(int *tile, int t) {
  __syncthreads();
  return tile[t];
}

__global__ void run(int live) {
  __shared__ int tile[96];
  const int t = threadIdx.x;
  if (t >= live)
    return;
  {
    Phase phase;
    tile[t] = t;
  }
  EXPECT(tile[live - 1 - t], live - 1 - t);
  slotAfterBarrier(tile, t) += 100;
  EXPECT(slotAfterBarrier(tile, t ^ 32), 100 + (t ^ 32));

  Exchange exchange;
  Broadcast broadcast;
  const Exchange &chosen = t < 32 ? exchange : broadcast;
  EXPECT(chosen.with(t), t < 32 ? t ^ 1 : 32);

  int calls = 0;
  EXPECT(t >= 32 && forEachStep([&](int step) { return ++calls, __shfl_down_sync(~0u, step, 1); }) == 7,
         t >= 32);
  EXPECT(calls, t >= 32 ? 3 : 0);

  int rounds = 0;
  for (int left = t / 32 + 1; __any_sync(~0u, left > 0); left -= __all_sync(~0u, true))
    if (++rounds == 1)
      continue;
  EXPECT(rounds, t / 32 + 1);
}

int main() {
  run<<<2, 96>>>(64);
  return finish();
}
