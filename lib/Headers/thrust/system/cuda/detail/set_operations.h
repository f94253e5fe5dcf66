// Operations on sorted ranges. The nth of some equal items is matched with the other range's nth.
// Thrust's generic forms by key call these.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/selection.h"
#include "merge.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Input, class Other, class Less> struct MatchIs {
  bool Wanted;
  Input Items;
  Other Others;
  long long OtherCount;
  Less IsLess;

  __device__ bool operator()(long long Index) {
    ValueOf<Input> Value = engine::valueAt(Items, Index);
    long long Partner =
        countLess(Others, OtherCount, Value) + Index - countLess(Items, Index, Value);
    if (Partner >= OtherCount)
      return !Wanted;
    ValueOf<Other> Found = engine::valueAt(Others, Partner);
    return !IsLess(Value, Found) == Wanted;
  }

  template <class Sorted>
  __device__ long long countLess(Sorted Range, long long High, ValueOf<Input> Value) {
    long long Low = 0;
    while (Low < High) {
      long long Middle = (Low + High) / 2;
      ValueOf<Sorted> Found = engine::valueAt(Range, Middle);
      if (IsLess(Found, Value))
        Low = Middle + 1;
      else
        High = Middle;
    }
    return Low;
  }
};

#define CU2CL_SETS                                                                                 \
  execution_policy<Derived> &Policy, Left Lefts, Left LeftEnd, Right Rights, Right RightEnd,       \
      Output Results, Less IsLess

// Copies the left items that have a match, or those that have none.
template <bool Matched, class Derived, class Left, class Right, class Output, class Less>
auto copyByMatch(CU2CL_SETS) {
  return Output(Results + copyChosenSafely<MatchIs<Plain<Left>, Plain<Right>, Less>>(
                              Policy, plain(Lefts), LeftEnd - Lefts, plain(Results), Matched,
                              plain(Lefts), plain(Rights), (long long)(RightEnd - Rights), IsLess));
}

template <class Derived, class Left, class Right, class Output, class Less> auto unite(CU2CL_SETS) {
  Buffer<ValueOf<Right>, Derived> OnlyRight(Policy, RightEnd - Rights);
  auto *OnlyRightEnd =
      copyByMatch<false>(Policy, Rights, RightEnd, Lefts, LeftEnd, OnlyRight.get(), IsLess);
  return mergeOnDevice(Policy, Lefts, LeftEnd, OnlyRight.get(), OnlyRightEnd, Results, IsLess);
}

template <class Derived, class Left, class Right, class Output, class Less>
auto uniteUnmatched(CU2CL_SETS) {
  Buffer<ValueOf<Left>, Derived> OnlyLeft(Policy, LeftEnd - Lefts);
  Buffer<ValueOf<Right>, Derived> OnlyRight(Policy, RightEnd - Rights);
  auto *OnlyLeftEnd =
      copyByMatch<false>(Policy, Lefts, LeftEnd, Rights, RightEnd, OnlyLeft.get(), IsLess);
  auto *OnlyRightEnd =
      copyByMatch<false>(Policy, Rights, RightEnd, Lefts, LeftEnd, OnlyRight.get(), IsLess);
  return mergeOnDevice(Policy, OnlyLeft.get(), OnlyLeftEnd, OnlyRight.get(), OnlyRightEnd, Results,
                       IsLess);
}
#undef CU2CL_SETS

CU2CL_THRUST_ALGORITHM(set_intersection, 6, copyByMatch<true>)
CU2CL_THRUST_ALGORITHM(set_difference, 6, copyByMatch<false>)
CU2CL_THRUST_ALGORITHM(set_union, 6, unite)
CU2CL_THRUST_ALGORITHM(set_symmetric_difference, 6, uniteUnmatched)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/set_operations.h>
#endif
