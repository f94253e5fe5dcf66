// Arrays keep their dimensions, and sizes keep their expressions.
// RUN: %translation | FileCheck %s --implicit-check-not='**' --implicit-check-not=fp64

// CHECK: #define ROWS 8
#define ROWS 8
// CHECK: #ifndef array_width
// CHECK-NEXT: #define array_width 32
#ifndef array_width
#define array_width 32
#endif
// CHECK: enum { border = array_width / 8 };
const int border = array_width / 8;

// CHECK: float corner_local(__local float (*IN)[array_width], int r, int c) {
// CHECK-NEXT: return IN[r][c];
// CHECK: float corner_global(__global float (*IN)[array_width], int r, int c) {
__device__ float corner(float IN[ROWS][array_width], int r, int c) { return IN[r][c]; }

// CHECK: __kernel void stencil(__global float (*IN)[array_width], __global float (*OUT)[ROWS][array_width]) {
__global__ void stencil(float IN[ROWS][array_width], float OUT[][ROWS][array_width]) {
  // CHECK-NEXT: __local float tile[ROWS][array_width] __attribute__((aligned(16)));
  __shared__ float tile[ROWS][array_width];
  // CHECK-NEXT: float window[2 * border + 1];
  float window[2 * border + 1];
  // CHECK-NEXT: int r = get_local_id(1), c = get_local_id(0);
  int r = threadIdx.y, c = threadIdx.x;
  // CHECK-NEXT: tile[r][c] = IN[r][c];
  tile[r][c] = IN[r][c];
  // CHECK-NEXT: barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  __syncthreads();
  // CHECK-NEXT: CU2CL_PER_WORK_ITEM(window);
  // CHECK-NEXT: window[r] = corner_local(tile, r, c) + corner_global(IN, c, r);
  window[r] = corner(tile, r, c) + corner(IN, c, r);
  // CHECK-NEXT: OUT[get_group_id(2)][r][c] = window[get_num_groups(0)];
  OUT[blockIdx.z][r][c] = window[gridDim.x];
}
