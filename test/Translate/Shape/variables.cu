// Variables that are not automatic, and arguments that an OpenCL kernel cannot take as they are.
// RUN: %translation | FileCheck %s

__constant__ float weights[4];
__device__ int counter = 5;
// CHECK: __constant int primes[3] = {2, 3, 5};
__device__ const int primes[] = {2, 3, 5};

// CHECK: int next(int i, __global int *counter) {
// CHECK-NEXT: return atomic_add(counter, primes[i]);
__device__ int next(int i) { return atomicAdd(&counter, primes[i]); }

// CHECK: // weights: the __constant__ variable (16 bytes), which starts as zeros
// CHECK-NEXT: // counter: the device variable (4 bytes), which starts as 5
// CHECK-NEXT: __kernel void variables(__global float *out, int i, __constant float *weights, __global int *counter) {
// CHECK-NEXT: *out = weights[next(i, counter)];
__global__ void variables(float *out, int i) { *out = weights[next(i)]; }

// CHECK: int ticket(__global int *issued) {
__device__ int ticket() {
  static int issued = 10;
  return atomicAdd(&issued, 1);
}

// CHECK: CU2CL_INLINE int first(int x, __local int *slot) {
// CHECK: *slot = x;
__device__ int first(int x) {
  __shared__ int slot;
  if (threadIdx.x == 0)
    slot = x;
  __syncthreads();
  return slot;
}

// CHECK: __kernel void inFunctions(__global int *out, __global int *issued) {
// CHECK-NEXT: __local int slot;
// CHECK-NEXT: *out = first(ticket(issued), &slot);
__global__ void inFunctions(int *out) { *out = first(ticket()); }

// CHECK: __kernel void addresses(__global int *out, __global ulong *[[ARG:cursor[a-z_]*]]) {
// CHECK-NEXT: __global int *__global *cursor = (__global int *__global *)[[ARG]];
// CHECK-NEXT: *out = **cursor;
__device__ int cells[4];
__device__ int *cursor = &cells[2];
__global__ void addresses(int *out) { *out = *cursor; }

// CHECK: // dynamic_shared: local memory
// CHECK-NEXT: __kernel void carved(__global float *out, int n, __local {{.*}} *dynamic_shared) {
__global__ void carved(float *out, int n) {
  // CHECK-NEXT: __local char *raw = (__local char *)dynamic_shared;
  extern __shared__ char raw[];
  // CHECK-NEXT: __local float{{.*}} *reals = (__local float{{.*}} *)raw;
  float *reals = (float *)raw;
  // CHECK-NEXT: __local int{{.*}} *counts = (__local int{{.*}} *)(reals + n);
  int *counts = (int *)(reals + n);
  out[0] = reals[0] + counts[0];
}

// CHECK: ulong data;
// CHECK-NEXT: int size;
// CHECK-NEXT: } [[SPAN:Span_[a-z]+]];
// CHECK-NEXT: CU2CL_ASSERT_SIZE([[SPAN]], 16);
// CHECK: __global float *data;
struct Span {
  float *data;
  int size;
};

// CHECK: __kernel void tables([[SPAN]] span_{{[a-z]+}}, __global ulong *rows_{{[a-z]+}}, __global Span *spans, uchar flag_{{[a-z]+}}) {
// CHECK: if (flag)
// CHECK-NEXT: rows[1][2] = span.data[0] + spans[1].data[0];
__global__ void tables(Span span, float **rows, Span *spans, bool flag) {
  if (flag)
    rows[1][2] = span.data[0] + spans[1].data[0];
}
