// Stores of a tile by a block.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

#ifdef __CUDACC__
template <class Type, int Width, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT,
          int Height = 1, int Depth = 1, int Architecture = 0>
using BlockStore = detail::Transfer<Type, detail::BlockTeam<Width, Height, Depth>, Count,
                                    detail::Routes[Algorithm]>;

CU2CL_DIRECT_TRANSFERS(Store, store)
#endif

} // namespace cub
