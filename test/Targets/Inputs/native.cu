// One of each kind of operation that some target has an instruction for.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void warps(unsigned *x) {
  unsigned t = threadIdx.x, v = x[t];
  if (t % 3) {
    unsigned lanes = __activemask();
    v += __shfl_sync(lanes, v, 1) + __shfl_xor_sync(lanes, v, 3) + __ballot_sync(lanes, v & 1);
    v += __shfl_up_sync(lanes, v, 3) + __shfl_down_sync(lanes, v, 3) + __match_any_sync(lanes, v);
    v += __reduce_add_sync(lanes, v) + __reduce_min_sync(lanes, (int)v);
    __syncwarp(lanes);
  }
  x[t] = v;
}

__global__ void bits(unsigned *x) {
  *x = __brev(x[1]) + __byte_perm(x[2], x[3], x[4]) + __funnelshift_r(x[5], x[6], x[7]) +
       __dp4a(x[8], x[9], x[10]) + __dp4a((int)x[11], (int)x[12], 0);
  __threadfence();
  __threadfence_system();
}

__global__ void sums(float *x, double *y, __half *z, __half2 *pair) {
  __shared__ float total;
  *x = atomicAdd(x + 1, atomicAdd(&total, x[2])) + atomicAdd(y, y[1]);
  atomicAdd(z, z[1] * z[2]);
  atomicAdd(pair, __hfma2(pair[1], pair[2], pair[3]));
}

__global__ void narrow(__nv_bfloat16 *x, __nv_bfloat162 *pair) {
  *x = __hfma(x[1] + x[2], x[3], __float2bfloat16(threadIdx.x));
  *pair = __hmul2(pair[1], pair[2]);
}
