// One pass of a radix sort: the digits of keys, and their stable order within a block.
#pragma once

#include "../block/block_scan.cuh"
#include "../thread/thread_load.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

constexpr int DigitBits = 4, Digits = 1 << DigitBits;

// The digit at bit First, cut off at bit End, of an integer that is ordered as the keys are.
template <bool IsDescending, class Key> __device__ unsigned digitOf(Key Value, int First, int End) {
  typedef UnitOf<Key> Bits;
  static_assert(sizeof(Bits) == sizeof(Key), "a radix sort's keys are numbers");
  constexpr Bits Sign = Bits(1) << (8 * sizeof(Key) - 1);
  Units<Key> Split = {Value};
  Bits Ordered = Split.Parts[0];
  if constexpr (!std::is_integral<Key>::value)
    Ordered = Ordered > Sign ? ~Ordered : Ordered | Sign;
  else if constexpr (std::is_signed<Key>::value)
    Ordered ^= Sign;
  if constexpr (IsDescending)
    Ordered = ~Ordered;
  return BFE(Ordered, First, CUB_MIN(End - First, +DigitBits));
}

template <int Width, int Height = 1, int Depth = 1> class RadixRank {
  typedef BlockTeam<Width, Height, Depth> Team;
  typedef BlockScan<unsigned, Width, BLOCK_SCAN_WARP_SCANS, Height, Depth> Scan;
  // Each thread scans one row. The two spare counters spread the rows over the banks.
  static constexpr int Row = Digits + 2;

public:
  struct TempStorage {
    unsigned short Counters[Team::Size * Row];
    typename Scan::TempStorage Rows;
  };
  CU2CL_COLLECTIVE(RadixRank);

  template <int Count> __device__ void rank(const unsigned (&Digit)[Count], int (&Ranks)[Count]) {
    static_assert(Team::Size * Count < 65536, "a radix sort's tile has under 65536 items");
    int Thread = Team::rank();
    CU2CL_FOR_ITEMS (Each, Digits)
      Shared.Counters[counter(Each, Thread)] = 0;
    CU2CL_FOR_ITEMS (Item, Count)
      Ranks[Item] = Shared.Counters[counter(Digit[Item], Thread)]++;
    __syncthreads();
    unsigned Counts[Digits];
    CU2CL_FOR_ITEMS (Each, Digits)
      Counts[Each] = Shared.Counters[Thread * Row + Each];
    Scan(Shared.Rows).ExclusiveSum(Counts, Counts);
    CU2CL_FOR_ITEMS (Each, Digits)
      Shared.Counters[Thread * Row + Each] = Counts[Each];
    __syncthreads();
    CU2CL_FOR_ITEMS (Item, Count)
      Ranks[Item] += Shared.Counters[counter(Digit[Item], Thread)];
  }

  // After rank(), how many items have a lesser digit.
  __device__ int countBelow(unsigned Digit) { return Shared.Counters[counter(Digit, 0)]; }

private:
  static __device__ unsigned counter(unsigned Digit, unsigned Thread) {
    unsigned Index = Digit * Team::Size + Thread;
    return Index / Digits * Row + Index % Digits;
  }
};

} // namespace detail
#endif

} // namespace cub
