// Reductions over a warp, in the order of the lanes. The first lane gets the result.
#pragma once

#include "../detail/team.cuh"
#include "../thread/thread_reduce.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <int Lanes, class Type, class Operator>
__device__ Type reduceWarp(Type Value, Operator Combine) {
  constexpr bool IsWord = Lanes == 32 && cu2cl::IsWord<Type>::value;
  if constexpr (IsWord && std::is_same<Operator, Sum>::value) {
    return __reduce_add_sync(cu2cl::AllLanes, Value);
  } else if constexpr (IsWord && std::is_same<Operator, Min>::value) {
    return __reduce_min_sync(cu2cl::AllLanes, Value);
  } else if constexpr (IsWord && std::is_same<Operator, Max>::value) {
    return __reduce_max_sync(cu2cl::AllLanes, Value);
  } else {
    // What the first lane gets never depends on a lane past the end.
#pragma unroll
    for (int Offset = 1; Offset < Lanes; Offset *= 2)
      Value = Combine(Value, cu2cl::shuffleDown(WarpTeam<Lanes>::mask(), Value, Offset, Lanes));
    return Value;
  }
}

// Each lane gets the reduction of Count lanes, from its own on.
template <int Width, class Type, class Operator>
__device__ Type reduceLanes(unsigned Mask, Type Value, Operator Combine, int Count) {
#pragma unroll
  for (int Offset = 1; Offset < Width; Offset *= 2) {
    Type Later = cu2cl::shuffleDown(Mask, Value, Offset, Width);
    if (Offset < Count)
      Value = Combine(Value, Later);
  }
  return Value;
}

} // namespace detail

template <class Type, int Lanes = 32, int Architecture = 0> class WarpReduce {
  typedef detail::WarpTeam<Lanes> Team;

public:
  struct TempStorage {};
  __device__ WarpReduce(TempStorage &) {}

  template <class Operator> static __device__ Type Reduce(Type Value, Operator Combine) {
    if constexpr (PowerOfTwo<Lanes>::VALUE)
      return detail::reduceWarp<Lanes>(Value, Combine);
    else
      return Reduce(Value, Combine, Lanes);
  }
  template <class Operator> static __device__ Type Reduce(Type Value, Operator Combine, int Valid) {
    return detail::reduceLanes<Team::Width>(Team::mask(), Value, Combine,
                                            CUB_MIN(Valid, Lanes) - Team::rank());
  }
  template <int Count, class Operator>
  static __device__ Type Reduce(const Type (&Items)[Count], Operator Combine) {
    return Reduce(ThreadReduce(Items, Combine), Combine);
  }

#define CU2CL_DEFINE(Name)                                                                         \
  static __device__ Type Name(Type Value) { return Reduce(Value, cub::Name()); }                   \
  static __device__ Type Name(Type Value, int Valid) { return Reduce(Value, cub::Name(), Valid); } \
  template <int Count> static __device__ Type Name(const Type(&Items)[Count]) {                    \
    return Reduce(Items, cub::Name());                                                             \
  }
  CU2CL_DEFINE(Sum)
  CU2CL_DEFINE(Min)
  CU2CL_DEFINE(Max)
#undef CU2CL_DEFINE

  template <class Flag, class Operator>
  static __device__ Type HeadSegmentedReduce(Type Value, Flag IsHead, Operator Combine) {
    return reduceSegment(Value, __ballot_sync(Team::mask(), IsHead != 0) >> 1, Combine);
  }
  template <class Flag, class Operator>
  static __device__ Type TailSegmentedReduce(Type Value, Flag IsTail, Operator Combine) {
    return reduceSegment(Value, __ballot_sync(Team::mask(), IsTail != 0), Combine);
  }
  template <class Flag> static __device__ Type HeadSegmentedSum(Type Value, Flag IsHead) {
    return HeadSegmentedReduce(Value, IsHead, cub::Sum());
  }
  template <class Flag> static __device__ Type TailSegmentedSum(Type Value, Flag IsTail) {
    return TailSegmentedReduce(Value, IsTail, cub::Sum());
  }

private:
  template <class Operator>
  static __device__ Type reduceSegment(Type Value, unsigned Tails, Operator Combine) {
    int Count = __ffs(Tails >> LaneId() | 1u << (Lanes - 1 - Team::rank()));
    return detail::reduceLanes<Team::Width>(Team::mask(), Value, Combine, Count);
  }
};
#endif

} // namespace cub
