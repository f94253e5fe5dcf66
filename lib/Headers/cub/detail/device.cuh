// What the device-wide algorithms share. Each is a few launches in the caller's stream.
#pragma once

#include "../../cu2cl/result_of.h"
#include "../block/block_reduce.cuh"
#include "../util_debug.cuh"
#include "raking.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Function, class... Arguments>
using ResultOf = typename std::decay<cu2cl::ResultOf<Function &, Arguments &...>>::type;

constexpr int DeviceThreads = 256, MaxChunks = 2048;

// The shape of a block that keeps its items in shared memory. The smallest devices have 32 KiB, of
// which emulated warps take 4. An odd number of items spreads the threads' blocks over the banks.
// Spare is how many more items of each thread need room there.
template <size_t ItemBytes, int MostItems, int Spare = 0> struct TileShape {
  static constexpr int Room = 24 * 1024 / ItemBytes, Fitting = Room / (1 + Spare);
  static constexpr int Threads = Fitting >= 256   ? 256
                                 : Fitting >= 128 ? 128
                                 : Fitting >= 64  ? 64
                                                  : 32;
  static constexpr int Items = (CUB_MAX(CUB_MIN(Room / Threads - Spare, MostItems), 1) - 1) | 1;
  static constexpr int Size = Threads * Items;

  static unsigned tiles(long long Count) { return (unsigned)DivideAndRoundUp(Count, +Size); }
};

// Cuts the items into at least one run of whole tiles, one run for each block.
struct Chunks {
  long long Items, Length;
  int Count;

  Chunks(long long Total, int Tile) : Items(Total) {
    long long Tiles = CUB_MAX(DivideAndRoundUp(Total, Tile), 1ll);
    Length = DivideAndRoundUp(Tiles, MaxChunks) * Tile;
    Count = (int)DivideAndRoundUp(Tiles * Tile, Length);
  }
  __device__ long long begin() const { return blockIdx.x * Length; }
  __device__ long long end() const { return CUB_MIN(begin() + Length, Items); }
};

// Divides the caller's temporary storage. Without any, it only adds up what is needed.
class Workspace {
public:
  Workspace(void *Storage, size_t &Bytes) : Start((char *)Storage), Offered(Bytes) {}

  template <class Type> Type *take(size_t Count) {
    size_t Offset = (Used + (size_t)Start + Alignment - 1) / Alignment * Alignment - (size_t)Start;
    Used = Offset + Count * sizeof(Type);
    return Start ? (Type *)(Start + Offset) : nullptr;
  }

  // If not, the call is over and returns status().
  bool isReady() {
    if (!Start)
      Offered = Used + Alignment;
    return Start && Offered && Used <= Offered;
  }
  cudaError_t status() const { return Start ? cudaErrorInvalidValue : cudaSuccess; }

private:
  static constexpr size_t Alignment = 256;
  char *Start;
  size_t &Offered, Used = 0;
};

// An iterator may give a proxy, which a user's operator does not expect.
template <class Input> __device__ ValueOf<Input> valueAt(Input Items, long long Index) {
  return Items[Index];
}

// The first thread gets the reduction of a range that is not empty, in no particular order.
template <class Type, class Input, class Operator>
__device__ Type reduceRange(Input Items, long long Begin, long long End, Operator Combine) {
  long long Index = Begin + threadIdx.x;
  Type Total = valueAt(Items, CUB_MIN(Index, End - 1));
  // Several loads are under way at once only if no Combine stands between them.
  constexpr int Batch = sizeof(Type) <= 4 ? 16 : sizeof(Type) <= 16 ? 4 : 1;
  Index += DeviceThreads;
  for (; Index + (Batch - 1) * DeviceThreads < End; Index += Batch * DeviceThreads) {
    cu2cl::SharedArray<Type, Batch> Loaded;
#pragma unroll
    for (int Part = 0; Part < Batch; ++Part)
      Loaded[Part] = (Type)valueAt(Items, Index + Part * DeviceThreads);
#pragma unroll
    for (int Part = 0; Part < Batch; ++Part)
      Total = Combine(Total, Loaded[Part]);
  }
  for (; Index < End; Index += DeviceThreads)
    Total = Combine(Total, (Type)valueAt(Items, Index));
  int Valid = (int)CUB_MIN(End - Begin, (long long)DeviceThreads);
  if constexpr (TileShape<sizeof(Type), 1>::Threads == DeviceThreads)
    return BlockRaking<Type, DeviceThreads>().reduce(Total, Combine, Valid);
  else
    return BlockReduce<Type, DeviceThreads>().Reduce(Total, Combine, Valid);
}

// The type in which an operator accumulates. A migrated lambda may not tell its result.
template <class Operator, class Initial, class Input, class = void> struct Accumulation {
  typedef Initial Type;
};
template <class Operator, class Initial, class Input>
struct Accumulation<Operator, Initial, Input,
                    decltype(void(std::declval<ResultOf<Operator, Initial, ValueOf<Input>>>()))> {
  typedef ResultOf<Operator, Initial, ValueOf<Input>> Type;
};
template <class Operator, class Initial, class Input>
using Accumulator = typename Accumulation<Operator, Initial, Input>::Type;

} // namespace detail
#endif

} // namespace cub
