// Softmax of each row, by one warp.
#include "bench.h"

template <class Operator> __device__ float allReduce(float Value, Operator Combine) {
#pragma unroll
  for (int Distance = 16; Distance > 0; Distance /= 2)
    Value = Combine(Value, __shfl_xor_sync(0xffffffff, Value, Distance));
  return Value;
}

__global__ void softmax(const float *__restrict__ In, float *__restrict__ Out, int Rows,
                        int Width) {
  int Row = blockIdx.x * blockDim.y + threadIdx.y;
  if (Row >= Rows)
    return;
  In += (size_t)Row * Width;
  Out += (size_t)Row * Width;
  float Largest = -INFINITY, Sum = 0;
  for (int Column = threadIdx.x; Column < Width; Column += 32)
    Largest = fmaxf(Largest, In[Column]);
  Largest = allReduce(Largest, [](float Lhs, float Rhs) { return fmaxf(Lhs, Rhs); });
  for (int Column = threadIdx.x; Column < Width; Column += 32)
    Sum += expf(In[Column] - Largest);
  Sum = allReduce(Sum, [](float Lhs, float Rhs) { return Lhs + Rhs; });
  for (int Column = threadIdx.x; Column < Width; Column += 32)
    Out[Column] = expf(In[Column] - Largest) / Sum;
}

int main() {
  int Rows = scaled(1 << 15, 1 << 7), Width = 500, Count = Rows * Width;
  float *In = randomFloats(Count), *Out = zeros<float>(Count);
  benchmark(Out, Count, [=] { softmax<<<Rows / 4, dim3(32, 4)>>>(In, Out, Rows, Width); });
}
