// What a file has without any #include, and definitions of its own that must not clash with it.
// RUN: cu2cl-nvcc %s -o %t && %t | FileCheck %s
// RUN: cu2cl -std=c++11 --no-validate %s -o %t.cl
// RUN: cu2cl -std=c++20 --no-validate %s -o %t.cl

#define HAS_TYPE(T, expression)                                                                    \
  static_assert(std::is_same<decltype(expression), T>::value, #expression)
// These are the types that nvcc gives.
#define CHECK_TYPES()                                                                              \
  HAS_TYPE(float, sqrt(2.0f));                                                                     \
  HAS_TYPE(double, std::sqrt(2));                                                                  \
  HAS_TYPE(double, pow(2.0f, 2));                                                                  \
  HAS_TYPE(double, pow(2, 2u));                                                                    \
  HAS_TYPE(double, fmax(2.0f, 1));                                                                 \
  HAS_TYPE(float, rsqrt(2.0f));                                                                    \
  HAS_TYPE(bool, isnan(2.0f));                                                                     \
  HAS_TYPE(float, abs(2.0f));                                                                      \
  HAS_TYPE(int, std::abs(short(2)));                                                               \
  HAS_TYPE(int, ::min('a', 'b'));                                                                  \
  HAS_TYPE(long, min(1L, 2L));                                                                     \
  HAS_TYPE(unsigned, max(1, 2u));                                                                  \
  HAS_TYPE(double, max(1.0f, 2.0))

#if __cplusplus >= 201703L
bool usesWhatNvccIncludes() {
  for (char c : {'a', '1'})
    assert(isalnum(c) && strlen("a") < INT_MAX);
  return std::min(std::make_pair(1, time(0)).first, std::numeric_limits<int>::max());
}
#endif

namespace plain {
__device__ void onDevice() { CHECK_TYPES(); }
__host__ __device__ void onBoth() { CHECK_TYPES(); }
void onHost() { CHECK_TYPES(); }
} // namespace plain

using namespace std;
__device__ void onDevice() { CHECK_TYPES(); }
__host__ __device__ void onBoth() { CHECK_TYPES(); }
void onHost() { CHECK_TYPES(); }

static __device__ double atomicAdd(double *address, double value) { return *address = -value; }
__host__ __device__ inline long long llmin(long long, long long) { return 42; }
template <class T> __host__ __device__ T umax(T a, T) { return a; }

__global__ void kernel(double *cell, float x) {
  atomicAdd(cell, 3.0);
  // CHECK: device -3 42 7 1 32 0.5
  printf("device %g %lld %u %g %d %g\n", *cell, llmin(1, 2), umax(1u, 7u), umax(1.0, 7.0), warpSize,
         rsqrt(x));
}

#include <algorithm>
#include <cmath>
#include <complex>
#include <device_functions.h>
#include <device_launch_parameters.h>
#include <math_constants.h>
#include <math_functions.h>
#include <sm_60_atomic_functions.h>

static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 == CUDART_VERSION, "");
static_assert(CUDART_PI == M_PI && CUDART_PI_F == float(M_PI) && CUDART_INF_F > 1e38f, "");

#if __cplusplus >= 201703L
HAS_TYPE(float, std::legendre(2, 0.5f));
HAS_TYPE(double, std::beta(2, 0.5f));
#endif

int main() {
  double *cell;
  cudaMalloc(&cell, sizeof *cell);
  kernel<<<1, 1>>>(cell, 4);
  cudaDeviceSynchronize();
  // CHECK: host 42 7 2 5
  printf("host %lld %u %g %g\n", llmin(1, 2), min(-1, 7u), max(NAN, 2.0f),
         abs(complex<float>(3, 4)));
}
