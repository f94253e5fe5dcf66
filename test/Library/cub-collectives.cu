// CUB's warp and block classes, against loops on the host.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

using namespace cub;

constexpr int MaxThreads = 72, Count = 3, Valid = 41;
const std::vector<int> Values = randomInts(MaxThreads * Count, -50, 50);

// Builds a collective on storage that no thread still uses.
template <class Collective> __device__ Collective make(int Slot = 0) {
  __shared__ typename Collective::TempStorage Storage[8];
  __syncthreads();
  return Collective(Storage[Slot]);
}

// The thread has one value, x or as a map m, and its part of a tile, in Items. Calls leave their
// results in y, z, n and Other.
#define KERNEL(Name, Size, ROWS)                                                                   \
  __global__ void Name(const int *In, int *Out) {                                                  \
    constexpr int Threads = Size;                                                                  \
    int Thread = threadIdx.y * blockDim.x + threadIdx.x, Row = 0, x = In[Thread], y = 0, z = 0;    \
    int Items[Count], Other[Count], Third[Count];                                                  \
    Affine m = x, n;                                                                               \
    auto Reset = [&] { LoadDirectBlocked(Thread, In, Items); };                                    \
    Reset();                                                                                       \
    ROWS(STORE_ROW)                                                                                \
  }                                                                                                \
  void Name##Test(dim3 Block) {                                                                    \
    constexpr int Threads = Size, Total = Threads * (0 ROWS(COUNT_ROW));                           \
    int *Out = zeros<int>(Total);                                                                  \
    Name<<<1, Block>>>(upload(Values), Out);                                                       \
    std::vector<int> Results = download(Out, Total);                                               \
    for (int Thread = 0; Thread < Threads; ++Thread) {                                             \
      int Row = 0, First = Thread * Count, x = Values[Thread];                                     \
      ROWS(CHECK_ROW)                                                                              \
    }                                                                                              \
  }

// The result counts only in some threads.
#define WHERE(ROW, Holds, Actual, Expected) ROW((y = (Actual), Holds ? y : 0), Holds ? Expected : 0)

int segmentEnd(int Thread) {
  do
    ++Thread;
  while (Thread % 16 != 0 && Values[Thread] % 4 != 0);
  return Thread;
}

#define WARP_ROWS(ROW)                                                                             \
  WHERE(ROW, Thread % 32 == 0, (make<WarpReduce<int>>().Sum(x)),                                   \
        sumOf(Values, Thread, Thread + 32))                                                        \
  WHERE(ROW, Thread % 32 == 0, (make<WarpReduce<int>>().Reduce(x, Max())),                         \
        *std::max_element(&Values[Thread], &Values[Thread + 32]))                                  \
  WHERE(ROW, Thread % 8 == 0, (make<WarpReduce<Affine, 8>>().Reduce(m, Compose()).code()),         \
        composeOf(Values, Thread, Thread + 8))                                                     \
  WHERE(ROW, Thread % 8 == 0, (make<WarpReduce<float, 8>>().Sum(x, 5)),                            \
        sumOf(Values, Thread, Thread + 5))                                                         \
  WHERE(ROW, (Thread % 16 == 0 || x % 4 == 0),                                                     \
        (make<WarpReduce<int, 16>>().HeadSegmentedSum(x, x % 4 == 0)),                             \
        sumOf(Values, Thread, segmentEnd(Thread)))                                                 \
  ROW((make<WarpScan<int>>().ExclusiveSum(x, y, z), y + 10000 * z),                                \
      sumOf(Values, Thread & ~31, Thread) +                                                        \
          10000 * sumOf(Values, Thread & ~31, (Thread | 31) + 1))                                  \
  ROW((make<WarpScan<Affine, 4>>().InclusiveScan(m, n, Compose()), n.code()),                      \
      composeOf(Values, Thread & ~3, Thread + 1))                                                  \
  ROW((make<WarpScan<Affine, 4>>().ExclusiveScan(m, n, 7, Compose()), n.code()),                   \
      composeOf(Values, Thread & ~3, Thread, 7))                                                   \
  ROW((ShuffleUp<8>(x, 2, 1, 255u << (Thread & 24))),                                              \
      Values[Thread % 8 >= 3 ? Thread - 2 : Thread])                                               \
  ROW((make<WarpLoad<int, Count, WARP_LOAD_TRANSPOSE, 8>>(Thread / 8).Load(In, Other), Other[1]),  \
      Values[Thread % 8 * Count + 1])                                                              \
  ROW((make<WarpMergeSort<int, Count, 8>>(Thread / 8).Sort(Items, std::less<int>()), Items[2]),    \
      Values[order(First - First % 24, 24, std::less<int>())[First % 24 + 2]])                     \
  ROW((ThreadStore<STORE_CG>(&z, x + 1), ThreadLoad<LOAD_CV>(&z)), x + 1)

struct Running {
  int Sum;
  __device__ int operator()(int Total) { return (Sum += Total) - Total; }
};

// The block has 12 by 6 threads, so its last warp is partial.
template <class Type> using Reduce = BlockReduce<Type, 12, BLOCK_REDUCE_RAKING, 6>;
template <class Type> using Scan = BlockScan<Type, 12, BLOCK_SCAN_RAKING, 6>;

__device__ int scanTwice(int (&Items)[Count]) {
  Running Prefix = {1000};
  int Sums[Count];
  make<Scan<int>>().ExclusiveSum(Items, Sums, Prefix);
  make<Scan<int>>().InclusiveSum(Items, Sums, Prefix);
  return Sums[1];
}

#define SCAN_ROWS(ROW)                                                                             \
  WHERE(ROW, Thread == 0, Reduce<int>().Sum(Items), sumOf(Values, 0, Threads * Count))             \
  WHERE(ROW, Thread == 0, make<Reduce<Affine>>().Reduce(m, Compose(), Valid).code(),               \
        composeOf(Values, 0, Valid))                                                               \
  ROW((make<Scan<int>>().ExclusiveSum(Items, Other, z), Other[2] + 10000 * z),                     \
      sumOf(Values, 0, First + 2) + 10000 * sumOf(Values, 0, Threads * Count))                     \
  ROW((make<Scan<Affine>>().InclusiveScan(m, n, Compose()), n.code()),                             \
      composeOf(Values, 0, Thread + 1))                                                            \
  ROW((make<Scan<Affine>>().ExclusiveScan(m, n, 7, Compose()), n.code()),                          \
      composeOf(Values, 0, Thread, 7))                                                             \
  ROW(scanTwice(Items), 1000 + sumOf(Values, 0, Threads * Count) + sumOf(Values, 0, First + 2))

struct Parity {
  __device__ bool operator()(int Lhs, int Rhs) const { return (Lhs ^ Rhs) & 1; }
};

template <BlockStoreAlgorithm Algorithm>
__device__ int storeAndRead(int (&Items)[Count], int Place) {
  __shared__ int Tile[64 * Count];
  Tile[Place] = -1;
  make<BlockStore<int, 64, Count, Algorithm>>().Store(Tile, Items, Valid);
  __syncthreads();
  return Tile[Place];
}

__device__ int histogram(int (&Items)[Count], int Bin) {
  __shared__ unsigned Counts[8];
  int Bins[Count] = {Items[0] & 7, Items[1] & 7, Items[2] & 7};
  make<BlockHistogram<int, 64, Count, 8>>().Histogram(Bins, Counts);
  return Counts[Bin];
}

template <BlockLoadAlgorithm Algorithm> using Load = BlockLoad<int, 64, Count, Algorithm>;
using Exchange = BlockExchange<int, 64, Count>;
using Runs = BlockDiscontinuity<int, 64>;
using Adjacent = BlockAdjacentDifference<int, 64>;

#define MOVE_ROWS(ROW)                                                                             \
  ROW((make<Load<BLOCK_LOAD_STRIPED>>().Load(In, Other), Other[2]), Values[128 + Thread])          \
  ROW((make<Load<BLOCK_LOAD_TRANSPOSE>>().Load(In, Other, Valid, 99), Other[1]),                   \
      First + 1 < Valid ? Values[First + 1] : 99)                                                  \
  ROW((make<Load<BLOCK_LOAD_WARP_TRANSPOSE>>().Load(In, Other), Other[2]), Values[First + 2])      \
  ROW((make<Exchange>().BlockedToStriped(Items, Other), Other[1]), Values[64 + Thread])            \
  ROW((make<Exchange>().BlockedToWarpStriped(Items, Other), Other[1]),                             \
      Values[Thread / 32 * 96 + 32 + Thread % 32])                                                 \
  ROW((make<Runs>().FlagHeadsAndTails(Other, Third, 1, Items, Parity()), Other[0] + 2 * Third[2]), \
      (Thread == 0 || (Values[First - 1] ^ Values[First]) & 1) +                                   \
          2 * ((Values[First + 2] ^ (Thread == 63 ? 1 : Values[First + 3])) & 1))                  \
  ROW((make<Adjacent>().SubtractLeft(Items, Other, Difference()), Other[0]),                       \
      Values[First] - (Thread ? Values[First - 1] : 0))                                            \
  ROW((make<Adjacent>().SubtractRightPartialTile(Items, Other, Difference(), Valid), Other[1]),    \
      Values[First + 1] - (First + 2 < Valid ? Values[First + 2] : 0))                             \
  ROW((make<BlockShuffle<int, 64>>().Rotate(x, y, 5), y), Values[(Thread + 5) % 64])               \
  ROW(histogram(Items, Thread % 8),                                                                \
      std::count_if(&Values[0], &Values[64 * Count],                                               \
                    [=](int Value) { return (Value & 7) == Thread % 8; }))                         \
  ROW(storeAndRead<BLOCK_STORE_DIRECT>(Items, Thread), Thread < Valid ? Values[Thread] : -1)       \
  ROW(storeAndRead<BLOCK_STORE_WARP_TRANSPOSE>(Items, Thread), Thread < Valid ? Values[Thread] : -1)

// The places of a range's values, in stably sorted order.
template <class Less> std::vector<int> order(int Begin, int Size, Less IsLess) {
  std::vector<int> Places(Size);
  std::iota(Places.begin(), Places.end(), Begin);
  std::stable_sort(Places.begin(), Places.end(),
                   [=](int Lhs, int Rhs) { return IsLess(Values[Lhs], Values[Rhs]); });
  return Places;
}

bool byLowBits(int Lhs, int Rhs) { return (Lhs & 62) < (Rhs & 62); }

__device__ int sortFloats(int (&Items)[Count], int (&Places)[Count]) {
  float Keys[Count] = {Items[0] / 4.0f, Items[1] / 4.0f, Items[2] / 4.0f};
  BlockRadixSort<float, 40, Count, int>().SortDescendingBlockedToStriped(Keys, Places);
  return Places[1];
}

#define PLACES LoadDirectBlocked(Thread, CountingInputIterator<int>(0), Other)
#define SORT_ROWS(ROW)                                                                             \
  ROW((PLACES, sortFloats(Items, Other)), order(0, 120, std::greater<int>())[40 + Thread])         \
  ROW((BlockRadixSort<int, 40, Count>().Sort(Items, 1, 6), Items[0]),                              \
      Values[order(0, 120, byLowBits)[First]])                                                     \
  ROW((Reset(), PLACES,                                                                            \
       BlockMergeSort<int, 40, Count, int>().StableSort(Items, Other, std::less<int>(), Valid,     \
                                                        99),                                       \
       Other[0]),                                                                                  \
      First < Valid ? order(0, Valid, std::less<int>())[First] : First)

KERNEL(warps, 64, WARP_ROWS)
KERNEL(scans, 72, SCAN_ROWS)
KERNEL(moves, 64, MOVE_ROWS)
KERNEL(sorts, 40, SORT_ROWS)

int main() {
  warpsTest(64);
  scansTest(dim3(12, 6));
  movesTest(64);
  sortsTest(40);
  return finish();
}
