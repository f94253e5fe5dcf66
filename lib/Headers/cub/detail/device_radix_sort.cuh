// What the radix sorts of arrays and of segments share. A pass sorts by eight bits: once it is
// known where the keys with each digit go, a block sorts a tile and writes it out in runs.
#pragma once

#include "../block/block_radix_sort.cuh"
#include "device.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Each thread of a block looks after one digit.
constexpr int PassBits = 8, PassDigits = DeviceThreads;

// The arrays that a pass reads and writes, and its bits.
template <class Key, class Value> struct RadixPass {
  const Key *Keys;
  Key *SortedKeys;
  const Value *Values;
  Value *SortedValues;
  int First, End;
};

template <bool IsDescending, class Key, class Value, int MostItems> struct RadixTile {
  // A large value stays where it is, and its index moves with the key.
  static constexpr bool MovesIndex = sizeof(Value) > 8;
  typedef typename If<MovesIndex, int, Value>::Type Moved;
  typedef TileShape<CUB_MAX(sizeof(Key), sizeof(Moved)), MostItems> Shape;
  static constexpr int Items = Shape::Items;
  typedef BlockRadixSort<Key, DeviceThreads, Items, Moved> Sorter;
  template <class Type> using Mover = BlockExchange<Type, DeviceThreads, Items>;

  // Adds the digits of Valid keys to the counters.
  static __device__ void count(const Key *Keys, int Valid, int First, int End, unsigned *Counters) {
    Key Own[Items];
    load<Striped<DeviceThreads>>(threadIdx.x, Keys, Own, Valid, Key());
    for (int Item = 0; Item < Items; ++Item) {
      if (Item * DeviceThreads + (int)threadIdx.x < Valid)
        atomicAdd(&Counters[digitOf<IsDescending, PassBits>(Own[Item], First, End)], 1u);
    }
  }

  // Sorts the tile at Start. Other tiles have Elsewhere keys with the thread's digit. If no key had
  // a lesser digit, the first of this tile's would go to Earlier.
  static __device__ void scatter(RadixPass<Key, Value> Pass, long long Start, int Valid,
                                 long long Elsewhere, long long Earlier) {
    __shared__ typename Sorter::TempStorage Shared;
    // For each digit, how far a key's place in the result is from that in the sorted tile.
    __shared__ typename BlockRaking<long long, PassDigits>::TempStorage Shifts;
    Key Keys[Items];
    Moved Values[Items];
    load<Striped<DeviceThreads>>(threadIdx.x, Pass.Keys + Start, Keys, Valid,
                                 lastKey<IsDescending, Key>());
    if constexpr (MovesIndex) {
      for (int Item = 0; Item < Items; ++Item)
        Values[Item] = threadIdx.x * Items + Item;
    } else if constexpr (!IsNull<Value>::value) {
      load<Striped<DeviceThreads>>(threadIdx.x, Pass.Values + Start, Values, Valid, Value());
    }
    long long Shift = BlockRaking<long long, PassDigits>(Shifts).exclusiveSum(Elsewhere) + Earlier;
    Mover<Key>(Shared.Keys).StripedToBlocked(Keys);
    Shifts.Values[threadIdx.x] = Shift;
    __syncthreads();
    if constexpr (!MovesIndex && !IsNull<Value>::value) {
      Mover<Value>(Shared.Values).StripedToBlocked(Values);
      __syncthreads();
    }
    if constexpr (IsNull<Value>::value)
      sort(Shared, Pass.First, Pass.End, Keys);
    else
      sort(Shared, Pass.First, Pass.End, Keys, Values);
    for (int Item = 0; Item < Items; ++Item) {
      int Place = Item * DeviceThreads + threadIdx.x;
      if (Place >= Valid)
        continue;
      long long Target =
          Shifts.Values[digitOf<IsDescending, PassBits>(Keys[Item], Pass.First, Pass.End)] + Place;
      Pass.SortedKeys[Target] = Keys[Item];
      if constexpr (MovesIndex)
        Pass.SortedValues[Target] = Pass.Values[Start + Values[Item]];
      else if constexpr (!IsNull<Value>::value)
        Pass.SortedValues[Target] = Values[Item];
    }
  }

private:
  template <class... Arguments>
  static __device__ void sort(typename Sorter::TempStorage &Shared, int First, int End,
                              Arguments &...All) {
    if constexpr (IsDescending)
      Sorter(Shared).SortDescendingBlockedToStriped(All..., First, End);
    else
      Sorter(Shared).SortBlockedToStriped(All..., First, End);
  }
};

// The first pass reads the input and writes to Alternate(). Each pass swaps the buffers. An engine
// takes its own temporary storage when it is constructed, and has a function `run` for a pass.
template <class Engine, class Key, class Value>
cudaError_t runPasses(const Engine &Sort, int Passes, const Key *Keys, const Value *Values,
                      DoubleBuffer<Key> &KeysTo, DoubleBuffer<Value> &ValuesTo, int First,
                      int End) {
  for (; Passes-- != 0; First += PassBits) {
    // A pass without bits only copies.
    int Bits = CUB_MAX(CUB_MIN(End - First, +PassBits), 0), Lowest = Bits == 0 ? 0 : First;
    Sort.run({Keys, KeysTo.Alternate(), Values, ValuesTo.Alternate(), Lowest, Lowest + Bits});
    KeysTo.selector ^= 1;
    ValuesTo.selector ^= 1;
    Keys = KeysTo.Current();
    Values = ValuesTo.Current();
  }
  return cudaPeekAtLastError();
}

inline int radixPasses(int First, int End) {
  return CUB_MAX(DivideAndRoundUp(End - First, +PassBits), 1);
}

template <class Engine, class Key, class Value, class... Extent>
cudaError_t radixSort(Workspace Space, DoubleBuffer<Key> &Keys, DoubleBuffer<Value> &Values,
                      int First, int End, Extent... Items) {
  Engine Sort(Space, Items...);
  if (!Space.isReady())
    return Space.status();
  return runPasses(Sort, radixPasses(First, End), Keys.Current(), Values.Current(), Keys, Values,
                   First, End);
}

template <class Engine, class Key, class Value, class... Extent>
cudaError_t radixSortCopy(Workspace Space, const Key *Keys, Key *SortedKeys, const Value *Values,
                          Value *SortedValues, int First, int End, long long Count,
                          Extent... Rest) {
  Engine Sort(Space, Count, Rest...);
  DoubleBuffer<Key> KeysTo(SortedKeys, Space.take<Key>(Count));
  DoubleBuffer<Value> ValuesTo(SortedValues,
                               IsNull<Value>::value ? nullptr : Space.take<Value>(Count));
  if (!Space.isReady())
    return Space.status();
  // The last pass fills the caller's arrays. If those are the input, the first must not.
  int Passes = radixPasses(First, End);
  if (Keys == SortedKeys || (Values && Values == SortedValues))
    Passes += Passes % 2;
  KeysTo.selector = ValuesTo.selector = Passes % 2;
  return runPasses(Sort, Passes, Keys, Values, KeysTo, ValuesTo, First, End);
}

} // namespace detail

// Defines SortKeys, SortPairs and their descending forms, each for two arrays and for a
// DoubleBuffer. Takes the engine. CU2CL_PARAMETERS declares what follows the arrays, with the
// template parameters CU2CL_EXTENT_TYPES, and CU2CL_ARGUMENTS gives the bits and then the engine's
// arguments.
#define CU2CL_DEFINE_RADIX_SORTS(Prefix, Order, ...)                                               \
  template <class Key, class Value CU2CL_EXTENT_TYPES>                                             \
  static cudaError_t Prefix##Pairs##Order(void *Storage, size_t &Bytes, const Key *Keys,           \
                                          Key *SortedKeys, const Value *Values,                    \
                                          Value *SortedValues, CU2CL_PARAMETERS) {                 \
    return detail::radixSortCopy<__VA_ARGS__>(detail::Workspace(Storage, Bytes), Keys, SortedKeys, \
                                              Values, SortedValues, CU2CL_ARGUMENTS);              \
  }                                                                                                \
  template <class Key, class Value CU2CL_EXTENT_TYPES>                                             \
  static cudaError_t Prefix##Pairs##Order(void *Storage, size_t &Bytes, DoubleBuffer<Key> &Keys,   \
                                          DoubleBuffer<Value> &Values, CU2CL_PARAMETERS) {         \
    return detail::radixSort<__VA_ARGS__>(detail::Workspace(Storage, Bytes), Keys, Values,         \
                                          CU2CL_ARGUMENTS);                                        \
  }                                                                                                \
  template <class Key CU2CL_EXTENT_TYPES>                                                          \
  static cudaError_t Prefix##Keys##Order(void *Storage, size_t &Bytes, const Key *Keys,            \
                                         Key *SortedKeys, CU2CL_PARAMETERS) {                      \
    typedef NullType Value;                                                                        \
    return detail::radixSortCopy<__VA_ARGS__, Key, Value>(                                         \
        detail::Workspace(Storage, Bytes), Keys, SortedKeys, nullptr, nullptr, CU2CL_ARGUMENTS);   \
  }                                                                                                \
  template <class Key CU2CL_EXTENT_TYPES>                                                          \
  static cudaError_t Prefix##Keys##Order(void *Storage, size_t &Bytes, DoubleBuffer<Key> &Keys,    \
                                         CU2CL_PARAMETERS) {                                       \
    typedef NullType Value;                                                                        \
    DoubleBuffer<Value> None;                                                                      \
    return detail::radixSort<__VA_ARGS__>(detail::Workspace(Storage, Bytes), Keys, None,           \
                                          CU2CL_ARGUMENTS);                                        \
  }
#endif

} // namespace cub
