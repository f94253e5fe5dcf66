// Stable merges of sorted runs. A search finds where each tile of the result starts in the two
// runs, and a block merges that much in shared memory.
#pragma once

#include "for_each.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Key, class Value>
using MergeShape = TileShape<CUB_MAX(sizeof(Key) + sizeof(short), sizeof(Value)), 7>;

// How many of the merge's first Taken items are from the left run.
template <class Offset, class Left, class Right, class Less>
__device__ Offset splitMerge(Left Lefts, Offset LeftCount, Right Rights, Offset RightCount,
                             Offset Taken, Less IsLess) {
  Offset Low = CUB_MAX(Taken - RightCount, Offset(0)), High = CUB_MIN(Taken, LeftCount);
  while (Low < High) {
    Offset Middle = (Low + High) / 2;
    ValueOf<Left> Earlier = valueAt(Lefts, Middle);
    ValueOf<Right> Later = valueAt(Rights, Taken - 1 - Middle);
    if (IsLess(Later, Earlier))
      High = Middle;
    else
      Low = Middle + 1;
  }
  return Low;
}

// The result is cut into stretches of whole tiles, and each is the merge of a left and a right run.
struct MergePlan {
  long long Count, Stretch, LeftRun;
  // Where a right run starts in its array, from the stretch's start.
  long long RightStart;
  int Tile;

  struct Runs {
    long long Start, LeftCount, RightCount;
  };
  __device__ Runs runsAt(long long Place) const {
    long long Start = Place / Stretch * Stretch, Length = CUB_MIN(Count - Start, Stretch);
    return {Start, CUB_MIN(Length, LeftRun), CUB_MAX(Length - LeftRun, 0ll)};
  }
};

template <class Plan, class Left, class Right, class Less, class Output> struct FindSplit {
  Plan Cut;
  Left Lefts;
  Right Rights;
  Less IsLess;
  Output Splits;
  __device__ void operator()(long long Tile) {
    MergePlan::Runs Own = Cut.runsAt(Tile * Cut.Tile);
    Splits[Tile] =
        splitMerge(Lefts + Own.Start, Own.LeftCount, Rights + (Own.Start + Cut.RightStart),
                   Own.RightCount, Tile * Cut.Tile - Own.Start, IsLess);
  }
};

template <class Shape, class Left, class Right, class Output, class LeftValues, class RightValues,
          class OutputValues, class Less>
__global__ void mergeTiles(MergePlan Cut, const long long *Splits, Left Lefts, Right Rights,
                           Output Results, LeftValues LeftValue, RightValues RightValue,
                           OutputValues ResultValue, Less IsLess) {
  typedef ValueOf<Left> Key;
  __shared__ cu2cl::SharedArray<Key, Shape::Size> Keys;
  __shared__ unsigned short Sources[Shape::Size];
  long long First = (long long)blockIdx.x * Shape::Size;
  MergePlan::Runs Own = Cut.runsAt(First);
  long long Rest = Own.Start + Own.LeftCount + Own.RightCount - First, Split = Splits[blockIdx.x];
  int Valid = (int)CUB_MIN(Rest, (long long)Shape::Size);
  long long Taken = (Rest == Valid ? Own.LeftCount : Splits[blockIdx.x + 1]) - Split;
  // A comparison that is no order, as among NaNs, must not lead outside the arrays.
  int LeftCount = (int)CUB_MAX(CUB_MIN(Taken, (long long)Valid), 0ll);
  long long LeftAt = Own.Start + Split, RightAt = First + Cut.RightStart - Split - LeftCount;
  for (int Item = 0; Item < Shape::Items; ++Item) {
    int Place = CUB_MIN(Item * Shape::Threads + (int)threadIdx.x, Valid - 1);
    Keys[Item * Shape::Threads + threadIdx.x] =
        Place < LeftCount ? valueAt(Lefts, LeftAt + Place) : Key(valueAt(Rights, RightAt + Place));
  }
  __syncthreads();
  int Begin = CUB_MIN((int)threadIdx.x * Shape::Items, Valid),
      End = CUB_MIN(Begin + Shape::Items, Valid);
  int FromLeft =
      splitMerge(&Keys[0], LeftCount, &Keys[0] + LeftCount, Valid - LeftCount, Begin, IsLess);
  for (int Place = Begin, FromRight = LeftCount + Begin - FromLeft; Place < End; ++Place) {
    bool TakesRight =
        FromRight < Valid && (FromLeft == LeftCount || IsLess(Keys[FromRight], Keys[FromLeft]));
    Sources[Place] = TakesRight ? FromRight++ : FromLeft++;
  }
  __syncthreads();
  for (int Place = threadIdx.x; Place < Valid; Place += Shape::Threads) {
    int Source = Sources[Place];
    Results[First + Place] = Keys[Source];
    if constexpr (!IsNull<ValueOf<LeftValues>>::value) {
      if (Source < LeftCount)
        ResultValue[First + Place] = valueAt(LeftValue, LeftAt + Source);
      else
        ResultValue[First + Place] = valueAt(RightValue, RightAt + Source);
    }
  }
}

template <class Shape, class Left, class Right, class Output, class LeftValues, class RightValues,
          class OutputValues, class Less>
cudaError_t mergeRuns(MergePlan Cut, long long *Splits, Left Lefts, Right Rights, Output Results,
                      LeftValues LeftValue, RightValues RightValue, OutputValues ResultValue,
                      Less IsLess, cudaStream_t Stream) {
  unsigned Tiles = Shape::tiles(Cut.Count);
  forEach<FindSplit>(Tiles, Stream, Cut, Lefts, Rights, IsLess, Splits);
  if (Tiles > 0)
    mergeTiles<Shape><<<Tiles, Shape::Threads, 0, Stream>>>(
        Cut, Splits, Lefts, Rights, Results, LeftValue, RightValue, ResultValue, IsLess);
  return cudaPeekAtLastError();
}

} // namespace detail
#endif

} // namespace cub
