// Every library header compiles as plain C++, where the number types still work.
// RUN: c++ -std=c++11 -Wall -Wextra -Werror -I %{src}/lib/Headers %s -o %t && %t | FileCheck %s
// CHECK: 2048 3.5 -4 0x3c01 448 5

#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <mma.h>

namespace cg = cooperative_groups;
using namespace cub;

int main() {
  half Sum = half(2048) + half(1);
  nv_bfloat162 Pair = __hmul2(__floats2bfloat162_rn(1.75f, -2), __float2bfloat162_rn(2));
  printf("%g %g %g %#x %g %g\n", float(Sum), __low2float(Pair), __high2float(Pair),
         __half_as_ushort(__float2half_ru(1.0001f)), float(__nv_fp8_e4m3(1e9f)),
         cuCabsf(make_cuComplex(3, 4)));
}
