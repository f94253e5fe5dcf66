// A stable merge of two sorted arrays.
#pragma once

#include "../detail/device_merge.cuh"

namespace cub {

#ifdef __CUDACC__
struct DeviceMerge {
  template <class Left, class LeftValues, class Right, class RightValues, class Output,
            class OutputValues, class Less = std::less<>>
  static cudaError_t MergePairs(void *Storage, size_t &Bytes, Left Lefts, LeftValues LeftValue,
                                long long LeftCount, Right Rights, RightValues RightValue,
                                long long RightCount, Output Results, OutputValues ResultValue,
                                Less IsLess = {}, cudaStream_t Stream = 0) {
    typedef detail::MergeShape<detail::ValueOf<Left>, NullType> Shape;
    long long Count = LeftCount + RightCount;
    detail::Workspace Space(Storage, Bytes);
    long long *Splits = Space.take<long long>(Shape::tiles(Count));
    if (!Space.isReady())
      return Space.status();
    return detail::mergeRuns<Shape>({Count, Count, LeftCount, 0, Shape::Size}, Splits, Lefts,
                                    Rights, Results, LeftValue, RightValue, ResultValue, IsLess,
                                    Stream);
  }

  template <class Left, class Right, class Output, class Less = std::less<>>
  static cudaError_t MergeKeys(void *Storage, size_t &Bytes, Left Lefts, long long LeftCount,
                               Right Rights, long long RightCount, Output Results, Less IsLess = {},
                               cudaStream_t Stream = 0) {
    NullType *None = nullptr;
    return MergePairs(Storage, Bytes, Lefts, None, LeftCount, Rights, None, RightCount, Results,
                      None, IsLess, Stream);
  }
};
#endif

} // namespace cub
