// A driver's fault is worked around only in the code that would meet it.
// RUN: %translation | FileCheck %s

// CHECK: #if defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ < 16
// CHECK-NEXT: #define barrier(flags)

// CHECK-NOT: {{^}}CU2CL_UNVECTORIZED
// CHECK: __kernel void tagsShared(
__global__ void tagsShared(int *out, int n) {
  __shared__ int slot;
  *out = *(n ? &slot : out);
}

// CHECK: CU2CL_UNVECTORIZED
// CHECK-NEXT: __kernel void tagsPrivate(
__global__ void tagsPrivate(int *out, int n) { *out = *(n ? &n : out); }

// CHECK-LABEL: void tripCounts(
__global__ void tripCounts(int *out) {
  // CHECK-NEXT: {{^ *}}int t = get_local_id(0);
  int t = threadIdx.x;
  // CHECK-NEXT: CU2CL_VARYING int power = 1;
  int power = 1;
  // CHECK-NEXT: {{^ *}}int sum = 0;
  int sum = 0;
  while (power < t)
    power *= 2;
  for (int i = 0; i < 4; ++i)
    sum += out[i];
  __syncthreads();
  out[t] = power + sum;
}

struct One {
  char c;
};

// CHECK: __kernel void afterAStruct(One one, {{[a-z0-9_]+}}_arg wide_{{[a-z]+}}, __global double *out) {
__global__ void afterAStruct(One one, double4 wide, double *out) { *out = one.c + wide.w; }

struct Table {
  int rows[4];
};
__device__ int last(Table table) { return table.rows[3]; }

// CHECK-LABEL: void knownAlignment(
// CHECK-NEXT: *out = last(*tables);
__global__ void knownAlignment(Table *tables, int *out) { *out = last(*tables); }

// CHECK-LABEL: void hiddenAlignment(
// CHECK-NEXT: Table [[COPY:[a-z]+]] = *{{.*}}bytes;
// CHECK-NEXT: *out = last([[COPY]]);
__global__ void hiddenAlignment(char *bytes, int *out) { *out = last(*(Table *)bytes); }

// CHECK-LABEL: void restricted(__global int *x) {
__global__ void restricted(int *__restrict__ x) {
  x[threadIdx.x] = 1;
  __syncthreads();
  x[threadIdx.x + 1] += x[0];
}

// CHECK-LABEL: void fenced(__global int *x) {
__global__ void fenced(int *__restrict__ x) {
  x[blockIdx.x] = 1;
  __threadfence();
  x[blockIdx.x + 1] += x[0];
}

__device__ void fetch(int *to) { *to = 1; }

// CHECK-LABEL: void unset(
// CHECK-NEXT: int onBothSides, byCall, beforeReturn, onOneSide = 0, inLoop = 0;
__global__ void unset(int *x) {
  int onBothSides, byCall, beforeReturn, onOneSide, inLoop;
  if (x[0])
    onBothSides = onOneSide = 1;
  else
    onBothSides = 2;
  fetch(&byCall);
  if (x[1])
    beforeReturn = 3;
  else
    return;
  for (int i = 0; i < x[2]; ++i)
    inLoop = i;
  *x = onBothSides + byCall + beforeReturn + onOneSide + inLoop;
  // CHECK: int filled[4], guarded[4] = {0};
  int filled[4], guarded[4];
  for (int i = 0; i < 4; ++i) {
    filled[i] = i;
    if (x[i])
      guarded[i] = i;
  }
  *x = filled[*x] + guarded[*x];
}

__device__ void settle(int rounds) {
  for (int i = 0; i < rounds; ++i)
    __syncthreads();
}

__device__ void settleOften(int rounds) {
  for (int i = 0; i < rounds; ++i)
    __syncthreads();
}

// CHECK-LABEL: void settle(
// CHECK-NOT: looping
// CHECK: {{^}}}
// CHECK-NOT: #else
__global__ void twoLoops(int n) { settle(n), settle(n); }

// CHECK: void settleOften(
// CHECK-NEXT: #if !CU2CL_FOR_CPU
// CHECK-NEXT: for (int i = 0; i < rounds; ++i)
// CHECK: #else
// CHECK: bool looping = i < rounds;
// CHECK-NEXT: do {
__global__ void threeLoops(int n) { settleOften(n), settleOften(n), settleOften(n); }

// CHECK-LABEL: void reachedByAll(
// CHECK-NOT: CU2CL_NO_ADDED_BARRIERS
__global__ void reachedByAll(int *x, int n) {
  for (int i = threadIdx.x; i < n; i += 32)
    x[i] = i;
  __syncthreads();
}

// CHECK-LABEL: void behindGuards(
// CHECK-NOT: CU2CL_NO_ADDED_BARRIERS
__global__ void behindGuards(int *x, int n) {
  int t = threadIdx.x;
  if (n > 0 && t < n)
    for (int i = 0; i < n; ++i)
      x[t] += i;
  for (int row = t; row < n; row += 32)
    for (int i = 0; i < n; ++i)
      x[row] += i;
  if (n < 0 || t >= n)
    return;
  for (int i = 0; i < n; ++i)
    x[t] += i;
}

// CHECK-LABEL: void aroundGuard(
// CHECK-NEXT: CU2CL_NO_ADDED_BARRIERS;
__global__ void aroundGuard(int *x, int n) {
  int t = threadIdx.x;
  if (n < 0 && t >= n)
    return;
  for (int i = 0; i < n; ++i)
    x[t] += i;
}

// CHECK-LABEL: void innerRounds(
// CHECK-NEXT: CU2CL_NO_ADDED_BARRIERS;
// CHECK-NEXT: CU2CL_VARYING int steps = 0;
__global__ void innerRounds(int *x, int n) {
  int steps = 0;
  do
    for (int i = 0; i < n; ++i)
      steps += x[i];
  while (steps < threadIdx.x);
  x[threadIdx.x] = steps;
}

// CHECK-LABEL: void bypassed(
// CHECK-NEXT: CU2CL_NO_ADDED_BARRIERS;
__global__ void bypassed(int *x, int n) {
  if (threadIdx.x)
    for (int i = 0; i < n; ++i)
      x[i] = i;
  __syncthreads();
}

struct __attribute__((packed)) Wire {
  char tag;
  int length;
};

// CHECK: typedef union __attribute__((packed)) {
// CHECK-NEXT: uchar cu2cl_whole[5];
// CHECK-NEXT: struct __attribute__((packed)) {
// CHECK: void packed_(Wire wire, __global Wire *out) {
// CHECK-NEXT: {.tag = 1, .length = wire.length}
__global__ void packed_(Wire wire, Wire *out) { *out = {1, wire.length}; }
