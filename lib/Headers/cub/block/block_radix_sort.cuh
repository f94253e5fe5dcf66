// A stable sort of a block's tile of numbers.
#pragma once

#include "../detail/radix_rank.cuh"
#include "block_exchange.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Key, int Width, int Count, class Value = NullType, int RadixBits = 4,
          bool MemoizeScan = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int BankSize = 0,
          int Height = 1, int Depth = 1, int Architecture = 0>
class BlockRadixSort {
  typedef detail::RadixRank<Width, Height, Depth> Ranker;
  template <class Type> using Mover = BlockExchange<Type, Width, Count, false, Height, Depth>;

public:
  union TempStorage {
    typename Ranker::TempStorage Ranking;
    typename Mover<Key>::TempStorage Keys;
    typename Mover<Value>::TempStorage Values;
  };
  CU2CL_COLLECTIVE(BlockRadixSort);

#define CU2CL_DEFINE(Name, IsDescending, ToStriped)                                                \
  __device__ void Name(Key(&Keys)[Count], int First = 0, int End = 8 * sizeof(Key)) {              \
    sort<IsDescending, ToStriped>(First, End, Keys);                                               \
  }                                                                                                \
  __device__ void Name(Key(&Keys)[Count], Value(&Values)[Count], int First = 0,                    \
                       int End = 8 * sizeof(Key)) {                                                \
    sort<IsDescending, ToStriped>(First, End, Keys, Values);                                       \
  }
  CU2CL_DEFINE(Sort, false, false)
  CU2CL_DEFINE(SortDescending, true, false)
  CU2CL_DEFINE(SortBlockedToStriped, false, true)
  CU2CL_DEFINE(SortDescendingBlockedToStriped, true, true)
#undef CU2CL_DEFINE

private:
  template <bool IsDescending, bool ToStriped, class... Optional>
  __device__ void sort(int First, int End, Key (&Keys)[Count], Optional &...Values) {
    for (; First < End; First += detail::DigitBits) {
      unsigned Digit[Count];
      int Ranks[Count];
      CU2CL_FOR_ITEMS (Item, Count)
        Digit[Item] = detail::digitOf<IsDescending>(Keys[Item], First, End);
      Ranker(Shared.Ranking).rank(Digit, Ranks);
      __syncthreads();
      Mover<Key>(Shared.Keys).ScatterToBlocked(Keys, Keys, Ranks);
      __syncthreads();
      if constexpr (sizeof...(Values) != 0) {
        Mover<Value>(Shared.Values).ScatterToBlocked(Values..., Values..., Ranks);
        __syncthreads();
      }
    }
    if constexpr (ToStriped)
      Mover<Key>(Shared.Keys).BlockedToStriped(Keys, Keys);
    if constexpr (ToStriped && sizeof...(Values) != 0) {
      __syncthreads();
      Mover<Value>(Shared.Values).BlockedToStriped(Values..., Values...);
    }
  }
};
#endif

} // namespace cub
