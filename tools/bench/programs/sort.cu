// A bitonic sort of tiles of keys and values in shared memory.
#include "bench.h"

constexpr unsigned Tile = 1024;

template <class Type> __device__ void exchange(Type &Lhs, Type &Rhs) {
  Type Old = Lhs;
  Lhs = Rhs;
  Rhs = Old;
}

__global__ void sortTiles(const unsigned *In, unsigned *Order) {
  __shared__ unsigned Keys[Tile], Places[Tile];
  for (unsigned Index = threadIdx.x; Index < Tile; Index += blockDim.x) {
    Keys[Index] = In[blockIdx.x * Tile + Index];
    Places[Index] = Index;
  }
  for (unsigned Run = 2; Run <= Tile; Run *= 2) {
    for (unsigned Stride = Run / 2; Stride > 0; Stride /= 2) {
      __syncthreads();
      unsigned Low = 2 * threadIdx.x - (threadIdx.x & (Stride - 1)), High = Low + Stride;
      if ((Keys[Low] > Keys[High]) == ((Low & Run) == 0)) {
        exchange(Keys[Low], Keys[High]);
        exchange(Places[Low], Places[High]);
      }
    }
  }
  __syncthreads();
  for (unsigned Index = threadIdx.x; Index < Tile; Index += blockDim.x)
    Order[blockIdx.x * Tile + Index] = Places[Index];
}

int main() {
  int Count = scaled(1 << 23, 1 << 14);
  unsigned *In = randomIntegers(Count, ~0u), *Order = zeros<unsigned>(Count);
  benchmark(Order, Count, [=] { sortTiles<<<Count / Tile, Tile / 2>>>(In, Order); });
}
