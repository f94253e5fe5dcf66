// A product of half matrices with nvcuda::wmma, through tiles in shared memory.
#include "half-product.h"

#include <mma.h>

using namespace nvcuda::wmma;

__global__ void __launch_bounds__(Threads)
    multiply(const half *Lhs, const half *Rhs, float *Out, int Size) {
  __shared__ Stage Tiles;
  int Top = threadIdx.x / 128 * 64, Left = threadIdx.x / 32 % 4 * 32;
  fragment<accumulator, 16, 16, 16, float> Sums[4][2];
#pragma unroll
  for (int Index = 0; Index < 8; ++Index)
    fill_fragment(Sums[Index / 2][Index % 2], 0);
  for (int First = 0; First < Size; First += Depth) {
    fetch(Tiles, Lhs, Rhs, Size, First,
          [](half *To, const half *From) { *(int4 *)To = *(const int4 *)From; });
    __syncthreads();
#pragma unroll
    for (int Step = 0; Step < Depth; Step += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> Rows;
      fragment<matrix_b, 16, 16, 16, half, row_major> Columns[2];
#pragma unroll
      for (int Column = 0; Column < 2; ++Column)
        load_matrix_sync(Columns[Column], &Tiles.Right[Step][Left + 16 * Column], Tile + 8);
#pragma unroll
      for (int Row = 0; Row < 4; ++Row) {
        load_matrix_sync(Rows, &Tiles.Left[Top + 16 * Row][Step], Depth + 8);
#pragma unroll
        for (int Column = 0; Column < 2; ++Column)
          mma_sync(Sums[Row][Column], Rows, Columns[Column], Sums[Row][Column]);
      }
    }
    __syncthreads();
  }
  Out += (blockIdx.y * Tile + Top) * Size + blockIdx.x * Tile + Left;
#pragma unroll
  for (int Index = 0; Index < 8; ++Index)
    store_matrix_sync(Out + Index / 2 * 16 * Size + Index % 2 * 16, Sums[Index / 2][Index % 2],
                      Size, mem_row_major);
}

int main() { benchmarkProduct(multiply); }
