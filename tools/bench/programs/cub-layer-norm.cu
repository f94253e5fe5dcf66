// Layer normalisation of rows, with CUB's block reduction.
#include "bench.h"

#include <cub/block/block_reduce.cuh>

constexpr int Threads = 256, Items = 4, Width = Threads * Items;

__global__ void normalise(const float *__restrict__ In, float *__restrict__ Out) {
  using Reduce = cub::BlockReduce<float, Threads>;
  __shared__ Reduce::TempStorage ForSum, ForSquares;
  __shared__ float Mean, Scale;
  float Values[Items], Squares[Items];
  for (int Item = 0; Item < Items; ++Item) {
    Values[Item] = In[blockIdx.x * Width + Item * Threads + threadIdx.x];
    Squares[Item] = Values[Item] * Values[Item];
  }
  float Sum = Reduce(ForSum).Sum(Values), SumOfSquares = Reduce(ForSquares).Sum(Squares);
  if (threadIdx.x == 0) {
    Mean = Sum / Width;
    Scale = rsqrtf(SumOfSquares / Width - Mean * Mean);
  }
  __syncthreads();
  for (int Item = 0; Item < Items; ++Item)
    Out[blockIdx.x * Width + Item * Threads + threadIdx.x] = (Values[Item] - Mean) * Scale;
}

int main() {
  int Rows = scaled(1 << 15, 1 << 6), Count = Rows * Width;
  float *In = randomFloats(Count), *Out = zeros<float>(Count);
  benchmark(Out, Count, [=] { normalise<<<Rows, Threads>>>(In, Out); });
}
