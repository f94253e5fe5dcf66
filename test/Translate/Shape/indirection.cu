// What OpenCL C 1.2 lacks: function pointers, virtual calls, recursion and a heap.
// RUN: %translation | FileCheck %s

// CHECK: #ifndef RECURSION_DEPTH
// CHECK-NEXT: #define RECURSION_DEPTH 64

#include <alloca.h>

__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }

// CHECK: case twice_id:
// CHECK-NEXT: return twice(
// CHECK-NEXT: case square_id:
// CHECK-NEXT: return square(
// CHECK: // status:
// CHECK-NEXT: __kernel void pointers(__global int *out, __global uint *status) {
// CHECK-NEXT: op = out[0] ? {{.*}}twice_id : square_id;
// CHECK-NEXT: out[1] = call_{{[a-z_]+}}(op, out[2], status);
__global__ void pointers(int *out) {
  int (*op)(int) = out[0] ? twice : square;
  out[1] = op(out[2]);
}

struct Shape {
  float size;
  __device__ virtual float area() const = 0;
};
struct Disc : Shape {
  __device__ float area() const override { return 3 * size * size; }
};
struct Tile : Shape {
  __device__ float area() const override { return size * size; }
};

// CHECK: float [[AREA:Shape_area[a-z_]*]](const Shape *self, __global uint *status) {
// CHECK-NEXT: switch (self->vtable) {
// CHECK-NEXT: case Disc_vtable:
// CHECK-NEXT: return Disc_area((const Disc *)self);
// CHECK-NEXT: case Tile_vtable:
// CHECK-NEXT: return Tile_area((const Tile *)self);
// CHECK: __kernel void virtuals(
__global__ void virtuals(float *out) {
  Disc disc;
  Tile tile;
  disc.size = tile.size = out[0];
  const Shape *shape = out[1] > 0 ? (Shape *)&disc : &tile;
  // CHECK: out[2] = [[AREA]](shape, status);
  out[2] = shape->area();
  // CHECK-NEXT: out[3] = Disc_area(&disc);
  out[3] = disc.area();
}

// CHECK: int fib(int n, __global uint *status) {
// CHECK-NEXT: fib_frame stack[RECURSION_DEPTH];
// CHECK-NOT: fib(
// CHECK: __kernel void recursion(
__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
__global__ void recursion(int *out) { *out = fib(*out); }

// CHECK: // heap: memory for new, malloc and alloca
// CHECK: __kernel void allocates(__global int *out, int n, __global ulong *heap, __global uint *status) {
__global__ void allocates(int *out, int n) {
  // CHECK: __global int *a = (__global int *)cu2cl_new(heap, status, n * sizeof(int));
  int *a = new int[n];
  // CHECK-NEXT: __global int *b = (__global int *)cu2cl_malloc(heap, {{.*}}n);
  int *b = (int *)malloc(n);
  // CHECK-NEXT: *c = {{.*}}alloca(&[[LIST:[a-z]+]], n, heap, status);
  int *c = (int *)alloca(n);
  *out = a[0] = b[0] = c[0] = n;
  // CHECK: cu2cl_free(heap, {{.*}}a);
  delete[] a;
  // CHECK-NEXT: cu2cl_free(heap, {{.*}}b);
  free(b);
  // CHECK-NEXT: release_allocas([[LIST]], heap);
}
