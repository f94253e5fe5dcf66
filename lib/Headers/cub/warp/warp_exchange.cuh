// Rearranges a tile among a warp's lanes.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

#ifdef __CUDACC__
template <class Type, int Count, int Lanes = 32, int Architecture = 0,
          WarpExchangeAlgorithm = WARP_EXCHANGE_SMEM>
using WarpExchange = detail::Exchange<Type, detail::WarpTeam<Lanes>, Count>;
#endif

} // namespace cub
