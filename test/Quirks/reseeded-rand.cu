// A program draws the same numbers whether or not kernels are built in between. Whether a driver
// calls `srand` depends on how its LLVM was built, so -DRESEED stands in for one that does.
// RUN: cu2cl-nvcc -DRESEED %s -o %t && %t | FileCheck %s
// RUN: CU2CL_QUIRKS=-reseeded-rand %t | FileCheck %s --check-prefix=OFF
// CHECK: 3 of 3
// OFF: 1 of 3

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

#ifdef RESEED
extern "C" int clBuildProgram(void *program, unsigned count, void *devices, const char *options,
                              void *notify, void *data) {
  srand(99);
  auto real = (decltype(&clBuildProgram))dlsym(RTLD_NEXT, "clBuildProgram");
  return real(program, count, devices, options, notify, data);
}
#endif

__global__ void store(int *out) { *out = 1; }

int main() {
  srand(7);
  int wanted[] = {rand(), rand(), rand()};
  srand(7);
  int same = rand() == wanted[0];
  int *out;
  cudaMalloc(&out, sizeof *out);
  store<<<1, 1>>>(out);
  same += rand() == wanted[1];
  cudaDeviceSynchronize();
  same += rand() == wanted[2];
  printf("%d of 3\n", same);
}
