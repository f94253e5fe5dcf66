// A matrix transposed through a padded tile.
#include "bench.h"

constexpr int Tile = 32, Rows = 8;

__global__ void transpose(const unsigned *In, unsigned *Out, int Size) {
  __shared__ unsigned Buffer[Tile][Tile + 1];
  int Left = blockIdx.x * Tile, Top = blockIdx.y * Tile;
  for (int Row = 0; Row < Tile; Row += Rows)
    Buffer[threadIdx.y + Row][threadIdx.x] =
        In[(Top + threadIdx.y + Row) * Size + Left + threadIdx.x];
  __syncthreads();
  for (int Row = 0; Row < Tile; Row += Rows)
    Out[(Left + threadIdx.y + Row) * Size + Top + threadIdx.x] =
        Buffer[threadIdx.x][threadIdx.y + Row];
}

int main() {
  int Size = scaled(6144, 256), Count = Size * Size;
  unsigned *In = randomIntegers(Count, 1000), *Out = zeros<unsigned>(Count);
  benchmark(Out, Count, [=] {
    transpose<<<dim3(Size / Tile, Size / Tile), dim3(Tile, Rows)>>>(In, Out, Size);
  });
}
