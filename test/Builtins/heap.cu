// The device heap reuses what is freed, keeps blocks apart, and returns null when it is full.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

constexpr int Heap = 4 << 20, Threads = 512, Held = 3;
enum Count { Null, Misaligned, Overwritten, Granted, Counts };

// Asks for more than ten times the heap in all, while other blocks do the same.
__global__ void churn(int *counts) {
  unsigned id = blockIdx.x * blockDim.x + threadIdx.x, seed = id, words[Held] = {};
  unsigned *blocks[Held] = {};
  for (int round = 0; round < 300 + Held; ++round) {
    int k = round % Held;
    for (unsigned i = 0; i < words[k]; ++i)
      if (blocks[k][i] != id * Held + k)
        atomicAdd(&counts[Overwritten], 1);
    free(blocks[k]);
    seed = seed * 1664525 + 1013904223;
    words[k] = round < 300 ? 1 + (seed >> 16) % 150 : 0;
    blocks[k] = words[k] ? static_cast<unsigned *>(malloc(4 * words[k])) : nullptr;
    if (words[k] && !blocks[k])
      atomicAdd(&counts[Null], 1), words[k] = 0;
    if (reinterpret_cast<size_t>(blocks[k]) % 16)
      atomicAdd(&counts[Misaligned], 1);
    for (unsigned i = 0; i < words[k]; ++i)
      blocks[k][i] = id * Held + k;
  }
}

// Chains blocks of one size until none is left, then frees them.
__global__ void exhaust(size_t bytes, int *granted) {
  void **last = nullptr;
  *granted = 0;
  for (void **block; (block = static_cast<void **>(malloc(bytes))); last = block, ++*granted)
    *block = last;
  while (void **block = last) {
    last = static_cast<void **>(*block);
    free(block);
  }
}

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, Heap);
  int *counts = upload(std::vector<int>(Counts));
  auto granted = [&](size_t bytes) {
    exhaust<<<1, 1>>>(bytes, counts + Granted);
    return download(counts, Counts)[Granted];
  };
  EXPECT(granted(~size_t(0)) == 0 && granted(Heap) == 0, "granted more than the heap");
  EXPECT(granted(Heap / 16 * 15) == 1, "a block of most of the heap");
  EXPECT(granted(Heap / 16 * 15) == 1, "the same block again");

  churn<<<Threads / 16, 16>>>(counts);
  std::vector<int> got = download(counts, Counts);
  EXPECT(!got[Null] && !got[Misaligned] && !got[Overwritten],
         "%d null, %d misaligned, %d overwritten", got[Null], got[Misaligned], got[Overwritten]);

  int first = granted(1000);
  EXPECT(first > 500 && granted(1000) == first, "%d blocks, and another number after that", first);
  return failures != 0;
}
