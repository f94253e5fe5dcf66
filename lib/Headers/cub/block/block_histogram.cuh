// Counts a block's items, each of which is the number of a bin.
#pragma once

#include "../detail/team.cuh"

namespace cub {

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

#ifdef __CUDACC__
template <class Type, int Width, int Count, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int Height = 1, int Depth = 1, int Architecture = 0>
class BlockHistogram {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  struct TempStorage {};
  BlockHistogram() = default;
  __device__ BlockHistogram(TempStorage &) {}

  template <class Counter> static __device__ void InitHistogram(Counter *Counts) {
    for (int Bin = Team::rank(); Bin < Bins; Bin += Team::Size)
      Counts[Bin] = 0;
  }

  // Programs rely on the barriers that a sorting algorithm has.
  template <class Counter>
  static __device__ void Composite(const Type (&Items)[Count], Counter *Counts) {
    __syncthreads();
    CU2CL_FOR_ITEMS (Item, Count)
      atomicAdd(Counts + Items[Item], Counter(1));
    __syncthreads();
  }

  template <class Counter>
  static __device__ void Histogram(const Type (&Items)[Count], Counter *Counts) {
    InitHistogram(Counts);
    Composite(Items, Counts);
  }
};
#endif

} // namespace cub
