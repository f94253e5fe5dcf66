// What OpenCL cannot do is refused by name, at the user's line.
// RUN: not cu2cl --no-validate %s -o %t.cl 2>&1 | FileCheck %s

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ void meet(cg::thread_group Any) { Any.sync(); }

__global__ void erased() {
  // CHECK-DAG: refused.cu:[[#@LINE+1]]:{{.*}}a thread_group cannot stand for the grid
  meet(cg::this_grid());
}

__global__ void child() {}

__global__ void waits() {
  child<<<1, 1>>>();
  // CHECK-DAG: refused.cu:[[#@LINE+1]]:{{.*}}cannot wait for its launches [dynamic-parallelism]
  cudaDeviceSynchronize();
}
