// Part of mma.h: loads and stores. Each waits for the warp on both sides, since programs leave out
// the __syncwarp between them and their own accesses.
#pragma once

#include "../collectives.h"

namespace nvcuda {
namespace wmma {
namespace detail {

CU2CL_PATTERN(warp, "$whole cu2cl_join_lanes()") void joinLanes();
CU2CL_PATTERN(warp, "$whole cu2cl_syncwarp(~0u)") void syncLanes();
CU2CL_PATTERN(load, "cu2cl_load_blocks_$s0($0, $1, $2, $3, $4, $5, $6)")
uint4 loadBlocks(const void *Matrix, unsigned Lane, unsigned Count, unsigned Deep, unsigned Size,
                 unsigned Pitch, bool Transposed);

template <class Type> struct alignas(2 * sizeof(Type)) Neighbours {
  Type first, second;
};

// The offset of a lane's pair of sums, whose second follows along the row. In 8 by 32, which is
// computed as 32 by 8, rows and columns have changed places.
template <int M, int N> __device__ unsigned offsetOfSums(int pair, unsigned ldm, bool by_rows) {
  unsigned lane = cu2cl::laneId();
  unsigned row = lane / 4 + 8 * (M == N ? pair % 2 : pair);
  unsigned column = lane % 4 * 2 + (M == N ? pair / 2 * 8 : 0);
  return by_rows ? row * ldm + column : column * ldm + row;
}

} // namespace detail

template <class Use, int M, int N, int K, class Element, class Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, Element, Layout> &tile,
                                 const typename detail::Format<Element>::Memory *matrix,
                                 unsigned ldm) {
  static_assert(!std::is_same<Use, accumulator>::value, "an accumulator needs a layout");
  constexpr bool IsLeft = std::is_same<Use, matrix_a>::value;
  constexpr bool Transposed = IsLeft != std::is_same<Layout, row_major>::value;
  constexpr int Bits = detail::Format<Element>::Bits, Size = (Bits + 7) / 8;
  constexpr int Count = (IsLeft ? M : N) * K * Bits / 1024;
  // The factor that has the part of mma.sync's first goes down 16 lines before it goes deeper.
  constexpr int Deep = K * Bits == 128 ? 0 : IsLeft == (M >= N) ? 2 : 1;
  detail::joinLanes();
  unsigned lane = cu2cl::laneId();
  if constexpr (Bits == 64) {
    tile.x[0] = matrix[Transposed ? lane % 4 * ldm + lane / 4 : lane / 4 * ldm + lane % 4];
  } else {
    uint4 words = detail::loadBlocks(matrix, lane, Count < 4 ? Count : 4, Deep, Size,
                                     Bits < 8 ? ldm * Bits / 8 : ldm * Size, Transposed);
#pragma unroll
    for (int i = 0; i < (int)sizeof tile.words / 4; i += Count < 4 ? Count : 4) {
      if constexpr (Count == 8)
        if (i == 4)
          words = detail::loadBlocks(matrix + (Transposed ? 16 : 16 * ldm), lane, 4, Deep, Size,
                                     ldm * Size, Transposed);
      tile.words[i] = words.x;
      if constexpr (Count > 1)
        tile.words[i + 1] = words.y;
      if constexpr (Count > 2)
        tile.words[i + 2] = words.z, tile.words[i + 3] = words.w;
    }
  }
  detail::joinLanes();
}

template <int M, int N, int K, class Sum>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, Sum> &tile,
                                 const typename detail::Format<Sum>::Memory *matrix, unsigned ldm,
                                 layout_t layout) {
  bool by_rows = layout == (M < N ? mem_col_major : mem_row_major);
  detail::syncLanes();
#pragma unroll
  for (int i = 0; i < M * N / 64; ++i) {
    const Sum *place = matrix + detail::offsetOfSums<M, N>(i, ldm, by_rows);
    detail::Neighbours<Sum> sums;
    if (by_rows)
      sums = *(const detail::Neighbours<Sum> *)place;
    else
      sums = {place[0], place[ldm]};
    tile.x[2 * i] = sums.first;
    tile.x[2 * i + 1] = sums.second;
  }
  detail::joinLanes();
}

template <int M, int N, int K, class Sum>
__device__ void store_matrix_sync(typename detail::Format<Sum>::Memory *matrix,
                                  const fragment<accumulator, M, N, K, Sum> &tile, unsigned ldm,
                                  layout_t layout) {
  bool by_rows = layout == (M < N ? mem_col_major : mem_row_major);
  detail::syncLanes();
#pragma unroll
  for (int i = 0; i < M * N / 64; ++i) {
    Sum *place = matrix + detail::offsetOfSums<M, N>(i, ldm, by_rows);
    if (by_rows) {
      *(detail::Neighbours<Sum> *)place = {tile.x[2 * i], tile.x[2 * i + 1]};
    } else {
      place[0] = tile.x[2 * i];
      place[ldm] = tile.x[2 * i + 1];
    }
  }
  detail::syncLanes();
}

} // namespace wmma
} // namespace nvcuda
