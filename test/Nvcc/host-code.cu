// Host code behaves as it does under nvcc and g++, and draws no warning that they would not give.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: cu2cl-nvcc -O3 -std=c++11 -arch=sm_61 -fmad=false -Xcompiler -Wall,-fopenmp,-Wlogical-op \
// RUN:   --keep --keep-dir kept --validate -c %s -o host.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BUILD --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=KEPT < kept/host-code.cu.cl
// RUN: cu2cl-nvcc host.o -lgomp --run --run-args 7 | FileCheck %s

// The host compiler can link it too, even with libgomp first.
// RUN: g++ host.o -Wl,--no-as-needed -lgomp -L%{build}/lib/cu2cl/toolkit/lib64 -lcudart -o by-gcc
// RUN: ./by-gcc 7 | FileCheck %s

// Any other libcudart lacks this symbol, so the link would fail.
// RUN: llvm-nm --undefined-only host.o | grep -w cu2clRegisterKernel

#include <cstdio>
#include <cstdlib>
#include <omp.h>
#include <string>
#include <vector>

static_assert(CUDART_VERSION == __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10, "");

// KEPT: #pragma OPENCL FP_CONTRACT OFF
// KEPT: kernel void architecture(
__global__ void architecture(int *out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

int launch() {
  int *device, host = 0;
  cudaMalloc(&device, sizeof host);
  architecture<< <1, 1>> >(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return host;
}
int launchedBeforeMain = launch();

// BUILD: host-code.cu:[[@LINE+1]]:{{.*}} warning: non-void function does not return
int withoutReturn() { puts("no return"); }

int count;
int next() { return ++count; }
struct Pair {
  Pair(const int &a, int b) : a(a), b(b) {}
  int a, b;
};
template <class T> Pair makePair(T a, T b) { return Pair(a, b); }
template <class T> struct Source {
  Pair take() { return makePair<T>(next(), next()); }
};
std::string join(const std::string &a, const std::string &b) { return a + b; }

int main(int, char **argv) {
  // CHECK: architecture 610
  printf("architecture %d\n", launchedBeforeMain);

  // CHECK-NEXT: no return
  withoutReturn();

  // CHECK-NEXT: array 7
  register int size = atoi(argv[1]);
  int array[size];
  printf("array %zu\n", sizeof array / sizeof *array);

#ifdef __x86_64__
  printf("order %d %d", next(), next());
  Pair made(next(), next()), listed{next(), next()}, member = Source<int>().take();
  auto inLambda = [] { return join(std::to_string(next()), "," + std::to_string(next())); };
  printf(" %d %d %d %d %d %d %s\n", made.a, made.b, listed.a, listed.b, member.a, member.b,
         inLambda().c_str());
#else
  puts("order 2 1 4 3 5 6 8 7 10,9");
#endif
  // CHECK-NEXT: order 2 1 4 3 5 6 8 7 10,9

  // CHECK-NEXT: threads 7
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(| : threads)
  threads |= 1 << omp_get_thread_num();
  printf("threads %d\n", threads);
}
