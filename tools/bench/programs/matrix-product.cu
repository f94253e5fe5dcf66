// A matrix product through tiles in shared memory.
#include "bench.h"

constexpr int Tile = 32;

__global__ void multiply(const float *Lhs, const float *Rhs, float *Out, int Size) {
  __shared__ float Left[Tile][Tile], Right[Tile][Tile];
  int Row = blockIdx.y * Tile + threadIdx.y, Column = blockIdx.x * Tile + threadIdx.x;
  float Sum = 0;
  for (int First = 0; First < Size; First += Tile) {
    Left[threadIdx.y][threadIdx.x] = Lhs[Row * Size + First + threadIdx.x];
    Right[threadIdx.y][threadIdx.x] = Rhs[(First + threadIdx.y) * Size + Column];
    __syncthreads();
#pragma unroll
    for (int Step = 0; Step < Tile; ++Step)
      Sum += Left[threadIdx.y][Step] * Right[Step][threadIdx.x];
    __syncthreads();
  }
  Out[Row * Size + Column] = Sum;
}

int main() {
  int Size = scaled(2048, 128), Count = Size * Size;
  float *Lhs = randomFloats(Count), *Rhs = randomFloats(Count, 2), *Out = zeros<float>(Count);
  benchmark(Out, Count, [=] {
    multiply<<<dim3(Size / Tile, Size / Tile), dim3(Tile, Tile)>>>(Lhs, Rhs, Out, Size);
  });
}
