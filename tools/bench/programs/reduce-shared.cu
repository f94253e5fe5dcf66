// Sums of short rows, by a tree in dynamic shared memory.
#include "bench.h"

template <class Type> __global__ void sumRows(const Type *In, Type *Sums) {
  extern __shared__ unsigned char Bytes[];
  Type *Partial = reinterpret_cast<Type *>(Bytes);
  unsigned Index = blockIdx.x * blockDim.x * 2 + threadIdx.x;
  Partial[threadIdx.x] = In[Index] + In[Index + blockDim.x];
  __syncthreads();
  for (unsigned Stride = blockDim.x / 2; Stride > 0; Stride /= 2) {
    if (threadIdx.x < Stride)
      Partial[threadIdx.x] += Partial[threadIdx.x + Stride];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    Sums[blockIdx.x] = Partial[0];
}

int main() {
  int Rows = scaled(1 << 16, 1 << 7);
  unsigned *In = randomIntegers(Rows * 512, 1000), *Sums = zeros<unsigned>(Rows);
  benchmark(Sums, Rows, [=] { sumRows<<<Rows, 256, 256 * sizeof(unsigned)>>>(In, Sums); });
}
