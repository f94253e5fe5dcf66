// Reductions over tiles and coalesced groups. Every member gets the result.
#pragma once

#include "scan.h"

#ifdef __CUDACC__
namespace cooperative_groups {

template <class Type, class Operator>
__device__ Type reduce(const coalesced_group &Members, Type Value, Operator Combine) {
  return Members.shfl(inclusive_scan(Members, Value, Combine), Members.size() - 1);
}

template <unsigned Size, class Parent, class Type, class Operator>
__device__ Type reduce(const thread_block_tile<Size, Parent> &Tile, Type Value, Operator Combine) {
  typedef thread_block_tile<(Size < 32 ? Size : 32)> InWarp;
  constexpr bool IsWord = Size >= 32 && cu2cl::IsWord<Type>::value;
  if constexpr (IsWord && std::is_same<Operator, plus<Type>>::value) {
    Value = __reduce_add_sync(cu2cl::AllLanes, Value);
  } else if constexpr (IsWord && std::is_same<Operator, less<Type>>::value) {
    Value = __reduce_min_sync(cu2cl::AllLanes, Value);
  } else if constexpr (IsWord && std::is_same<Operator, greater<Type>>::value) {
    Value = __reduce_max_sync(cu2cl::AllLanes, Value);
  } else {
#pragma unroll
    for (unsigned Distance = InWarp::size() / 2; Distance != 0; Distance /= 2)
      Value = Combine(Value, InWarp::shfl_xor(Value, Distance));
  }
  if constexpr (Size > 32)
    Value = Tile.foldWarps(Value, Size / 32, Combine);
  return Value;
}

} // namespace cooperative_groups
#endif
