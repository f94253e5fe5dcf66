// A function or struct is cloned for each use, and a pointer is tagged only if it must be.
// RUN: %translation | FileCheck %s

// CHECK: typedef int int_alias __attribute__((may_alias));
// CHECK: // ==== The code of address-spaces.cu ====

__constant__ float bank[4];

// CHECK: float sum_global(__global const float *v) {
// CHECK: CU2CL_INLINE float sum_local(__local const float *v) {
// CHECK: float sum_private(const float *v) {
// CHECK: float sum_constant(__constant float *v) {
__device__ float sum(const float *v) { return v[0] + v[1]; }
// CHECK: float head(__global const float *v) {
__device__ float head(const float *v) { return *v; }

// CHECK: __local float *data;
// CHECK-NEXT: } View_local;
// CHECK: __global float *data;
// CHECK-NEXT: } View_global;
struct View {
  float *data;
  __device__ float &at(int i) const { return data[i]; }
};

// CHECK-NOT: tagged_pointer
// CHECK-LABEL: __kernel void clones(
__global__ void clones(float *in, int i) {
  __shared__ float tile[4];
  float own[2] = {1, 2};
  // CHECK: View_local near = {tile};
  // CHECK-NEXT: View_global far = {in};
  View near = {tile}, far = {in};
  // CHECK-NEXT: *View_at_local({{&?}}near, i) = *View_at_global({{&?}}far, i);
  near.at(i) = far.at(i);
  // CHECK-NEXT: in[0] = sum_global(in) + sum_local(tile) + sum_private(own) + sum_constant(bank) + head(in);
  in[0] = sum(in) + sum(tile) + sum(own) + sum(bank) + head(in);
}

// CHECK-LABEL: __kernel void chosen(
__global__ void chosen(float *spill, int n) {
  __shared__ float tile[64];
  // CHECK: tagged_pointer buffer = n <= 64 ? cu2cl_tag_local(tile) : (tagged_pointer)spill;
  float *buffer = n <= 64 ? tile : spill;
  // CHECK-NEXT: __global float *plain = spill + n;
  float *plain = spill + n;
  // CHECK-NEXT: store_float(buffer, *plain);
  *buffer = *plain;
}

// CHECK: __kernel void puns(
__global__ void puns(float *x, int *out, float f) {
  // CHECK-NEXT: out[0] = as_int(f);
  out[0] = *(int *)&f;
  // CHECK-NEXT: out[1] = ((__global int_alias *)x)[1];
  out[1] = ((int *)x)[1];
}
