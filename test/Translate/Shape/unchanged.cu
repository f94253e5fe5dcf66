// A kernel that needs no flattening has none, and plain C stays as it is.
// RUN: %translation > %t.out
// RUN: sed -n '/^__kernel/,$p' %t.out | FileCheck %s --implicit-check-not='#if' \
// RUN:   --implicit-check-not=active --implicit-check-not=block_any
// RUN: not grep -e POCL_WORK -e _masked %t.out
// RUN: grep '^// On PoCL 7, set POCL_PREGION_VALUE_REMAT=0' %t.out

// CHECK-LABEL: __kernel void reduction(
__global__ void reduction(float *x, int n) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  // CHECK: tile[t] = t < n ? x[t] : 0;
  // CHECK-NEXT: barrier(
  tile[t] = t < n ? x[t] : 0;
  __syncthreads();
  // CHECK-NEXT: for (int s = {{.*}}get_local_size(0) / 2; s > 0; s >>= 1) {
  // CHECK-NEXT: if (t < s)
  // CHECK-NEXT: tile[t] += tile[t + s];
  // CHECK-NEXT: barrier(
  // CHECK-NEXT: }
  for (int s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s)
      tile[t] += tile[t + s];
    __syncthreads();
  }
  // CHECK-NEXT: CU2CL_REJOIN;
  // CHECK-NEXT: if (t)
  // CHECK-NEXT: return;
  if (t)
    return;
  x[0] = tile[0];
}

// CHECK-LABEL: __kernel void tiles(
__global__ void tiles(float *x, int n) {
  // CHECK-NEXT: for (int base = 0; base < n; base += 16) {
  for (int base = 0; base < n; base += 16) {
    x[base + threadIdx.x] *= 2;
    __syncthreads();
  }
}

// CHECK-LABEL: __kernel void shuffles(
__global__ void shuffles(int *x) {
  int v = x[threadIdx.x];
  // CHECK: for (int d = 16; d; d /= 2)
  // CHECK-NEXT: v += {{.*}}cu2cl_shfl_down(scratch, true,
  for (int d = 16; d; d /= 2)
    v += __shfl_down_sync(0xffffffff, v, d);
  x[threadIdx.x] = v;
}

// CHECK-LABEL: __kernel void control(
__global__ void control(volatile int *x, int n) {
  // CHECK-NEXT: CU2CL_NO_ADDED_BARRIERS;
  // CHECK-NEXT: /* A block comment. */
  /* A block comment. */
  // CHECK: while (n > 0x10) {
  // CHECK-NEXT: switch (x[n]) {
  // CHECK-NEXT: case 'a':
  // CHECK-NEXT: n -= 010;
  // CHECK-NEXT: default:
  // CHECK-NEXT: --n;
  // CHECK-NEXT: continue;
  // CHECK-NEXT: case 2:
  // CHECK-NEXT: goto done;
  while (n > 0x10) {
    switch (x[n]) {
    case 'a':
      n -= 010;
    default:
      --n;
      continue;
    case 2:
      goto done;
    }
  }
  // CHECK: do {
  // CHECK-NEXT: x[n] = (n + 1) * 2 - -n; // A trailing comment.
  // CHECK-NEXT: } while (n--);
  // CHECK-NEXT: done:
  do {
    x[n] = (n + 1) * 2 - -n; // A trailing comment.
  } while (n--);
done:
  // CHECK: // The first term.
  // CHECK: x[0] = n + x[1]; // The second.
  x[0] = n + // The first term.
         x[1]; // The second.
}
