// C++ that cannot be translated is refused at the user's line, with the calls that lead to it.
// RUN: rm -f %t.cl && not cu2cl --no-validate %s -o %t.cl 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %t.cl

#include <typeinfo>

struct Shape {
  __device__ virtual int sides() const { return 0; }
};
struct Square : Shape {};

__device__ bool isSquare(const Shape *shape) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: device code has no run-time type information [rtti]
  return dynamic_cast<const Square *>(shape);
}
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from 'classify'
__device__ int classify(const Shape *shape) { return isSquare(shape); }
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'casts'
__global__ void casts(const Shape *shape, int *out) { *out = classify(shape); }

__global__ void types(const Shape *shape, int *out) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [rtti]
  *out = typeid(*shape) == typeid(Square);
}

__host__ __device__ inline int checked(int x) {
  if (x < 0)
    // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}throw{{.*}} [exceptions]
    throw x;
  return x;
}
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'throws'
__global__ void throws(int *out) { *out = checked(*out); }

__global__ void catches(int *out) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [exceptions]
  try {
    *out = 1;
  } catch (...) {
  }
}

__global__ void child(int *out) { *out = 1; }
__device__ void spawn(int *out) {
  int own;
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} only global memory [dynamic-parallelism]
  child<<<1, 1>>>(&own);
}
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'parent'
__global__ void parent(int *out) { spawn(out); }

__device__ int elsewhere(int);
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}'foreign' is not defined {{.*}} [undefined-device-function]
extern __device__ int foreign;
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}'elsewhere' is not defined {{.*}} [undefined-device-function]
__device__ int helper(int x) { return elsewhere(x); }
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'undefined'
__global__ void undefined(int *out) { *out = helper(foreign); }

__device__ float sum(int n) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: the size of 'values' {{.*macro.*--specialize.*new.*}} [variable-length-array]
  float values[n];
  return values[0];
}
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'sized'
__global__ void sized(float *out, int n) { *out = sum(n); }

__global__ void wide(long *out) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a switch on a 128-bit integer {{.*}} [unsupported-construct]
  switch (__int128(*out)) {}
}

struct WideBits {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a bit-field of a 128-bit type {{.*}} [unsupported-type]
  __int128 bits : 70;
};
__global__ void wideBits(WideBits *out) { out->bits += 1; }

struct Diamond : virtual Square {};
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a class with virtual bases {{.*}} [unsupported-type]
__global__ void virtualBase(Diamond *diamond, int *out) { *out = diamond->sides(); }

struct Left : virtual Square {};
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a class with virtual bases {{.*}} [unsupported-type]
struct Both : Left, Diamond {};
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: the type 'Both' {{.*}} [unsupported-type]
__global__ void constructsVirtualBase() { Both both; }

// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a function with C varargs {{.*}} [unsupported-construct]
__device__ int count(int n, ...) { __builtin_va_list rest; __builtin_va_start(rest, n); return n; }
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: note: called from kernel 'varargs'
__global__ void varargs(int *out) { *out = count(1, 2); }

__global__ void computedGoto(int *out) {
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [unsupported-construct]
  void *target = &&done;
  // CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: a computed goto {{.*}} [unsupported-construct]
  goto *target;
done:
  *out = 1;
}

struct alignas(64) Line { char bytes[64]; };
// CHECK: constructs.cu:[[#@LINE+1]]:{{[0-9]+}}: error: the heap aligns objects to at most 16 bytes [unsupported-construct]
__global__ void overAligned(Line **out) { *out = new Line; }
