// Stable sorts of many ranges of one array of numbers, each by one block.
#pragma once

#include "../detail/device_radix_sort.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// How many of the keys have the thread's digit.
template <class Tile, class Key>
__device__ unsigned countOwnDigit(const Key *Keys, long long Count, int First, int End) {
  constexpr int Size = Tile::Shape::Size;
  __shared__ unsigned Counts[PassDigits];
  Counts[threadIdx.x] = 0;
  __syncthreads();
  for (long long Start = 0; Start < Count; Start += Size)
    Tile::count(Keys + Start, (int)CUB_MIN(Count - Start, (long long)Size), First, End, Counts);
  __syncthreads();
  return Counts[threadIdx.x];
}

template <class Tile, class Key, class Value, class Begins, class Ends>
__global__ void sortSegments(const Key *Keys, Key *SortedKeys, const Value *Values,
                             Value *SortedValues, int First, int End, Begins Begin, Ends Stop) {
  constexpr int Size = Tile::Shape::Size;
  long long Low = Begin[blockIdx.x], High = Stop[blockIdx.x];
  unsigned All = countOwnDigit<Tile>(Keys + Low, High - Low, First, End), Earlier = 0;
  for (long long Start = Low; Start < High; Start += Size) {
    int Valid = (int)CUB_MIN(High - Start, (long long)Size);
    unsigned Own = countOwnDigit<Tile>(Keys + Start, Valid, First, End);
    Tile::scatter({Keys, SortedKeys, Values, SortedValues, First, End}, Start, Valid, All - Own,
                  Low + Earlier);
    Earlier += Own;
  }
}

template <bool IsDescending, class Key, class Value, class Begins, class Ends> class SegmentSorter {
public:
  SegmentSorter(Workspace &, long long, long long Segments, Begins Begin, Ends End,
                cudaStream_t Stream)
      : Segments(Segments), Begin(Begin), End(End), Stream(Stream) {}

  void run(RadixPass<Key, Value> Pass) const {
    typedef RadixTile<IsDescending, Key, Value, 5> Tile;
    if (Segments > 0)
      sortSegments<Tile><<<Segments, DeviceThreads, 0, Stream>>>(Pass.Keys, Pass.SortedKeys,
                                                                 Pass.Values, Pass.SortedValues,
                                                                 Pass.First, Pass.End, Begin, End);
  }

private:
  long long Segments;
  Begins Begin;
  Ends End;
  cudaStream_t Stream;
};

} // namespace detail

struct DeviceSegmentedRadixSort {
#define CU2CL_EXTENT_TYPES , class Begins, class Ends
#define CU2CL_PARAMETERS                                                                           \
  long long Count, long long Segments, Begins Begin, Ends Stop,                                    \
      int First = 0, int End = 8 * sizeof(Key), cudaStream_t Stream = 0
#define CU2CL_ARGUMENTS First, End, Count, Segments, Begin, Stop, Stream
  CU2CL_DEFINE_RADIX_SORTS(Sort, , detail::SegmentSorter<false, Key, Value, Begins, Ends>)
  CU2CL_DEFINE_RADIX_SORTS(Sort, Descending, detail::SegmentSorter<true, Key, Value, Begins, Ends>)
#undef CU2CL_EXTENT_TYPES
#undef CU2CL_PARAMETERS
#undef CU2CL_ARGUMENTS
};
#endif

} // namespace cub
