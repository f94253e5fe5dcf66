// Calls into the standard library and CUDA's keep their names, and need no extension.
// RUN: %translation | FileCheck %s --implicit-check-not=image2d_t
// RUN: cu2cl --no-validate --kernel hints --emit manifest %s | grep '"max_threads": 256'
// RUN: cu2cl --no-validate --kernel textures --emit manifest %s | FileCheck %s --check-prefix=JSON

#include <algorithm>
#include <array>
#include <cmath>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstring>
#include <cuComplex.h>
#include <cub/block/block_reduce.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <limits>
#include <tuple>
#include <utility>

namespace cg = cooperative_groups;

// CHECK-LABEL: __kernel void standard(
__global__ void standard(float *x, unsigned bits, int n) {
  // CHECK-NEXT: CU2CL_NO_ADDED_BARRIERS;
  // CHECK-NEXT: std_array row = {{[{][{]}}x[0], x[1]{{[}][}]}};
  std::array<float, 2> row = {x[0], x[1]};
  // CHECK-NEXT: x[0] = std_min({{.*}}row{{.*}}, {{3.4028235e\+38f|FLT_MAX}});
  x[0] = std::min(row[n], std::numeric_limits<float>::max());
  // CHECK-NEXT: std_pair pair = std_make_pair(
  auto pair = std::make_pair(n, x[1]);
  // CHECK: std_tuple tuple
  std::tuple<int, float> tuple(n, x[2]);
  // CHECK: x[1] = {{.*}}tuple{{.*}} + pair.second + sqrt(x[2]);
  x[1] = std::get<1>(tuple) + pair.second + std::sqrt(x[2]);
  // CHECK-NEXT: bits = as_uint(x[0]);
  memcpy(&bits, &x[0], sizeof bits);
  // CHECK-NEXT: memcpy{{.*}}(x, x + 8, bits);
  memcpy(x, x + 8, bits);
  // CHECK-NEXT: memset{{.*}}(x + 4, 0, n);
  memset(x + 4, 0, n);
}

// CHECK-LABEL: __kernel void intrinsics(
__global__ void intrinsics(float *x, int *n) {
  // CHECK-NEXT: x[0] = cu2cl_erfinvf(x[1]) + cu2cl_fast_exp(x[2]);
  x[0] = erfinvf(x[1]) + __expf(x[2]);
  // CHECK-NEXT: n[0] = {{.*}}popcount({{.*}}n[1]) + convert_int_sat_rte(x[0]);
  n[0] = __popc(n[1]) + __float2int_rn(x[0]);
}

// CHECK-LABEL: __kernel void numbers(
__global__ void numbers(__half *h, __half2 *pairs, __nv_bfloat16 *b, cuFloatComplex *z) {
  // CHECK-NEXT: h[0] = half_mul(hadd{{_?}}(h[1], h[2]), h[3]);
  h[0] = __hadd(h[1], h[2]) * h[3];
  // CHECK-NEXT: pairs[0] = hmul2(pairs[1], pairs[2]);
  pairs[0] = __hmul2(pairs[1], pairs[2]);
  // CHECK-NEXT: b[0] = float2bfloat16(1.5f);
  b[0] = __float2bfloat16(1.5f);
  // CHECK-NEXT: z[0] = cuCmulf(z[1], z[2]);
  z[0] = cuCmulf(z[1], z[2]);
}

// CHECK-LABEL: __kernel void collectives(
__global__ void collectives(int *x) {
  // CHECK: thread_block block = this_thread_block();
  auto block = cg::this_thread_block();
  // CHECK-NEXT: thread_block_tile tile = tiled_partition({{&?}}block);
  auto tile = cg::tiled_partition<32>(block);
  // CHECK-NEXT: x[0] = reduce({{&?}}tile, x[1],
  x[0] = cg::reduce(tile, x[1], cg::plus<int>());
  using Reduce = cub::BlockReduce<int, 128>;
  // CHECK: __local TempStorage storage
  __shared__ Reduce::TempStorage storage;
  // CHECK: x[1] = BlockReduce_Sum(
  x[1] = Reduce(storage).Sum(x[2]);
}

texture<float, 1> table;

// JSON: "stored_pointers": true
// JSON: "name": "image_texture_arg"
// JSON: "size": 96
// JSON-NEXT: "kind": "texture"
// JSON-NEXT: "handle": 0

// CHECK: // table:
// CHECK: // image_texture_arg: a copy of the descriptor that argument 0 points to
// CHECK-NEXT: __kernel void textures(ulong image, ulong surface, __global float *x,
__global__ void textures(cudaTextureObject_t image, cudaSurfaceObject_t surface, float *x) {
  // CHECK: x[0] = tex2D(&image_texture, x[1], x[2]);
  x[0] = tex2D<float>(image, x[1], x[2]);
  // CHECK: x[1] = tex1Dfetch{{.*}}, 3);
  x[1] = tex1Dfetch(table, 3);
  // CHECK-NEXT: surf2Dwrite(x[0], {{.*}}surface
  surf2Dwrite(x[0], surface, 0, 0);
}

// CHECK-LABEL: __kernel void hints(__global const float *restrict in, __global float *out) {
__global__ void __launch_bounds__(256) hints(const float *__restrict__ in, float *out) {
  // CHECK-NEXT: #pragma unroll 4
  // CHECK-NEXT: for (int i = 0; i < 16; ++i)
  // CHECK-NEXT: out[i] = CU2CL_LDG_global({{.*}}in + i);
#pragma unroll 4
  for (int i = 0; i < 16; ++i)
    out[i] = __ldg(in + i);
  // CHECK-NEXT: stcg(out, ldcs(in));
  __stcg(out, __ldcs(in));
}
