// What Clang's host code asks of the runtime, from before `main` until after it.

// RUN: cu2cl-nvcc %s -o %t
// RUN: %t | FileCheck %s
// RUN: env CU2CL_MEMORY=coarse %t | FileCheck %s

#include <cstdio>

__managed__ int total = 100;
__managed__ int values[2];
__constant__ int unused[2] = {5, 6};
texture<float, 1> ramp;

__global__ void add(int amount) { atomicAdd(&total, amount); }

__global__ void store(int *to, float x) { *to = 10 * tex1D(ramp, x); }

struct Scope {
  Scope() { addAndShow("constructor"); }
  ~Scope() { addAndShow("destructor"); }

  static void addAndShow(const char *when) {
    add<<<1, 1>>>(1);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%s: %d, %s\n", when, total, cudaGetErrorName(status));
  }
} scope;
// CHECK: constructor: 101, cudaSuccess

int launchAndReturn(int result) {
  add<<<1, 1>>>(1000);
  return result;
}

int main() {
  add<<<3, 1>>>(launchAndReturn(2));
  cudaDeviceSynchronize();
  // CHECK-NEXT: nested: 1107
  printf("nested: %d\n", total);

  int last = 0;
  cudaMemcpyFromSymbol(&last, unused, sizeof last, sizeof(int));
  // CHECK-NEXT: unused: 6
  printf("unused: %d\n", last);

  const float texels[] = {1, 2};
  cudaArray_t array;
  cudaMallocArray(&array, &ramp.channelDesc, 2);
  cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(ramp, array);
  store<<<1, 1>>>(&values[0], 1.0f);
  ramp.filterMode = cudaFilterModeLinear;
  store<<<1, 1>>>(&values[1], 1.0f);
  cudaDeviceSynchronize();
  // CHECK-NEXT: point: 20, linear: 15
  printf("point: %d, linear: %d\n", values[0], values[1]);
}
// CHECK-NEXT: destructor: 1108, cudaSuccess
