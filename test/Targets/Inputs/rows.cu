// Warps that span the rows of a block, and a partial one.
#include "../../Translate/Inputs/expect.h"

__global__ void run() {
  int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int lanes = min(32, int(blockDim.x * blockDim.y * blockDim.z) - t / 32 * 32);
  unsigned all = ~0u >> (32 - lanes);
  EXPECT(__shfl_sync(all, t, lanes - 1), t / 32 * 32 + lanes - 1);
  EXPECT(__ballot_sync(all, t % 2), 0xaaaaaaaa & all);
}

int main() {
  run<<<2, dim3(8, 8)>>>();
  run<<<2, dim3(5, 4, 3)>>>();
  return finish();
}
