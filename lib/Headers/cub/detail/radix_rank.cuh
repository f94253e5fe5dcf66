// One pass of a radix sort: the digits of keys, and their stable order within a block.
#pragma once

#include "../thread/thread_load.cuh"
#include "../thread/thread_reduce.cuh"
#include "raking.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

constexpr int DigitBits = 4, Digits = 1 << DigitBits;

// The digit at bit First, cut off at bit End, of an integer that is ordered as the keys are.
template <bool IsDescending, int Width = DigitBits, class Key>
__device__ unsigned digitOf(Key Value, int First, int End) {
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
  return BFE(Ordered, First, CUB_MAX(CUB_MIN(End - First, Width), 0));
}

// The key that no other follows, whichever bits are compared.
template <bool IsDescending, class Key> __device__ Key lastKey() {
  typedef UnitOf<Key> Bits;
  constexpr Bits Greatest = std::is_unsigned<Key>::value ? Bits(-1) : Bits(-1) >> 1;
  Units<Key> Split = {};
  Split.Parts[0] = !IsDescending ? Greatest : std::is_integral<Key>::value ? ~Greatest : Bits(-1);
  return Split.Whole;
}

template <int Width, int Height = 1, int Depth = 1> class RadixRank {
  typedef BlockTeam<Width, Height, Depth> Team;
  typedef Raking<unsigned, Team> Scan;
  // A thread counts two digits in each of its words, so that it keeps to one bank and scans both at
  // once. The spare row makes the stride of the scan odd.
  static constexpr int Rows = Digits / 2 + 1;

public:
  struct TempStorage {
    union {
      unsigned Words[Team::Size * Rows];
      unsigned short Halves[Team::Size * Rows * 2];
    } Counters;
    typename Scan::TempStorage Sums;
  };
  CU2CL_COLLECTIVE(RadixRank);

  template <int Count> __device__ void rank(const unsigned (&Digit)[Count], int (&Ranks)[Count]) {
    static_assert(Team::Size * Count < 65536, "a radix sort's tile has under 65536 items");
    int Thread = Team::rank();
    for (int Row = 0; Row < Rows; ++Row)
      Shared.Counters.Words[Row * Team::Size + Thread] = 0;
    for (int Item = 0; Item < Count; ++Item)
      Ranks[Item] = Shared.Counters.Halves[counter(Digit[Item], Thread)]++;
    __syncthreads();
    unsigned Counts[Rows], Total;
    for (int Each = 0; Each < Rows; ++Each)
      Counts[Each] = Shared.Counters.Words[Thread * Rows + Each];
    unsigned Running = Scan(Shared.Sums).exclusiveSum(ThreadReduce(Counts, Sum()), Total);
    Running += Total << 16;
    for (int Each = 0; Each < Rows; ++Each) {
      Shared.Counters.Words[Thread * Rows + Each] = Running;
      Running += Counts[Each];
    }
    __syncthreads();
    for (int Item = 0; Item < Count; ++Item)
      Ranks[Item] += Shared.Counters.Halves[counter(Digit[Item], Thread)];
  }

private:
  static __device__ unsigned counter(unsigned Digit, unsigned Thread) {
    return (Digit % (Digits / 2) * Team::Size + Thread) * 2 + Digit / (Digits / 2);
  }
};

} // namespace detail
#endif

} // namespace cub
