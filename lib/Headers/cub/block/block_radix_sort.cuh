// A stable sort of a block's tile of numbers.
#pragma once

#include "../detail/radix_rank.cuh"
#include "block_exchange.cuh"
#include "block_scan.cuh"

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
    for (; First + (ToStriped ? detail::DigitBits : 0) < End; First += detail::DigitBits)
      sortByDigit<IsDescending, false>(First, End, Keys, Values...);
    if constexpr (ToStriped)
      sortByDigit<IsDescending, true>(First, End, Keys, Values...);
  }

  template <bool IsDescending, bool ToStriped, class... Optional>
  __device__ void sortByDigit(int First, int End, Key (&Keys)[Count], Optional &...Values) {
    unsigned Digit[Count];
    int Ranks[Count];
    for (int Item = 0; Item < Count; ++Item)
      Digit[Item] = detail::digitOf<IsDescending>(Keys[Item], First, End);
    Ranker(Shared.Ranking).rank(Digit, Ranks);
    __syncthreads();
    move<ToStriped>(Shared.Keys, Keys, Ranks);
    if constexpr (sizeof...(Values) != 0)
      move<ToStriped>(Shared.Values, Values..., Ranks);
  }

  template <bool ToStriped, class Storage, class Type>
  static __device__ void move(Storage &Tile, Type (&Items)[Count], int (&Ranks)[Count]) {
    if constexpr (ToStriped)
      Mover<Type>(Tile).ScatterToStriped(Items, Items, Ranks);
    else
      Mover<Type>(Tile).ScatterToBlocked(Items, Items, Ranks);
    __syncthreads();
  }
};
#endif

} // namespace cub
