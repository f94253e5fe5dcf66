// A load between a thread's stores to neighbouring elements sees the first. Left alone, PoCL's
// vectoriser merges the stores and puts them after the load.
// RUN: cu2cl-nvcc %s -o %t && %t

// The same, where the runtime cannot find the driver's LLVM.
// RUN: cu2cl-nvcc %s -Xlinker --wrap=dlsym -o %t.hidden && %t.hidden

#include "../Translate/Inputs/expect.h"

#include <initializer_list>

__global__ void inGlobalMemory(int *pairs, const int *picks) {
  size_t t = threadIdx.x;
  int pick = picks[t];
  pairs[2 * t] = t * 5 + 1;
  pairs[2 * t + 1] = pairs[pick] + 1;
}

__global__ void inPrivateMemory(int *pairs, const int *picks) {
  size_t t = threadIdx.x;
  int kept[3] = {-1, -1, -1};
  __syncthreads();
  kept[0] = t * 5 + 1;
  kept[1] = t;
  kept[2] = kept[picks[t] & 1] + 1;
  __syncthreads();
  pairs[2 * t + 1] = kept[2 - (picks[t] & 1)];
}

extern "C" void *__wrap_dlsym(void *, const char *) { return nullptr; }

__global__ void prepare(int *pairs, int *picks) {
  picks[threadIdx.x] = 2 * threadIdx.x;
  pairs[2 * threadIdx.x] = pairs[2 * threadIdx.x + 1] = 0;
}

__global__ void check(const int *pairs) { EXPECT(pairs[2 * threadIdx.x + 1], threadIdx.x * 5 + 2); }

int main() {
  int *pairs, *picks;
  cudaMalloc(&pairs, 128 * sizeof(int));
  cudaMalloc(&picks, 64 * sizeof(int));
  for (auto kernel : {inGlobalMemory, inPrivateMemory}) {
    prepare<<<1, 64>>>(pairs, picks);
    kernel<<<1, 64>>>(pairs, picks);
    check<<<1, 64>>>(pairs);
  }
  return finish();
}
