// NVRTC has no system headers, so its sources define the sized integers, often unlike the C library.
// RUN: cu2cl-nvcc %s -lnvrtc -lcuda -o %t && env CU2CL_CACHE_DIR= %t | FileCheck %s

#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <string>

const char *Integers = R"(
typedef long long int64_t;
typedef unsigned long long uint64_t;
using int8_t = char;
typedef unsigned long long size_t;
)";

const char *Source = R"(
#include "integers.h"
#include <cuda_fp16.h>
__device__ int kind(long) { return 1; }
__device__ int kind(long long) { return 2; }
template <class T> __global__ void show() {
  T minus = -3;
  int8_t small = 4;
  void(*unused)(int64_t) = (void (*)(long long)) nullptr;
  if (int64_t(kind(int64_t(0))) != 2)
    return;
  __shared__ uint64_t total;
  total = 5;
  atomicAdd(&total, (size_t)__half2float(__float2half(2)));
  printf("%d %lld %d %llu\n", kind(minus), minus, small, total);
}
)";

// A program's own types must still agree with each other.
const char *Conflicting = "typedef int mine_t; typedef float mine_t;";

int main() {
  nvrtcProgram program;
  const char *name = "integers.h", *lowered;
  nvrtcCreateProgram(&program, Source, "show.cu", 1, &Integers, &name);
  nvrtcAddNameExpression(program, "show<int64_t>");
  size_t size = 0;
  if (nvrtcCompileProgram(program, 0, nullptr)) {
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, 0);
    nvrtcGetProgramLog(program, log.data());
    return puts(log.c_str());
  }
  nvrtcGetPTXSize(program, &size);
  std::string code(size, 0);
  nvrtcGetPTX(program, code.data());
  nvrtcGetLoweredName(program, "show<int64_t>", &lowered);
  CUmodule module;
  CUfunction show;
  cudaFree(nullptr);
  cuModuleLoadData(&module, code.c_str());
  cuModuleGetFunction(&show, module, lowered);
  cuLaunchKernel(show, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
  cuCtxSynchronize();
  // CHECK: 2 -3 4 7

  nvrtcCreateProgram(&program, Conflicting, "conflict.cu", 0, nullptr, nullptr);
  puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)));
  // CHECK-NEXT: NVRTC_ERROR_COMPILATION
}
