// Stores of a tile by a warp.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

enum WarpStoreAlgorithm {
  WARP_STORE_DIRECT,
  WARP_STORE_STRIPED,
  WARP_STORE_VECTORIZE,
  WARP_STORE_TRANSPOSE
};

#ifdef __CUDACC__
template <class Type, int Count, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32,
          int Architecture = 0>
using WarpStore = detail::Transfer<Type, detail::WarpTeam<Lanes>, Count, detail::Routes[Algorithm]>;
#endif

} // namespace cub
