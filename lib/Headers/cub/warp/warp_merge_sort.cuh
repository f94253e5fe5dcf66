// Sorts a warp's tile by any comparison.
#pragma once

#include "../detail/merge_sort.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Key, int Count, int Lanes = 32, class Value = NullType, int Architecture = 0>
using WarpMergeSort = detail::MergeSort<Key, Value, detail::WarpTeam<Lanes>, Count>;
#endif

} // namespace cub
