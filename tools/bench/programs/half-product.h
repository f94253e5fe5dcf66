// What the two matrix products on tensor cores share. A block of 8 warps computes a tile of 128 by
// 128, and each warp 64 by 32 of it. The size is that of matrix-product, for comparison.
#pragma once

#include "bench.h"

#include <cuda_fp16.h>

constexpr int Tile = 128, Depth = 32, Threads = 256;

// The padding keeps the rows of a fragment in different banks.
struct alignas(32) Stage {
  half Left[Tile][Depth + 8], Right[Depth][Tile + 8];
};

// Multiples of 1/8 have exact sums, so the order of adding them does not matter.
inline half *randomHalves(size_t Count, unsigned Seed) {
  return generate<half>(
      Count, [=](unsigned Index) { return half(scramble(Index + (Seed << 27)) % 16 / 8.0f - 1); });
}

// Calls `Copy` for this thread's pieces of 16 bytes.
template <class Copier>
__device__ void fetch(Stage &To, const half *Lhs, const half *Rhs, int Size, int First,
                      Copier Copy) {
#pragma unroll
  for (int Round = 0; Round < Tile * Depth / 8 / Threads; ++Round) {
    int Index = 8 * (Round * Threads + threadIdx.x);
    Copy(&To.Left[Index / Depth][Index % Depth],
         Lhs + (blockIdx.y * Tile + Index / Depth) * Size + First + Index % Depth);
    Copy(&To.Right[Index / Tile][Index % Tile],
         Rhs + (First + Index / Tile) * Size + blockIdx.x * Tile + Index % Tile);
  }
}

inline void benchmarkProduct(void (*Kernel)(const half *, const half *, float *, int)) {
  int Size = scaled(2048, 128), Count = Size * Size;
  half *Lhs = randomHalves(Count, 1), *Rhs = randomHalves(Count, 2);
  float *Out = zeros<float>(Count);
  benchmark(Out, Count,
            [=] { Kernel<<<dim3(Size / Tile, Size / Tile), Threads>>>(Lhs, Rhs, Out, Size); });
}
