// Macros, constants, members and guards stay as their author wrote them, where that means the same.
// Translate/as-written.cu runs the same forms.
// RUN: %translation | FileCheck %s --implicit-check-not=CU2CL_FOR_ --implicit-check-not=_lambda_call

// CHECK: #define SQUARE(x) ((x) * (x))
#define SQUARE(x) ((x) * (x))
// CHECK: #define AT(a, r, c) (a)[(r) * WIDTH + (c)]
#define AT(a, r, c) a[(r) * WIDTH + (c)]
#define WIDTH 8
// CHECK: #define SWAP(a, b) {{\\$}}
// CHECK-NEXT: do {{.*}} float held = a;
#define SWAP(a, b) do { float held = a; a = b; b = held; } while (0)
// CHECK-NOT: #define
#define NO_OPERAND(x) x + 1
#define PASTED(n) v##n

// CHECK-LABEL: __kernel void macros(
__global__ void macros(float *x) {
  // CHECK: float v1 = SQUARE(x[0]);
  float v1 = SQUARE(x[0]);
  // CHECK-NEXT: AT(x, 1, 2) = 3 * v1 + 1;
  AT(x, 1, 2) = 3 * NO_OPERAND(PASTED(1));
  // CHECK-NEXT: SWAP(x[0], x[1]);
  SWAP(x[0], x[1]);
}

// CHECK-LABEL: __kernel void constants(
__global__ void constants(float *x) {
  // CHECK: enum { Half = WIDTH / 2 };
  static const int Half = WIDTH / 2;
  // CHECK-NEXT: const float Scale = 0.5f;
  static const float Scale = 0.5f;
  // CHECK-NEXT: float part[Half];
  float part[Half];
  for (int i = 0; i < Half; ++i)
    part[i] = x[i];
  // CHECK: *x = part[Half - 1] * Scale;
  *x = part[Half - 1] * Scale;
}

struct Direction {
  union {
    struct {
      float x, y, z;
    };
    float all[3];
  };
};

// CHECK: static float twice_lambda(float v) {
// CHECK-LABEL: __kernel void members(
__global__ void members(float *x, Direction dir) {
  auto twice = [](float v) { return 2 * v; };
  // CHECK-NOT: twice
  // CHECK: *x = twice_lambda(dir.y + dir.all[2]);
  *x = twice(dir.y + dir.all[2]);
}

// One driver needs masks for these, so a file for all targets has only those.
// RUN: cu2cl --no-validate --target amd %s -o - | %unwrap | FileCheck %s --check-prefix=GPU
// CHECK-LABEL: __kernel void guarded(
// CHECK: if (taken)
// GPU-LABEL: __kernel void guarded(
__global__ void guarded(float *x, int n) {
  __shared__ float tile[32];
  // GPU: >= n)
  // GPU-NEXT: return;
  if (blockIdx.x >= n)
    return;
  tile[threadIdx.x] = x[threadIdx.x];
  // GPU: if (n > 4) {
  // GPU-NEXT: barrier(
  if (n > 4) {
    __syncthreads();
    x[threadIdx.x] = tile[31 - threadIdx.x];
  }
}
