// Loads of a tile by a warp.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

enum WarpLoadAlgorithm {
  WARP_LOAD_DIRECT,
  WARP_LOAD_STRIPED,
  WARP_LOAD_VECTORIZE,
  WARP_LOAD_TRANSPOSE
};

#ifdef __CUDACC__
template <class Type, int Count, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32,
          int Architecture = 0>
using WarpLoad = detail::Transfer<Type, detail::WarpTeam<Lanes>, Count, detail::Routes[Algorithm]>;
#endif

} // namespace cub
