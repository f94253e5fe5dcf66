// Using the host's code or data in a kernel is an error at the user's line that says why.
// RUN: not cu2cl --no-validate %s -o %t.cl 2>&1 | FileCheck %s --implicit-check-not=error:

#include <list>
#include <vector>

__device__ void collect() {
  // CHECK: host-code.cu:[[#@LINE+5]]:18: error: {{.*}}std::list<int>{{.*}} [host-only-code]
  // CHECK-NEXT: std::list<int> items;
  // CHECK-NEXT: ^
  // CHECK-NEXT: note: {{.*}}containers, which allocate host memory
  // CHECK-NEXT: host-code.cu:[[#@LINE+3]]:{{[0-9]+}}: note: called from kernel 'lists'
  std::list<int> items;
}
__global__ void lists() { collect(); }

// CHECK: host-code.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}std::vector<int>{{.*}} [host-only-code]
__global__ void vectors(std::vector<int> *all, int *out) { *out = (*all)[0]; }

int twice(int x) { return 2 * x; }
// CHECK: host-code.cu:[[#@LINE+2]]:{{[0-9]+}}: error: {{.*}}'twice'{{.*}} [host-only-code]
// CHECK: note: this exists only on the host
__global__ void calls(int *out) { *out = twice(1); }

int total;
// CHECK: host-code.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}'total'{{.*}} [host-only-code]
__global__ void reads(int *out) { *out = total; }
