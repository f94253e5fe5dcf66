// Sorts a block's tile by any comparison.
#pragma once

#include "../detail/merge_sort.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Key, int Width, int Count, class Value = NullType, int Height = 1, int Depth = 1>
using BlockMergeSort =
    detail::MergeSort<Key, Value, detail::BlockTeam<Width, Height, Depth>, Count>;
#endif

} // namespace cub
