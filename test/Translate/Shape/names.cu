// Only what the kernels need is printed, under its own name unless that name is taken.
// RUN: %translation | FileCheck %s --implicit-check-not=Notes --implicit-check-not=unused --implicit-check-not=_Z

#include <list>

struct Notes {
  std::list<int> lines;
};
__device__ int unused(int x) { return x; }

// CHECK: int length;
// CHECK-NEXT: int step;
// CHECK-NEXT: } Stride;
struct Stride {
  int length, step;
};

// CHECK: int [[LENGTH:length_[a-z0-9]*]](Stride [[LOCAL:local_[a-z0-9]*]]) {
// CHECK-NEXT: return [[LOCAL]].length * [[LOCAL]].step;
__device__ int length(Stride local) { return local.length * local.step; }

// CHECK: __kernel void reserved(__global int *out, Stride stride) {
// CHECK-NEXT: int [[STEP:step_[a-z0-9]*]] = [[LENGTH]](stride);
// CHECK-NEXT: *out = [[STEP]];
__global__ void reserved(int *out, Stride stride) {
  int step = length(stride);
  *out = step;
}

namespace geo {
// CHECK: typedef char Axis;
// CHECK: Axis_Y
enum class Axis : char { X, Y };
// CHECK: int [[WHOLE:geo_scale_int[a-z_]*]](int x, int by) {
__device__ int scale(int x, int by = 2) { return x * by; }
// CHECK: float geo_scale_float(float x) {
__device__ float scale(float x) { return -x; }
// CHECK: int alone(int x) {
__device__ int alone(int x) { return x + 1; }
} // namespace geo
namespace other {
// CHECK: int other_scale(int x) {
__device__ int scale(int x) { return x - 1; }
} // namespace other

// CHECK: __kernel void overloads(__global float *out, int n, Axis axis) {
__global__ void overloads(float *out, int n, geo::Axis axis) {
  // CHECK-NEXT: if (axis == {{.*}}Axis_Y)
  if (axis == geo::Axis::Y)
    // CHECK-NEXT: *out = [[WHOLE]](n, 2) + geo_scale_float(1.f) + other_scale(alone(3));
    *out = geo::scale(n) + geo::scale(1.f) + other::scale(geo::alone(3));
}

// CHECK: __kernel void clear_int{{[a-z_]*}}(__global int *p) {
// CHECK: __kernel void clear_float{{[a-z_]*}}(__global float *p) {
__global__ void clear(int *p) { *p = 0; }
__global__ void clear(float *p) { *p = 0; }

// CHECK: __kernel void add_kernel(__global float *x) {
// CHECK-NEXT: x[0] = x[1] + x[2];
// CHECK: __kernel void mul_kernel(__global float *x) {
// CHECK-NEXT: x[0] = x[1] * x[2];
#define KERNEL(name, op) __global__ void name##_kernel(float *x) { x[0] = x[1] op x[2]; }
KERNEL(add, +)
KERNEL(mul, *)
