// What the device-wide algorithms share. No kernel waits for another block, since OpenCL does not
// promise that blocks run at once: each algorithm is a few launches in the caller's stream.
#pragma once

#include "../block/block_reduce.cuh"
#include "../util_debug.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

constexpr int DeviceThreads = 256, DeviceItems = 8, DeviceTile = DeviceThreads * DeviceItems;
constexpr int MaxChunks = 1024;

// Cuts the items into at least one run of whole tiles, one run for each block.
struct Chunks {
  long long Items, Length;
  int Count;

  explicit Chunks(long long Total) : Items(Total) {
    long long Tiles = CUB_MAX(DivideAndRoundUp(Total, DeviceTile), 1ll);
    Length = DivideAndRoundUp(Tiles, MaxChunks) * DeviceTile;
    Count = (int)DivideAndRoundUp(Tiles * DeviceTile, Length);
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

// The first thread gets the reduction of a range that is not empty, in no particular order.
template <class Type, class Input, class Operator>
__device__ Type reduceRange(Input Items, long long Begin, long long End, Operator Combine) {
  long long Index = Begin + threadIdx.x;
  Type Total = Items[CUB_MIN(Index, End - 1)];
#pragma unroll 4
  for (Index += DeviceThreads; Index < End; Index += DeviceThreads)
    Total = Combine(Total, (Type)Items[Index]);
  int Valid = (int)CUB_MIN(End - Begin, (long long)DeviceThreads);
  return BlockReduce<Type, DeviceThreads>().Reduce(Total, Combine, Valid);
}

// Host code cannot name the result of a __device__ operator, but a function of both sides can.
template <class Function, class... Arguments>
__host__ __device__ auto callOnDevice(Function Call, Arguments... Values) {
  return Call(Values...);
}
template <class Function, class... Arguments>
using ResultOf = decltype(callOnDevice(std::declval<Function>(), std::declval<Arguments>()...));

// The type in which an operator accumulates.
template <class Operator, class Initial, class Input>
using Accumulator = ResultOf<Operator, Initial, ValueOf<Input>>;

} // namespace detail
#endif

} // namespace cub
