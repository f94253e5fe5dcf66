// A stable sort of a whole array of numbers. A pass counts the digits of each tile, sums the
// counts, and scatters the tiles, so no block waits for another.
#pragma once

#include "../detail/device_radix_sort.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

#ifndef CU2CL_KEY_ITEMS
#define CU2CL_KEY_ITEMS 23
#endif
#ifndef CU2CL_PAIR_ITEMS
#define CU2CL_PAIR_ITEMS 15
#endif

// Counts has a row for each tile, of the keys with each digit from its chunk's start to its own
// end.
template <class Tile, class Key>
__global__ void countDigits(const Key *Keys, unsigned *Counts, Chunks Plan, int First, int End) {
  constexpr int Size = Tile::Shape::Size;
  __shared__ unsigned Running[PassDigits];
  Running[threadIdx.x] = 0;
  for (long long Start = Plan.begin(); Start < Plan.end(); Start += Size) {
    __syncthreads();
    Tile::count(Keys + Start, (int)CUB_MIN(Plan.Items - Start, (long long)Size), First, End,
                Running);
    __syncthreads();
    Counts[Start / Size * PassDigits + threadIdx.x] = Running[threadIdx.x];
  }
}

// A block sums one digit's counts. Sums has a row for each chunk, of the keys in earlier chunks,
// and a last row of all keys.
template <int Threads>
__global__ void sumDigits(const unsigned *Counts, long long *Sums, unsigned Tiles,
                          unsigned TilesPerChunk) {
  constexpr int Items = MaxChunks / Threads;
  unsigned Own[Items];
  for (int Item = 0; Item < Items; ++Item) {
    unsigned First = (threadIdx.x * Items + Item) * TilesPerChunk;
    size_t Last = CUB_MIN(First + TilesPerChunk, Tiles) - 1;
    Own[Item] = First < Tiles ? Counts[Last * PassDigits + blockIdx.x] : 0;
  }
  long long Total,
      Running =
          BlockRaking<long long, Threads>().exclusiveSum(ThreadReduce(Own, Sum(), 0ll), Total);
  for (int Item = 0; Item < Items; ++Item) {
    unsigned Chunk = threadIdx.x * Items + Item;
    if (Chunk * TilesPerChunk < Tiles)
      Sums[Chunk * PassDigits + blockIdx.x] = Running;
    Running += Own[Item];
  }
  if (threadIdx.x == 0)
    Sums[DivideAndRoundUp(Tiles, TilesPerChunk) * PassDigits + blockIdx.x] = Total;
}

template <class Tile, class Key, class Value>
__global__ void scatterDigits(const Key *Keys, Key *SortedKeys, const Value *Values,
                              Value *SortedValues, int First, int End, long long Count,
                              const unsigned *Counts, const long long *Sums,
                              unsigned TilesPerChunk) {
  constexpr int Size = Tile::Shape::Size;
  const unsigned *Running = Counts + (size_t)blockIdx.x * PassDigits + threadIdx.x;
  unsigned InChunk = blockIdx.x % TilesPerChunk == 0 ? 0 : Running[-PassDigits];
  long long Earlier = Sums[blockIdx.x / TilesPerChunk * PassDigits + threadIdx.x] + InChunk;
  long long Others = Sums[DivideAndRoundUp(gridDim.x, TilesPerChunk) * PassDigits + threadIdx.x] -
                     (*Running - InChunk);
  long long Start = (long long)blockIdx.x * Size;
  Tile::scatter({Keys, SortedKeys, Values, SortedValues, First, End}, Start,
                (int)CUB_MIN(Count - Start, (long long)Size), Others, Earlier);
}

template <bool IsDescending, class Key, class Value> class ArraySorter {
  typedef RadixTile<IsDescending, Key, Value,
                    IsNull<Value>::value ? CU2CL_KEY_ITEMS : CU2CL_PAIR_ITEMS>
      Tile;

public:
  ArraySorter(Workspace &Space, long long Count, cudaStream_t Stream)
      : Plan(Count, Tile::Shape::Size), Tiles(Tile::Shape::tiles(Count)), Stream(Stream),
        Counts(Space.take<unsigned>((size_t)Tiles * PassDigits)),
        Sums(Space.take<long long>((Plan.Count + 1) * PassDigits)) {}

  void run(RadixPass<Key, Value> Pass) const {
    if (Tiles == 0)
      return;
    unsigned TilesPerChunk = Plan.Length / Tile::Shape::Size;
    countDigits<Tile>
        <<<Plan.Count, DeviceThreads, 0, Stream>>>(Pass.Keys, Counts, Plan, Pass.First, Pass.End);
    sumDigits<Tile::Shape::Threads>
        <<<PassDigits, DeviceThreads, 0, Stream>>>(Counts, Sums, Tiles, TilesPerChunk);
    scatterDigits<Tile><<<Tiles, DeviceThreads, 0, Stream>>>(
        Pass.Keys, Pass.SortedKeys, Pass.Values, Pass.SortedValues, Pass.First, Pass.End,
        Plan.Items, Counts, Sums, TilesPerChunk);
  }

private:
  Chunks Plan;
  unsigned Tiles;
  cudaStream_t Stream;
  unsigned *Counts;
  long long *Sums;
};

} // namespace detail

struct DeviceRadixSort {
#define CU2CL_EXTENT_TYPES
#define CU2CL_PARAMETERS                                                                           \
  long long Count, int First = 0, int End = 8 * sizeof(Key), cudaStream_t Stream = 0
#define CU2CL_ARGUMENTS First, End, Count, Stream
  CU2CL_DEFINE_RADIX_SORTS(Sort, , detail::ArraySorter<false, Key, Value>)
  CU2CL_DEFINE_RADIX_SORTS(Sort, Descending, detail::ArraySorter<true, Key, Value>)
#undef CU2CL_EXTENT_TYPES
#undef CU2CL_PARAMETERS
#undef CU2CL_ARGUMENTS
};
#endif

} // namespace cub
