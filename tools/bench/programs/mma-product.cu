// A product of half matrices in inline PTX: cp.async into two stages, ldmatrix and mma.sync.
#include "half-product.h"

__device__ unsigned inShared(const void *Pointer) { return __cvta_generic_to_shared(Pointer); }

__device__ void prefetch(Stage &To, const half *Lhs, const half *Rhs, int Size, int First) {
  fetch(To, Lhs, Rhs, Size, First, [](half *To, const half *From) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(inShared(To)), "l"(From)
                 : "memory");
  });
}

#define LOAD_MATRICES(Order, Words, Line)                                                          \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" Order ".shared.b16 {%0, %1, %2, %3}, [%4];"         \
               : "=r"(Words[0]), "=r"(Words[1]), "=r"(Words[2]), "=r"(Words[3])                    \
               : "r"(inShared(Line)))

__device__ void addProduct(float *Sums, const unsigned *Rows, const unsigned *Columns) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(Sums[0]), "+f"(Sums[1]), "+f"(Sums[2]), "+f"(Sums[3])
      : "r"(Rows[0]), "r"(Rows[1]), "r"(Rows[2]), "r"(Rows[3]), "r"(Columns[0]), "r"(Columns[1]));
}

__global__ void __launch_bounds__(Threads)
    multiply(const half *Lhs, const half *Rhs, float *Out, int Size) {
  __shared__ Stage Stages[2];
  int Lane = threadIdx.x % 32, Top = threadIdx.x / 128 * 64, Left = threadIdx.x / 32 % 4 * 32;
  float Sums[4][4][4] = {};
  prefetch(Stages[0], Lhs, Rhs, Size, 0);
  for (int First = 0; First < Size; First += Depth) {
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    const Stage &Tiles = Stages[First / Depth % 2];
    if (First + Depth < Size)
      prefetch(Stages[1 - First / Depth % 2], Lhs, Rhs, Size, First + Depth);
#pragma unroll
    for (int Step = 0; Step < Depth; Step += 16) {
      unsigned Rows[4], Columns[2][4];
#pragma unroll
      for (int Pair = 0; Pair < 2; ++Pair)
        LOAD_MATRICES(".trans", Columns[Pair],
                      &Tiles.Right[Step + Lane % 16][Left + 16 * Pair + Lane / 16 * 8]);
#pragma unroll
      for (int Row = 0; Row < 4; ++Row) {
        LOAD_MATRICES("", Rows, &Tiles.Left[Top + 16 * Row + Lane % 16][Step + Lane / 16 * 8]);
#pragma unroll
        for (int Column = 0; Column < 4; ++Column)
          addProduct(Sums[Row][Column], Rows, &Columns[Column / 2][Column % 2 * 2]);
      }
    }
  }
  Out += (blockIdx.y * Tile + Top + Lane / 4) * Size + blockIdx.x * Tile + Left + Lane % 4 * 2;
#pragma unroll
  for (int Index = 0; Index < 32; ++Index) {
    const float *Pair = &Sums[Index / 8][Index % 4][Index / 4 % 2 * 2];
    *(float2 *)(Out + Index / 4 * 8 * Size + Index % 4 * 8) = make_float2(Pair[0], Pair[1]);
  }
}

int main() { benchmarkProduct(multiply); }
