// A scan of a whole array that reads it once. Blocks take tiles in order, and look back for the
// total before theirs. A tile that would wait long writes no results, and is done again by a second
// launch, in which every total is known. So no block depends on the progress of another.
//
// A job, which is an aggregate as in for_each.cuh, has:
//   Local, Total  the types of a sum within a tile, and within the array
//   Combine       the operator, for both
//   HasInitial, start(Total)  whether something precedes the array, and that or else the argument
//   load(Index)   an item
//   Kept, keep(Index)  what else a store needs from memory, which is read along with the item
//   store(Index, Kept, Before, With, IsLast)  takes the totals without and with the item. If the
//   job has
//                 no initial value, the first item is its own `Before`
#pragma once

#include "for_each.cuh"
#include "look_back.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// What a job keeps takes registers.
template <class Job>
using ScanShape = TileShape<CUB_MAX(sizeof(typename Job::Local), sizeof(typename Job::Kept)),
                            IsNull<typename Job::Kept>::value ? 23 : 15, 1>;

// The words of the queue. The numbers of the deferred tiles come last.
enum ScanQueue { NextTile, DeferredCount, DeferredTiles };

// Turns the tile into its inclusive scan, and returns its total. The caller then synchronises.
template <class Shape, class Type, class Items, class Operator>
__device__ Type scanInShared(Items &Tile, Operator Combine) {
  int Own = threadIdx.x * Shape::Items;
  Type Total = Tile[Own];
  for (int Item = 0; Item < Shape::Items - 1; ++Item)
    Total = Combine(Total, Tile[Own + Item + 1]);
  Type Running = BlockRaking<Type, Shape::Threads>().scan(Total, Combine, Total);
  Tile[Own] = Running = threadIdx.x == 0 ? Tile[Own] : Type(Combine(Running, Tile[Own]));
  for (int Item = 0; Item < Shape::Items - 1; ++Item)
    Tile[Own + Item + 1] = Running = Combine(Running, Tile[Own + Item + 1]);
  return Total;
}

template <class Job, class... Fields>
__global__ void scanTiles(long long Count, bool IsRetry, unsigned *Queue, unsigned long long *Slots,
                          Fields... Field) {
  typedef ScanShape<Job> Shape;
  typedef typename Job::Local Local;
  typedef typename Job::Total Total;
  __shared__ cu2cl::SharedArray<Local, Shape::Size> Sums;
  __shared__ cu2cl::SharedArray<Total, 1> Earlier;
  __shared__ unsigned Ticket;
  __shared__ bool IsDeferred;
  Job Work{Field...};
  TileTotals<Total> Totals = {Slots};
  unsigned Turns = IsRetry ? Queue[DeferredCount] : gridDim.x;
  for (unsigned Turn = blockIdx.x; Turn < Turns; Turn += gridDim.x) {
    if (threadIdx.x == 0)
      Ticket = IsRetry      ? Queue[DeferredTiles + Turn]
               : Turns == 1 ? 0
                            : atomicAdd(&Queue[NextTile], 1u);
    __syncthreads();
    unsigned Tile = Ticket;
    long long First = (long long)Tile * Shape::Size;
    int Valid = (int)CUB_MIN(Count - First, (long long)Shape::Size);
    bool IsLastTile = First + Valid == Count;
    cu2cl::SharedArray<typename Job::Kept, Shape::Items> Kept;
    for (int Item = 0; Item < Shape::Items; ++Item) {
      int Place = Item * Shape::Threads + threadIdx.x;
      Sums[Place] = Work.load(First + CUB_MIN(Place, Valid - 1));
      Kept[Item] = Work.keep(First + CUB_MIN(Place, Valid - 1));
    }
    __syncthreads();
    Total Own = scanInShared<Shape, Local>(Sums, Work.Combine), Prefix = Work.start(Own);
    bool IsKnown = true;
    if (threadIdx.x == 0 && Tile != 0)
      Totals.publish(Tile, OwnTotal, Own);
    if (threadIdx.x < 32 && Tile != 0)
      IsKnown = lookBack(Totals, Tile, IsRetry ? 1 : CU2CL_CUB_POLLS, Work.Combine, Prefix);
    bool HasPrefix = Job::HasInitial || Tile != 0;
    if (threadIdx.x == 0) {
      if (IsKnown)
        Totals.publish(Tile, RunningTotal, HasPrefix ? Total(Work.Combine(Prefix, Own)) : Own);
      else
        Queue[DeferredTiles + atomicAdd(&Queue[DeferredCount], 1u)] = Tile;
      Earlier[0] = Prefix;
      IsDeferred = !IsKnown;
    }
    __syncthreads();
    Prefix = Earlier[0];
    if (IsDeferred)
      Valid = 0;
    for (int Item = 0; Item < Shape::Items; ++Item) {
      int Place = Item * Shape::Threads + threadIdx.x;
      if (Place < Valid) {
        Total Before = Sums[CUB_MAX(Place - 1, 0)], With = Sums[Place];
        if (HasPrefix) {
          Before = Place == 0 ? Prefix : Total(Work.Combine(Prefix, Before));
          With = Work.Combine(Prefix, With);
        }
        Work.store(First + Place, Kept[Item], Before, With, IsLastTile && Place == Valid - 1);
      }
    }
  }
}

template <class Job> class Scanner {
public:
  Scanner(Workspace &Space, long long Count) : Count(Count), Tiles(ScanShape<Job>::tiles(Count)) {
    // The queue follows the slots, so that one launch clears both.
    SlotWords = (size_t)Tiles * TileTotals<typename Job::Total>::WordsPerTile;
    Slots = Space.take<unsigned long long>(SlotWords + 1 + (Tiles + 1) / 2);
  }

  template <class... Fields> cudaError_t run(cudaStream_t Stream, Fields... Field) const {
    constexpr int Threads = ScanShape<Job>::Threads;
    unsigned *Queue = (unsigned *)(Slots + SlotWords);
    if (Tiles > 1)
      forEach<Clear>(SlotWords + 1, Stream, Slots);
    if (Tiles > 0)
      scanTiles<Job><<<Tiles, Threads, 0, Stream>>>(Count, false, Queue, Slots, Field...);
    if (Tiles > 1)
      scanTiles<Job>
          <<<CUB_MIN(Tiles, 256u), Threads, 0, Stream>>>(Count, true, Queue, Slots, Field...);
    return cudaPeekAtLastError();
  }

private:
  long long Count;
  unsigned Tiles;
  size_t SlotWords;
  unsigned long long *Slots;
};

// Initial is NullType if there is none.
template <bool IsInclusive, class Type, class Input, class Output, class Operator, class Initial>
struct PlainScan {
  typedef Type Local, Total;
  typedef NullType Kept;
  static constexpr bool HasInitial = !IsNull<Initial>::value;
  Input Items;
  Output Results;
  Operator Combine;
  Initial First;

  __device__ Type start(Type Unused) {
    if constexpr (HasInitial)
      return First;
    else
      return Unused;
  }
  __device__ Type load(long long Index) { return valueAt(Items, Index); }
  __device__ Kept keep(long long) { return {}; }
  __device__ void store(long long Index, Kept, Type Before, Type With, bool) {
    Results[Index] = IsInclusive ? With : Before;
  }
};

template <bool IsInclusive, class Type, class Input, class Output, class Operator, class Initial>
cudaError_t scanArray(Workspace Space, Input Items, Output Results, Operator Combine, Initial First,
                      long long Count, cudaStream_t Stream) {
  Scanner<PlainScan<IsInclusive, Type, Input, Output, Operator, Initial>> Scan(Space, Count);
  return Space.isReady() ? Scan.run(Stream, Items, Results, Combine, First) : Space.status();
}

} // namespace detail
#endif

} // namespace cub
