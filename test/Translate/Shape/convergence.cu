// Control flow around a barrier or warp operation becomes masks, where a target needs that.
// RUN: %translation | FileCheck %s
// RUN: %strict-opencl --target=nvptx64-nvidia-nvcl -D__NV_CL_C_VERSION=120 %t.cl

// CHECK: set POCL_WORK_GROUP_METHOD {{.*}} loops for PoCL 3

// CHECK: __kernel void early(
// CHECK-NEXT: #if CU2CL_FOR_NVIDIA
// CHECK: if (t >= n)
// CHECK-NEXT: return;
// CHECK: #else
// CHECK: if (t >= n)
// CHECK-NEXT: active = false;
// CHECK-NEXT: if (active)
// CHECK-NEXT: tile[t] = x[t];
// CHECK-NEXT: {{^}} barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
// CHECK-NEXT: if (active)
// CHECK-NEXT: x[t] = tile[n - 1 - t];
// CHECK-NEXT: #endif
// CHECK-NEXT: }
__global__ void early(float *x, int n) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  if (t >= n)
    return;
  tile[t] = x[t];
  __syncthreads();
  x[t] = tile[n - 1 - t];
}

// CHECK: __kernel void ragged(
// CHECK: #if CU2CL_FOR_NVIDIA
// CHECK-NEXT: for (int i = 0; i < t; ++i) {
// CHECK: #else
// CHECK: bool [[LIVE:[a-z]+]] = i < t;
// CHECK-NEXT: do {
// CHECK-NEXT: if ([[LIVE]])
// CHECK-NEXT: x[t] += i;
// CHECK-NEXT: barrier(
// CHECK: } while (cu2cl_block_any(scratch, [[LIVE]]));
__global__ void ragged(int *x) {
  int t = threadIdx.x;
  for (int i = 0; i < t; ++i) {
    x[t] += i;
    __syncthreads();
  }
}

// CHECK: CU2CL_INLINE int neighbour(int v, __local volatile uint *scratch) {
// CHECK: CU2CL_INLINE int [[MASKED:neighbour_[a-z]+]](int v, bool active, __local volatile uint *scratch) {
// CHECK: cu2cl_shfl_xor(scratch, active,
__device__ int neighbour(int v) { return __shfl_xor_sync(0xffffffff, v, 1); }

// CHECK: __kernel void oneWarp(
// CHECK: x[t] = neighbour(t, scratch);
// CHECK: #else
// CHECK: bool [[TAKEN:[a-z]+]] = t < 32;
// CHECK-NEXT: int [[VALUE:[a-z]+]] = [[MASKED]]({{.*}}, [[TAKEN]], scratch);
// CHECK-NEXT: if ([[TAKEN]])
// CHECK-NEXT: x[t] = [[VALUE]];
__global__ void oneWarp(int *x) {
  int t = threadIdx.x;
  if (t < 32)
    x[t] = neighbour(t);
}

// CHECK: __kernel void lockstep(
// CHECK: s[t] += s[t + 16];
// CHECK: #else
// CHECK: int [[VALUE:[a-z]+]] = s[t + 16];
// CHECK-NEXT: cu2cl_syncwarp(
// CHECK-NEXT: s[t] += [[VALUE]];
// CHECK-NEXT: cu2cl_syncwarp(
__global__ void lockstep(int *x) {
  __shared__ volatile int s[64];
  int t = threadIdx.x;
  s[t] += s[t + 16];
  x[t] = s[t];
}

// CHECK: __kernel void constantLoop(
// CHECK: #else
// CHECK-NOT: block_any
// CHECK: for (int d = 16; d > 0; d /= 2) {
// CHECK-NOT: block_any
// CHECK: #endif
__global__ void constantLoop(int *x) {
  int t = threadIdx.x, v = x[t];
  if (t < 32)
    for (int d = 16; d > 0; d /= 2)
      v += __shfl_down_sync(0xffffffff, v, d);
  x[t] = v;
}
