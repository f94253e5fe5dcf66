// The host headers work in C and in old C++, with CUDA's layout, and leave out what is not there.

// DEFINE: %{check} = -fsyntax-only -Wall -Wextra -Werror -I %{src}/lib/Headers %s
// RUN: gcc -x c -std=gnu99 %{check}
// RUN: g++ -std=gnu++98 %{check}
// RUN: clang -std=c++20 %{check}
// RUN: not clang -DABSENT %{check} 2>&1 | FileCheck %s

#include <builtin_types.h>
#include <cu2cl/interop.h>
#include <cu2cl/registration.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#ifdef __cplusplus
// The standard library spells `__noinline__` too.
#include <memory>
#include <string>
#endif

#define LAYOUT(Type, Size, Alignment)                                                              \
  typedef char Type##Layout[sizeof(Type) == (Size) && __alignof__(Type) == (Alignment) ? 1 : -1];
LAYOUT(char2, 2, 2)
LAYOUT(uchar3, 3, 1)
LAYOUT(char4, 4, 4)
LAYOUT(short3, 6, 2)
LAYOUT(ushort4, 8, 8)
LAYOUT(int2, 8, 8)
LAYOUT(float3, 12, 4)
LAYOUT(float4, 16, 16)
LAYOUT(longlong2, 16, 16)
LAYOUT(double3, 24, 8)
LAYOUT(double4, 32, 16)
LAYOUT(double4_32a, 32, 32)
LAYOUT(dim3, 12, 4)

__noinline__ __host__ __device__ float first(void) { return make_float2(1, 2).x; }

#ifdef ABSENT
void absent() {
  // CHECK: undeclared identifier 'cudaIpcCloseMemHandle'
  cudaIpcCloseMemHandle(nullptr);
  // CHECK: undeclared identifier 'cuGraphicsUnregisterResource'
  cuGraphicsUnregisterResource(nullptr);
}
#endif
