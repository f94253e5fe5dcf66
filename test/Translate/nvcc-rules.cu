// What nvcc accepts and Clang does not.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: %translation | FileCheck %s
// RUN: not cu2cl --no-validate -DREFUSED %s -o - 2>&1 | FileCheck %s --check-prefix=REFUSED

#include "Inputs/expect.h"

// A function has every execution space that any of its declarations names.
__device__ int declaredOnDevice(int);
int declaredOnDevice(int x) { return __popc(x); }
int declaredPlain(int);
__host__ __device__ int declaredPlain(int x) { return x + 1; }

struct Box {
  int value;
  __host__ __device__ Box(int);
  __device__ Box(const Box &) = default;
  __host__ Box &operator=(const Box &) = default;
  __host__ __device__ int twice() const;
  int bits() const;
  template <class T> __host__ __device__ T scaled(T) const;
};
__device__ Box::Box(int value) : value(value) {}
int Box::twice() const { return 2 * value; }
__device__ int Box::bits() const { return __popc(value); }
template <class T> T Box::scaled(T factor) const { return value * factor; }

template <class T> __device__ int tag(T) { return 1; }
template <> int tag<float>(float) { return 2; }

// No kernel calls this one, so it may use the host.
int calls;
int count() { return ++calls; }
__host__ __device__ int counted(int x) { return x + count(); }

// The device pass must not stumble over host code whose best overload is the host pass's alone.
struct Narrow {
  float value;
  __host__ __device__ operator float() const { return value; }
  __host__ __device__ operator int() const { return value; }
};
#ifdef __CUDA_ARCH__
__device__
#endif
Narrow operator-(Narrow a, Narrow b) { return {a.value - b.value}; }
Narrow span(Narrow low, Narrow high) { return high - low; }

struct Counter {
  int value;
  Counter() : value(5) { count(); }
};
struct Constant {
  int value;
  __device__ constexpr Constant() : value(6) {}
};
struct Pair {
  int first, second;
};

template <class T> __global__ void run(int n) {
  EXPECT(declaredOnDevice(n), 2);
  EXPECT(declaredPlain(n), 4);
  Box box(n), copy = box;
  box = Box(7);
  EXPECT(copy.twice() + box.bits() * 10 + box.scaled(100), 736);
  EXPECT(tag(n) + tag(1.0f) * 10, 21);

  static Constant constant;
  EXPECT(constant.value, 6);

  // No constructor runs in shared memory.
  // CHECK: __local Counter counters[2];
  // CHECK: __local int both;
  __shared__ T counters[2];
  __device__ __shared__ int both;
  extern __shared__ int sized[2];
  extern __shared__ Pair pair;
  if (threadIdx.x == 1)
    counters[1].value = both = sized[1] = n;
  __syncthreads();
  EXPECT(counters[1].value + both + pair.second, 9);

#pragma unroll
  int sum = 0;
  switch (n) {
  case 3:
    int skipped = 4;
    sum += skipped;
    break;
  default:
    sum = -1;
  }
  EXPECT(sum, 4);

  // CHECK: "mov.u32 %0, %%laneid;"
  unsigned lane;
  asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
  EXPECT(lane, threadIdx.x);

#ifdef REFUSED
  // REFUSED-DAG: error: a local variable in device or constant memory must be static
  __device__ int automatic;
#endif
}

#ifdef REFUSED
// REFUSED-DAG: error: reference to __host__ function 'count'{{.*}} [host-only-code]
__global__ void reachesTheHost(int *out) { *out = counted(1); }
#endif

int main() {
  // The argument is converted to the parameter's type.
  cudaLaunchConfig_t config = {1, 4, sizeof(Pair)};
  cudaLaunchKernelEx(&config, run<Counter>, 3.0);
  Box box(4), copy = box;
  return finish() || declaredPlain(1) != 2 || copy.twice() != 8 || counted(1) != 2;
}
