// A stable sort of a whole array of numbers, four bits at a time.
#pragma once

#include "../detail/device_scan.cuh"
#include "../detail/radix_rank.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <bool IsDescending, class Key>
__global__ void countDigits(const Key *Keys, unsigned long long *Counts, Chunks Plan, int First,
                            int End) {
  __shared__ unsigned Own[Digits];
  if (threadIdx.x < Digits)
    Own[threadIdx.x] = 0;
  __syncthreads();
  for (long long Index = Plan.begin() + threadIdx.x; Index < Plan.end(); Index += DeviceThreads)
    atomicAdd(&Own[digitOf<IsDescending>(Keys[Index], First, End)], 1u);
  __syncthreads();
  if (threadIdx.x < Digits)
    Counts[threadIdx.x * gridDim.x + blockIdx.x] = Own[threadIdx.x];
}

// Starts holds the place of each chunk's first item with each digit.
template <bool IsDescending, class Key, class Value>
__global__ void scatterDigits(const Key *Keys, Key *SortedKeys, const Value *Values,
                              Value *SortedValues, const unsigned long long *Starts, Chunks Plan,
                              int First, int End) {
  __shared__ unsigned long long Next[Digits];
  RadixRank<DeviceThreads> Ranker;
  if (threadIdx.x < Digits)
    Next[threadIdx.x] = Starts[threadIdx.x * gridDim.x + blockIdx.x];
  for (long long Tile = Plan.begin(); Tile < Plan.end(); Tile += DeviceTile) {
    long long Own = Tile + threadIdx.x * DeviceItems;
    unsigned Digit[DeviceItems];
    int Ranks[DeviceItems];
    CU2CL_FOR_ITEMS (Item, DeviceItems)
      Digit[Item] = Own + Item < Plan.end() ? digitOf<IsDescending>(Keys[Own + Item], First, End)
                                            : Digits - 1;
    Ranker.rank(Digit, Ranks);
    CU2CL_FOR_ITEMS (Item, DeviceItems) {
      if (Own + Item >= Plan.end())
        continue;
      unsigned long long Place = Next[Digit[Item]] + (Ranks[Item] - Ranker.countBelow(Digit[Item]));
      SortedKeys[Place] = Keys[Own + Item];
      if constexpr (!IsNull<Value>::value)
        SortedValues[Place] = Values[Own + Item];
    }
    __syncthreads();
    if (threadIdx.x < Digits)
      Next[threadIdx.x] +=
          (threadIdx.x == Digits - 1 ? DeviceTile : Ranker.countBelow(threadIdx.x + 1)) -
          Ranker.countBelow(threadIdx.x);
    __syncthreads();
  }
}

template <bool IsDescending, class Key, class Value>
cudaError_t radixSort(Workspace Space, const Key *Keys, Key *SortedKeys, const Value *Values,
                      Value *SortedValues, long long Count, int First, int End,
                      cudaStream_t Stream) {
  Chunks Plan(Count);
  auto *Starts = Space.take<unsigned long long>(Digits * Plan.Count);
  auto *Totals = Space.take<unsigned long long>(MaxChunks);
  DoubleBuffer<Key> KeysTo(SortedKeys, Space.take<Key>(Count));
  DoubleBuffer<Value> ValuesTo(SortedValues,
                               IsNull<Value>::value ? nullptr : Space.take<Value>(Count));
  if (!Space.isReady())
    return Space.status();
  // The passes alternate between the buffers, and the last one fills the caller's.
  for (int Left = CUB_MAX(DivideAndRoundUp(End - First, DigitBits), 1); Left-- != 0;
       First += DigitBits) {
    KeysTo.selector = ValuesTo.selector = Left % 2;
    countDigits<IsDescending>
        <<<Plan.Count, DeviceThreads, 0, Stream>>>(Keys, Starts, Plan, First, End);
    scanArray(Totals, Starts, Digits * Plan.Count, Sum(), 0ull, true,
              WriteScan<false, unsigned long long *>{Starts}, Stream);
    scatterDigits<IsDescending><<<Plan.Count, DeviceThreads, 0, Stream>>>(
        Keys, KeysTo.Current(), Values, ValuesTo.Current(), Starts, Plan, First, End);
    Keys = KeysTo.Current();
    Values = ValuesTo.Current();
  }
  return cudaPeekAtLastError();
}

} // namespace detail

struct DeviceRadixSort {
#define CU2CL_OPTIONS                                                                              \
  long long Count, int First = 0, int End = 8 * sizeof(Key), cudaStream_t Stream = 0
#define CU2CL_DEFINE(Order, IsDescending)                                                          \
  template <class Key, class Value>                                                                \
  static cudaError_t SortPairs##Order(void *Storage, size_t &Bytes, const Key *Keys,               \
                                      Key *SortedKeys, const Value *Values, Value *SortedValues,   \
                                      CU2CL_OPTIONS) {                                             \
    return detail::radixSort<IsDescending>(detail::Workspace(Storage, Bytes), Keys, SortedKeys,    \
                                           Values, SortedValues, Count, First, End, Stream);       \
  }                                                                                                \
  template <class Key>                                                                             \
  static cudaError_t SortKeys##Order(void *Storage, size_t &Bytes, const Key *Keys,                \
                                     Key *SortedKeys, CU2CL_OPTIONS) {                             \
    return SortPairs##Order<Key, NullType>(Storage, Bytes, Keys, SortedKeys, nullptr, nullptr,     \
                                           Count, First, End, Stream);                             \
  }                                                                                                \
  template <class Key, class Value>                                                                \
  static cudaError_t SortPairs##Order(void *Storage, size_t &Bytes, DoubleBuffer<Key> &Keys,       \
                                      DoubleBuffer<Value> &Values, CU2CL_OPTIONS) {                \
    cudaError_t Status =                                                                           \
        SortPairs##Order(Storage, Bytes, Keys.Current(), Keys.Alternate(), Values.Current(),       \
                         Values.Alternate(), Count, First, End, Stream);                           \
    Keys.selector ^= Storage && Status == cudaSuccess;                                             \
    Values.selector ^= Storage && Status == cudaSuccess;                                           \
    return Status;                                                                                 \
  }                                                                                                \
  template <class Key>                                                                             \
  static cudaError_t SortKeys##Order(void *Storage, size_t &Bytes, DoubleBuffer<Key> &Keys,        \
                                     CU2CL_OPTIONS) {                                              \
    DoubleBuffer<NullType> None;                                                                   \
    return SortPairs##Order(Storage, Bytes, Keys, None, Count, First, End, Stream);                \
  }
  CU2CL_DEFINE(, false)
  CU2CL_DEFINE(Descending, true)
#undef CU2CL_DEFINE
#undef CU2CL_OPTIONS
};
#endif

} // namespace cub
