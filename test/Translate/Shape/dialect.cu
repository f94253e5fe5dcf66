// Text that OpenCL C would read otherwise is rewritten, and the rest stays as it was typed.
// RUN: %translation | FileCheck %s --implicit-check-not='long long' --implicit-check-not=LL
// RUN: cu2cl --no-validate -arch sm_60 --kernel branches %s -o - | %unwrap | FileCheck %s --check-prefix=OLD

#include <cassert>
#include <cstdio>

// CHECK: #pragma OPENCL EXTENSION cl_khr_fp64 : enable

// CHECK-LABEL: __kernel void integers(__global long *wide, __global int *n, uint u) {
__global__ void integers(long long *wide, int *n, unsigned u) {
  // CHECK-NEXT: wide[0] = (1L << 40) + 0xffUL;
  wide[0] = (1LL << 40) + 0xffULL;
  // CHECK-NEXT: n[0] = (int)abs(n[1]) - 5;
  n[0] = abs(n[1]) - 5;
  // CHECK-NEXT: n[1] = min((uint)n[2], u);
  n[1] = min(n[2], u);
  // CHECK-NEXT: n[2] = cu2cl_shl_uint(1u, u) + (u >> 3) + (u << (n[0] & 31));
  n[2] = (1u << u) + (u >> 3) + (u << (n[0] & 31));
  // CHECK-NEXT: wide[1] = (uint)get_local_id(0) - 1;
  wide[1] = threadIdx.x - 1;
  // CHECK-NEXT: wide[2] = (uint)get_global_id(0);
  wide[2] = blockIdx.x * blockDim.x + threadIdx.x;
}

// CHECK-LABEL: __kernel void reals(
__global__ void reals(float *x, int *n) {
  // CHECK-NEXT: x[0] = fmax((double)x[1], 0.5);
  x[0] = max(x[1], 0.5);
  // CHECK-NEXT: x[1] = sqrt(x[2]) + sqrt((double)n[0]);
  x[1] = sqrt(x[2]) + sqrt(n[0]);
  // CHECK-NEXT: x[2] = x[3] * 0.5 + 1e-3f;
  x[2] = x[3] * 0.5 + 1e-3f;
  // CHECK-NEXT: n[0] = convert_int_sat(x[0]);
  n[0] = x[0];
}

// CHECK-LABEL: __kernel void reports(
__global__ void reports(long long wide, size_t size) {
  // CHECK-NEXT: printf("%ld %lu %s\n", wide, size, "text");
  printf("%lld %zu %s\n", wide, size, "text");
  // CHECK-NEXT: if (!(size > 0))
  // CHECK-NEXT: CU2CL_ASSERT_FAIL(status, "size > 0", "{{.*}}dialect.cu", [[#@LINE+1]]{{.*}});
  assert(size > 0);
}

// CHECK-LABEL: __kernel void branches(
// CHECK-NEXT: *n = 700;
// OLD: *n = 600;
__global__ void branches(int *n) {
#if __CUDA_ARCH__ >= 700
  *n = 700;
#elif defined(__CUDA_ARCH__)
  *n = 600;
#else
  *n = 0;
#endif
}
