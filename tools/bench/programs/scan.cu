// An inclusive prefix sum in three levels, with cooperative groups.
#include "bench.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

constexpr int Threads = 256;

__global__ void scanBlocks(const unsigned *In, unsigned *Out, unsigned *Totals, int Count) {
  __shared__ unsigned PerWarp[Threads / 32];
  cg::thread_block Block = cg::this_thread_block();
  auto Warp = cg::tiled_partition<32>(Block);
  int Index = blockIdx.x * Threads + threadIdx.x;
  unsigned Sum = Index < Count ? In[Index] : 0;
  for (unsigned Offset = 1; Offset < Warp.size(); Offset *= 2) {
    unsigned Earlier = Warp.shfl_up(Sum, Offset);
    if (Warp.thread_rank() >= Offset)
      Sum += Earlier;
  }
  if (Warp.thread_rank() == 31)
    PerWarp[Warp.meta_group_rank()] = Sum;
  Block.sync();
  for (unsigned Earlier = 0; Earlier < Warp.meta_group_rank(); ++Earlier)
    Sum += PerWarp[Earlier];
  if (Index < Count)
    Out[Index] = Sum;
  if (threadIdx.x == Threads - 1)
    Totals[blockIdx.x] = Sum;
}

__global__ void addEarlier(unsigned *Data, const unsigned *Totals) {
  Data[(blockIdx.x + 1) * Threads + threadIdx.x] += Totals[blockIdx.x];
}

void scan(const unsigned *In, unsigned *Out, unsigned *Spare, int Count) {
  int Blocks = (Count + Threads - 1) / Threads;
  scanBlocks<<<Blocks, Threads>>>(In, Out, Spare, Count);
  if (Blocks > 1) {
    scan(Spare, Spare, Spare + Blocks, Blocks);
    addEarlier<<<Blocks - 1, Threads>>>(Out, Spare);
  }
}

int main() {
  int Count = scaled(1 << 24, 1 << 16);
  unsigned *In = randomIntegers(Count, 100), *Out = zeros<unsigned>(Count),
           *Spare = zeros<unsigned>(Count / 128);
  benchmark(Out, Count, [=] { scan(In, Out, Spare, Count); });
}
