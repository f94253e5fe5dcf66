// Copies an array's chosen items to the front of another, and the rest to its back in reverse; or
// parts the array among three others.
#pragma once

#include "../detail/selection.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Input, class Output> struct CopyToEnds {
  Input Items;
  Output Results;
  long long Last;
  __device__ void operator()(long long Index, ValueOf<Input> Value, long long Place,
                             bool IsChosen) {
    Results[IsChosen ? Place : Last - (Index - Place)] = Value;
  }
};

template <class Input, class Output, class OtherOutput> struct CopyToEither {
  Input Items;
  Output Results;
  OtherOutput Others;
  __device__ void operator()(long long Index, ValueOf<Input> Value, long long Place,
                             bool IsChosen) {
    if (IsChosen)
      Results[Place] = Value;
    else
      Others[Index - Place] = Value;
  }
};

struct TwoCounts {
  long long First, Second;
  __device__ TwoCounts operator+(TwoCounts Other) const {
    return {First + Other.First, Second + Other.Second};
  }
};

template <class Input, class Firsts, class Seconds, class Others, class Counter, class FirstTest,
          class SecondTest>
struct ThreeWayScan {
  typedef TwoCounts Local, Total;
  typedef ValueOf<Input> Kept;
  static constexpr bool HasInitial = true;
  Input Items;
  Firsts First;
  Seconds Second;
  Others Other;
  Counter Chosen;
  FirstTest IsFirst;
  SecondTest IsSecond;
  Sum Combine;

  __device__ Total start(Total) { return {0, 0}; }
  __device__ Local load(long long Index) {
    ValueOf<Input> Value = valueAt(Items, Index);
    return IsFirst(Value) ? Local{1, 0} : Local{0, (bool)IsSecond(Value)};
  }
  __device__ Kept keep(long long Index) { return valueAt(Items, Index); }
  __device__ void store(long long Index, Kept Value, Total Before, Total With, bool IsLast) {
    if (With.First != Before.First)
      First[Before.First] = Value;
    else if (With.Second != Before.Second)
      Second[Before.Second] = Value;
    else
      Other[Index - Before.First - Before.Second] = Value;
    if (IsLast) {
      Chosen[0] = With.First;
      Chosen[1] = With.Second;
    }
  }
};

} // namespace detail

struct DevicePartition {
  template <class Input, class Flags, class Output, class Counter>
  static cudaError_t Flagged(void *Storage, size_t &Bytes, Input Items, Flags Flag, Output Results,
                             Counter Chosen, long long Count, cudaStream_t Stream = 0) {
    return detail::select<detail::Passes<Flags, CastOp<bool>>, detail::CopyToEnds<Input, Output>>(
        detail::Workspace(Storage, Bytes), Count, Stream, Chosen, Flag, CastOp<bool>(), Items,
        Results, Count - 1);
  }
  template <class Input, class Output, class Counter, class Test>
  static cudaError_t If(void *Storage, size_t &Bytes, Input Items, Output Results, Counter Chosen,
                        long long Count, Test IsWanted, cudaStream_t Stream = 0) {
    return detail::select<detail::Passes<Input, Test>, detail::CopyToEnds<Input, Output>>(
        detail::Workspace(Storage, Bytes), Count, Stream, Chosen, Items, IsWanted, Items, Results,
        Count - 1);
  }

  template <class Input, class Firsts, class Seconds, class Others, class Counter, class FirstTest,
            class SecondTest>
  static cudaError_t If(void *Storage, size_t &Bytes, Input Items, Firsts First, Seconds Second,
                        Others Other, Counter Chosen, long long Count, FirstTest IsFirst,
                        SecondTest IsSecond, cudaStream_t Stream = 0) {
    detail::Workspace Space(Storage, Bytes);
    detail::Scanner<
        detail::ThreeWayScan<Input, Firsts, Seconds, Others, Counter, FirstTest, SecondTest>>
        Scan(Space, Count);
    if (!Space.isReady())
      return Space.status();
    if (Count == 0)
      return detail::forEach<detail::Clear>(2, Stream, Chosen);
    return Scan.run(Stream, Items, First, Second, Other, Chosen, IsFirst, IsSecond, Sum());
  }
};
#endif

} // namespace cub
