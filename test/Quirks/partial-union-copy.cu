// One member of a union keeps data where the most aligned member has padding.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

union Either {
  struct {
    char tag;
    long long value;
  } padded;
  char bytes[16];
};

__device__ __noinline__ Either pass(Either either) { return either; }

__global__ void run(int pick) {
  Either either;
  for (int i = 0; i < 16; ++i)
    either.bytes[i] = i + pick;
  Either copy = pass(either);
  EXPECT(copy.bytes[pick], 2 * pick);
}

int main() {
  run<<<1, 1>>>(3);
  return finish();
}
