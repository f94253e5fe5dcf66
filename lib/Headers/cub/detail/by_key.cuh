// Scans and reductions that start again wherever the key changes.
#pragma once

#include "selection.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Of some items: how many runs start among them, and the total of their part of the last run.
template <class Counter, class Type> struct RunTotal {
  Counter Starts;
  Type Value;

  __device__ operator RunTotal<long long, Type>() const { return {Starts, Value}; }
};

template <class Operator> struct CombineRuns {
  Operator Combine;
  template <class Counter, class Type>
  __device__ RunTotal<Counter, Type> operator()(RunTotal<Counter, Type> Lhs,
                                                RunTotal<Counter, Type> Rhs) {
    return {Lhs.Starts + Rhs.Starts,
            Rhs.Starts != 0 ? Rhs.Value : Type(Combine(Lhs.Value, Rhs.Value))};
  }
};

template <class Type, class Keys, class Test, class RunKeys, class Input, class Output,
          class Counter, class Operator>
struct RunReduction {
  typedef RunTotal<int, Type> Local;
  typedef RunTotal<long long, Type> Total;
  typedef NullType Kept;
  static constexpr bool HasInitial = false;
  StartsRun<Keys, Test> IsStart;
  RunKeys Firsts;
  Input Items;
  Output Results;
  Counter Runs;
  CombineRuns<Operator> Combine;

  __device__ Total start(Total Unused) { return Unused; }
  __device__ Local load(long long Index) { return {IsStart(Index), Type(valueAt(Items, Index))}; }
  __device__ Kept keep(long long) { return {}; }
  __device__ void store(long long Index, Kept, Total Before, Total With, bool IsLast) {
    if (Index == 0 || With.Starts != Before.Starts)
      Firsts[With.Starts - 1] = valueAt(IsStart.Items, Index);
    if (With.Starts != Before.Starts)
      Results[Before.Starts - 1] = Before.Value;
    if (IsLast) {
      Results[With.Starts - 1] = With.Value;
      *Runs = With.Starts;
    }
  }
};

template <class Type, class Keys, class Test, class RunKeys, class Input, class Output,
          class Counter, class Operator>
cudaError_t reduceRuns(Workspace Space, Keys Key, Test IsEqual, RunKeys Firsts, Input Items,
                       Output Results, Counter Runs, Operator Combine, long long Count,
                       cudaStream_t Stream) {
  Scanner<RunReduction<Type, Keys, Test, RunKeys, Input, Output, Counter, Operator>> Scan(Space,
                                                                                          Count);
  if (!Space.isReady())
    return Space.status();
  if (Count == 0)
    return forEach<Clear>(1, Stream, Runs);
  return Scan.run(Stream, Key, IsEqual, Firsts, Items, Results, Runs, Combine);
}

// With an Initial of NullType the scan is inclusive, and otherwise exclusive.
template <class Type, class Input, class Output, class Operator, class Initial> struct RunScan {
  typedef RunTotal<int, Type> Local;
  typedef RunTotal<long long, Type> Total;
  typedef NullType Kept;
  static constexpr bool HasInitial = false;
  const bool *IsStart;
  Input Items;
  Output Results;
  CombineRuns<Operator> Combine;
  Initial First;

  __device__ Total start(Total Unused) { return Unused; }
  __device__ Local load(long long Index) {
    Local Item = {IsStart[Index], Type(valueAt(Items, Index))};
    if constexpr (!IsNull<Initial>::value)
      Item.Value = Item.Starts ? Type(Combine.Combine(First, Item.Value)) : Item.Value;
    return Item;
  }
  __device__ Kept keep(long long) { return {}; }
  __device__ void store(long long Index, Kept, Total Before, Total With, bool) {
    if constexpr (IsNull<Initial>::value)
      Results[Index] = With.Value;
    else
      Results[Index] = Index == 0 || With.Starts != Before.Starts ? Type(First) : Before.Value;
  }
};

template <class Type, class Keys, class Test, class Input, class Output, class Operator,
          class Initial>
cudaError_t scanRuns(Workspace Space, Keys Key, Test IsEqual, Input Items, Output Results,
                     Operator Combine, Initial First, long long Count, cudaStream_t Stream) {
  // The results may overwrite the keys, which a later tile would still compare.
  bool *IsStart = Space.take<bool>(Count);
  Scanner<RunScan<Type, Input, Output, Operator, Initial>> Scan(Space, Count);
  if (!Space.isReady())
    return Space.status();
  map<StartsRun>(Count, Stream, IsStart, Key, IsEqual);
  return Scan.run(Stream, IsStart, Items, Results, Combine, First);
}

} // namespace detail
#endif

} // namespace cub
