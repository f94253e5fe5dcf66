// Counts the chosen items of an array, and tells a writer the place of each among them.
#pragma once

#include "device_scan.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Input, class Test> struct Passes {
  Input Items;
  Test IsWanted;
  __device__ bool operator()(long long Index) {
    ValueOf<Input> Value = valueAt(Items, Index);
    return (bool)IsWanted(Value);
  }
};

template <class Input, class Test> struct StartsRun {
  Input Items;
  Test IsEqual;
  __device__ bool operator()(long long Index) {
    ValueOf<Input> Before = valueAt(Items, CUB_MAX(Index - 1, 0ll)), Value = valueAt(Items, Index);
    return Index == 0 || !IsEqual(Before, Value);
  }
};

// A writer has an iterator Items. It gets each index, the item there, how many chosen items precede
// it, and whether it is chosen.
template <class Input, class Output> struct CopyChosen {
  Input Items;
  Output Results;
  __device__ void operator()(long long, ValueOf<Input> Value, long long Place, bool IsChosen) {
    if (IsChosen)
      Results[Place] = Value;
  }
};

template <class Keys, class ChosenKeys, class Input, class Output> struct CopyChosenPairs {
  Keys Items;
  ChosenKeys Results;
  Input Values;
  Output ResultValues;
  __device__ void operator()(long long Index, ValueOf<Keys> Key, long long Place, bool IsChosen) {
    if (IsChosen) {
      Results[Place] = Key;
      ResultValues[Place] = valueAt(Values, Index);
    }
  }
};

template <class Chooser, class Writer, class Counter> struct SelectionScan {
  typedef int Local;
  typedef long long Total;
  typedef ValueOf<decltype(Writer::Items)> Kept;
  static constexpr bool HasInitial = true;
  Counter Chosen;
  Sum Combine;
  Chooser IsChosen;
  Writer Write;

  __device__ Total start(Total) { return 0; }
  __device__ Local load(long long Index) { return IsChosen(Index); }
  __device__ Kept keep(long long Index) { return valueAt(Write.Items, Index); }
  __device__ void store(long long Index, Kept Value, Total Before, Total With, bool IsLast) {
    Write(Index, Value, Before, With != Before);
    if (IsLast)
      *Chosen = With;
  }
};

template <class Chooser, class Writer, class Counter> class Selector {
public:
  Selector(Workspace &Space, long long Count) : Scan(Space, Count), IsEmpty(Count == 0) {}

  // Takes the fields of the chooser, and then those of the writer.
  template <class... Fields>
  cudaError_t run(cudaStream_t Stream, Counter Chosen, Fields... Field) const {
    return IsEmpty ? forEach<Clear>(1, Stream, Chosen) : Scan.run(Stream, Chosen, Sum(), Field...);
  }

private:
  Scanner<SelectionScan<Chooser, Writer, Counter>> Scan;
  bool IsEmpty;
};

template <class Chooser, class Writer, class Counter, class... Fields>
cudaError_t select(Workspace Space, long long Count, cudaStream_t Stream, Counter Chosen,
                   Fields... Field) {
  Selector<Chooser, Writer, Counter> Select(Space, Count);
  return Space.isReady() ? Select.run(Stream, Chosen, Field...) : Space.status();
}

} // namespace detail
#endif

} // namespace cub
