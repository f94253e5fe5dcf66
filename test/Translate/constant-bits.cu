// Constants keep their bits and, where a kernel hands it out, an address that the host can use.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: %translation | FileCheck %s

#include "Inputs/expect.h"
#include <math_constants.h>

#define MISSING NAN
__device__ const float baked[] = {NAN, -NAN, CUDART_NAN_F, __builtin_nansf("1")};
__device__ float initial[] = {CUDART_NAN_F, __builtin_nansf("1")};
const double wide = CUDART_NAN;

__global__ void nans(int i) {
  EXPECT(__float_as_uint(NAN), 0x7fc00000);
  EXPECT(__float_as_uint(MISSING), 0x7fc00000);
  EXPECT(__float_as_uint(-NAN), 0xffc00000);
  EXPECT(__float_as_uint(CUDART_NAN_F), 0x7fffffff);
  EXPECT(__float_as_uint(nanf("5")), 0x7fc00005);
  EXPECT(__double_as_longlong(nan("")), 0x7ff8000000000000);
  EXPECT(__double_as_longlong(wide), 0xfff8000000000000);
  EXPECT(__float_as_uint(baked[i]), 0x7fc00000);
  EXPECT(__float_as_uint(baked[i + 1]), 0xffc00000);
  EXPECT(__float_as_uint(baked[i + 2]), 0x7fffffff);
  EXPECT(__float_as_uint(baked[i + 3]), 0x7f800001);
  EXPECT(__float_as_uint(initial[i]), 0x7fffffff);
  EXPECT(__float_as_uint(initial[i + 1]), 0x7f800001);
  // PoCL defines these as macros.
  int LLVM_15_0 = i + 1, ALIGN4 = 2, MAX_KERNEL_ARGS = 3, cl_ext_float_atomics = 4;
  EXPECT(LLVM_15_0 + ALIGN4 + MAX_KERNEL_ARGS + cl_ext_float_atomics, 10);
}

// CHECK: __constant int kept[2] = {1, 2};
__device__ const int kept[] = {1, 2}, viaStruct[] = {3, 4}, viaInteger[] = {5, 6};
__constant__ int bank[] = {7, 8};

struct View {
  const int *data;
  size_t size;
  __device__ View(const int *data) : data(data), size(2) {}
};
__device__ const int *second(const int *table) { return table + 1; }

__global__ void publish(View *view, size_t *address, const int **pointer) {
  struct {
    const int *data;
    size_t size;
  } local = {kept, 2};
  *view = View(second(viaStruct));
  address[0] = (size_t)viaInteger + sizeof(int);
  address[1] = local.size + local.data[1];
  *pointer = &bank[1];
}

int fetched(const void *address) {
  int value = 0;
  cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

int main() {
  size_t *words;
  cudaMallocManaged(&words, 5 * sizeof *words);
  nans<<<1, 1>>>(0);
  publish<<<1, 1>>>((View *)words, words + 2, (const int **)words + 4);
  return finish() || fetched((void *)words[0]) != 4 || fetched((void *)words[2]) != 6 ||
         words[3] != 4 || fetched((void *)words[4]) != 8;
}
