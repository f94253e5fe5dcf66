// Struct arguments: an over-aligned one after another struct, and one that each thread changes.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "../Translate/Inputs/expect.h"

struct One {
  char c;
};

struct Counts {
  int values[8];
};

__global__ void afterAStruct(One one, double4 wide) { EXPECT(one.c + wide.x + wide.w, 7 + 1 + 4); }

__device__ __noinline__ void bump(int *value) { ++*value; }

__global__ void changed(Counts counts, int pick) {
  counts.values[pick] += threadIdx.x;
  bump(&counts.values[pick + 1]);
  EXPECT(counts.values[2], 30 + threadIdx.x);
  EXPECT(counts.values[3], 41);
}

int main() {
  afterAStruct<<<1, 1>>>({7}, {1, 2, 3, 4});
  changed<<<4, 64>>>({{10, 20, 30, 40}}, 2);
  return finish();
}
