// Loads of a tile by a block.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};

#ifdef __CUDACC__
template <class Type, int Width, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT,
          int Height = 1, int Depth = 1, int Architecture = 0>
using BlockLoad = detail::Transfer<Type, detail::BlockTeam<Width, Height, Depth>, Count,
                                   detail::Routes[Algorithm]>;

CU2CL_DIRECT_TRANSFERS(Load, load)
#endif

} // namespace cub
