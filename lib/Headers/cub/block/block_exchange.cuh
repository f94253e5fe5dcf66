// Rearranges a tile among a block's threads.
#pragma once

#include "../detail/arrangement.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Type, int Width, int Count, bool TimeSlicing = false, int Height = 1, int Depth = 1,
          int Architecture = 0>
using BlockExchange = detail::Exchange<Type, detail::BlockTeam<Width, Height, Depth>, Count>;
#endif

} // namespace cub
