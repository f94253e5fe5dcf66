// A polynomial in pairs of halves, finished in float.
#include "bench.h"

#include <cuda_fp16.h>

__global__ void polynomial(const float2 *In, __half2 *Out, int Degree) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  __half2 Point = __float22half2_rn(In[Index]), Sum = __float2half2_rn(0),
          Term = __float2half2_rn(0.25f);
  for (int Power = 0; Power < Degree; ++Power) {
    Sum = __hfma2(Sum, Point, Term);
    Term = __hsub2(Point, Term);
  }
  float2 Wide = __half22float2(Sum);
  Out[Index] = __floats2half2_rn(Wide.x + Wide.y, Wide.x * 0.5f);
}

int main() {
  int Count = scaled(1 << 23, 1 << 12);
  float *In = randomFloats(2 * Count);
  __half *Out = zeros<__half>(2 * Count);
  benchmark(Out, 2 * Count,
            [=] { polynomial<<<Count / 256, 256>>>((const float2 *)In, (__half2 *)Out, 128); });
}
