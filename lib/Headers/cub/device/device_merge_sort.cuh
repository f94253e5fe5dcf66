// A stable sort of a whole array, by any comparison.
#pragma once

#include "../detail/device_merge.cuh"
#include "../detail/merge_sort.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Shape, class Input, class InputValues, class Key, class Value, class Less>
__global__ void sortTiles(long long Count, Input Items, InputValues ItemValue, Key *Results,
                          Value *ResultValue, Less IsLess) {
  long long First = (long long)blockIdx.x * Shape::Size;
  int Valid = (int)CUB_MIN(Count - First, (long long)Shape::Size), Own = threadIdx.x * Shape::Items;
  Key Keys[Shape::Items];
  Value Values[Shape::Items];
  for (int Item = 0; Item < Shape::Items; ++Item) {
    Keys[Item] = valueAt(Items, First + CUB_MIN(Own + Item, Valid - 1));
    if constexpr (!IsNull<Value>::value)
      Values[Item] = valueAt(ItemValue, First + CUB_MIN(Own + Item, Valid - 1));
  }
  MergeSort<Key, Value, BlockTeam<Shape::Threads, 1, 1>, Shape::Items>().Sort(Keys, Values, IsLess,
                                                                              Valid, Keys[0]);
  for (int Item = 0; Item < Shape::Items; ++Item) {
    if (Own + Item >= Valid)
      continue;
    Results[First + Own + Item] = Keys[Item];
    if constexpr (!IsNull<Value>::value)
      ResultValue[First + Own + Item] = Values[Item];
  }
}

} // namespace detail

struct DeviceMergeSort {
  template <class Input, class InputValues, class Output, class OutputValues, class Less>
  static cudaError_t SortPairsCopy(void *Storage, size_t &Bytes, Input Items, InputValues ItemValue,
                                   Output Results, OutputValues ResultValue, long long Count,
                                   Less IsLess, cudaStream_t Stream = 0) {
    typedef detail::ValueOf<Input> Key;
    typedef detail::ValueOf<InputValues> Value;
    typedef detail::MergeShape<Key, Value> Shape;
    long long ValueCount = detail::IsNull<Value>::value ? 0 : Count;
    detail::Workspace Space(Storage, Bytes);
    long long *Splits = Space.take<long long>(Shape::tiles(Count));
    Key *Keys = Space.take<Key>(Count), *SpareKeys = Space.take<Key>(Count);
    Value *Values = Space.take<Value>(ValueCount), *SpareValues = Space.take<Value>(ValueCount);
    if (!Space.isReady())
      return Space.status();
    if (Count > 0)
      detail::sortTiles<Shape><<<Shape::tiles(Count), Shape::Threads, 0, Stream>>>(
          Count, Items, ItemValue, Keys, Values, IsLess);
    long long Run = Shape::Size;
    for (; 2 * Run < Count; Run *= 2) {
      detail::mergeRuns<Shape>({Count, 2 * Run, Run, Run, Shape::Size}, Splits, Keys, Keys,
                               SpareKeys, Values, Values, SpareValues, IsLess, Stream);
      std::swap(Keys, SpareKeys);
      std::swap(Values, SpareValues);
    }
    return detail::mergeRuns<Shape>({Count, 2 * Run, Run, Run, Shape::Size}, Splits, Keys, Keys,
                                    Results, Values, Values, ResultValue, IsLess, Stream);
  }

#define CU2CL_DEFINE(Name)                                                                         \
  template <class Input, class Output, class Less>                                                 \
  static cudaError_t Name##KeysCopy(void *Storage, size_t &Bytes, Input Items, Output Results,     \
                                    long long Count, Less IsLess, cudaStream_t Stream = 0) {       \
    NullType *None = nullptr;                                                                      \
    return SortPairsCopy(Storage, Bytes, Items, None, Results, None, Count, IsLess, Stream);       \
  }                                                                                                \
  template <class Keys, class Less>                                                                \
  static cudaError_t Name##Keys(void *Storage, size_t &Bytes, Keys Key, long long Count,           \
                                Less IsLess, cudaStream_t Stream = 0) {                            \
    return SortKeysCopy(Storage, Bytes, Key, Key, Count, IsLess, Stream);                          \
  }                                                                                                \
  template <class Keys, class Values, class Less>                                                  \
  static cudaError_t Name##Pairs(void *Storage, size_t &Bytes, Keys Key, Values Value,             \
                                 long long Count, Less IsLess, cudaStream_t Stream = 0) {          \
    return SortPairsCopy(Storage, Bytes, Key, Value, Key, Value, Count, IsLess, Stream);           \
  }
  CU2CL_DEFINE(Sort)
  CU2CL_DEFINE(StableSort)
#undef CU2CL_DEFINE
};
#endif

} // namespace cub
