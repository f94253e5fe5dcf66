// References become pointers, and a temporary appears only where the order of evaluation needs one.
// RUN: %translation | FileCheck %s

// CHECK: int bump(int *x) {
// CHECK-NEXT: return ++*x;
__device__ int bump(int &x) { return ++x; }
// CHECK: int *larger(int *a, int *b) {
// CHECK-NEXT: return *a < *b ? b : a;
__device__ int &larger(int &a, int &b) { return a < b ? b : a; }
// CHECK: int halved(int x) {
__device__ int halved(const int &x) { return x / 2; }
// CHECK: void clear(int (*row)[2]) {
// CHECK-NEXT: (*row)[1] = 0;
__device__ void clear(int (&row)[2]) { row[1] = 0; }
// CHECK: int *target;
struct Alias {
  int &target;
};

// CHECK-LABEL: __kernel void references(
__global__ void references(int *out, int a, int b) {
  // CHECK-NEXT: __global int *first = &out[0];
  int &first = out[0];
  // CHECK-NEXT: const int sum = a + b;
  const int &sum = a + b;
  // CHECK-NEXT: Alias alias = {&a};
  Alias alias{a};
  // CHECK-NEXT: int row[2];
  // CHECK-NEXT: clear(&row);
  int row[2];
  clear(row);
  // CHECK-NEXT: *larger(&a, &b) = sum;
  larger(a, b) = sum;
  // CHECK-NEXT: *first = halved(*alias.target + 1);
  first = halved(alias.target + 1);
}

// CHECK-LABEL: __kernel void lvalues(
__global__ void lvalues(int *out, int a, int b) {
  // CHECK-NEXT: *(a < b ? &a : &b) = 0;
  (a < b ? a : b) = 0;
  // CHECK-NEXT: a = b;
  // CHECK-NEXT: a += 2;
  (a = b) += 2;
  // CHECK-NEXT: ++a;
  // CHECK-NEXT: ++a;
  ++++a;
  // CHECK-NEXT: bump(&a);
  // CHECK-NEXT: b = 3;
  (bump(a), b) = 3;
  // CHECK-NEXT: int [[VALUE:[a-z_0-9]+]] = bump(&a);
  // CHECK-NEXT: out[a] = [[VALUE]];
  out[a] = bump(a);
  // CHECK-NEXT: out[0] = bump(&a) + 1;
  out[0] = bump(a) + 1;
}
