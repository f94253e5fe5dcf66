// Prefix scans over tiles and coalesced groups.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
#include "../cu2cl/groups/operators.h"

namespace cooperative_groups {

template <class Type, class Operator = plus<Type>>
__device__ Type inclusive_scan(const coalesced_group &Members, Type Value, Operator Combine = {}) {
  for (unsigned Delta = 1; Delta < 32; Delta *= 2) {
    Type Earlier = Members.shfl_up(Value, Delta);
    if (Members.thread_rank() >= Delta)
      Value = Combine(Earlier, Value);
  }
  return Value;
}

template <unsigned Size, class Parent, class Type, class Operator = plus<Type>>
__device__ Type inclusive_scan(const thread_block_tile<Size, Parent> &Tile, Type Value,
                               Operator Combine = {}) {
  typedef thread_block_tile<(Size < 32 ? Size : 32)> InWarp;
#pragma unroll
  for (unsigned Delta = 1; Delta < InWarp::size(); Delta *= 2) {
    Type Earlier = InWarp::shfl_up(Value, Delta);
    if (InWarp::thread_rank() >= Delta)
      Value = Combine(Earlier, Value);
  }
  if constexpr (Size > 32) {
    unsigned Warp = Tile.thread_rank() / 32;
    Type Earlier = Tile.foldWarps(Value, Warp, Combine);
    if (Warp != 0)
      Value = Combine(Earlier, Value);
  }
  return Value;
}

// The first thread gets a value-initialised Type.
template <class Type, class Operator = plus<Type>>
__device__ Type exclusive_scan(const coalesced_group &Members, Type Value, Operator Combine = {}) {
  Type Earlier = Members.shfl_up(inclusive_scan(Members, Value, Combine), 1);
  return Members.thread_rank() == 0 ? Type() : Earlier;
}

template <unsigned Size, class Parent, class Type, class Operator = plus<Type>>
__device__ Type exclusive_scan(const thread_block_tile<Size, Parent> &Tile, Type Value,
                               Operator Combine = {}) {
  typedef thread_block_tile<(Size < 32 ? Size : 32)> InWarp;
  Value = inclusive_scan(InWarp(0, 1), Value, Combine);
  Type Earlier = InWarp::shfl_up(Value, 1);
  if constexpr (Size > 32) {
    unsigned Warp = Tile.thread_rank() / 32;
    Type Warps = Tile.foldWarps(Value, Warp, Combine);
    if (Warp != 0)
      Earlier = InWarp::thread_rank() == 0 ? Warps : Combine(Warps, Earlier);
  }
  return Tile.thread_rank() == 0 ? Type() : Earlier;
}

} // namespace cooperative_groups
#endif
