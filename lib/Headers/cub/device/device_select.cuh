// Copies the chosen items of an array, in order, to another array.
#pragma once

#include "../detail/device_scan.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Each of these is 1 at the index of a chosen item, and else 0.
template <class Flags> struct ChosenByFlag {
  Flags Flag;
  __device__ long long operator[](long long Index) const { return Flag[Index] ? 1 : 0; }
};
template <class Input, class Test> struct ChosenByTest {
  Input Items;
  Test IsWanted;
  __device__ long long operator[](long long Index) { return IsWanted(Items[Index]) ? 1 : 0; }
};
template <class Input> struct ChosenIfNew {
  Input Items;
  __device__ long long operator[](long long Index) const {
    return Index == 0 || !(Items[Index - 1] == Items[Index]);
  }
};

// A partition puts the other items at the end, in reverse.
template <bool KeepsOthers, class Input, class Output, class Counter> struct WriteChosen {
  Input Items;
  Output Results;
  Counter Chosen;
  long long Last;
  __device__ void operator()(long long Index, long long Before, long long With) const {
    if (With != Before)
      Results[Before] = Items[Index];
    else if (KeepsOthers)
      Results[Last - (Index - Before)] = Items[Index];
    if (Index == Last)
      *Chosen = With;
  }
};

template <class Counter> __global__ void chooseNone(Counter Chosen) { *Chosen = 0; }

template <bool KeepsOthers> struct Selection {
  template <class Input, class Flags, class Output, class Counter>
  static cudaError_t Flagged(void *Storage, size_t &Bytes, Input Items, Flags Flag, Output Results,
                             Counter Chosen, long long Count, cudaStream_t Stream = 0) {
    return select(Storage, Bytes, Items, ChosenByFlag<Flags>{Flag}, Results, Chosen, Count, Stream);
  }
  template <class Input, class Output, class Counter, class Test>
  static cudaError_t If(void *Storage, size_t &Bytes, Input Items, Output Results, Counter Chosen,
                        long long Count, Test IsWanted, cudaStream_t Stream = 0) {
    return select(Storage, Bytes, Items, ChosenByTest<Input, Test>{Items, IsWanted}, Results,
                  Chosen, Count, Stream);
  }

protected:
  template <class Input, class Choice, class Output, class Counter>
  static cudaError_t select(void *Storage, size_t &Bytes, Input Items, Choice IsChosen,
                            Output Results, Counter Chosen, long long Count, cudaStream_t Stream) {
    if (Storage && Count == 0)
      chooseNone<<<1, 1, 0, Stream>>>(Chosen);
    WriteChosen<KeepsOthers, Input, Output, Counter> Write = {Items, Results, Chosen, Count - 1};
    return scanArray(Workspace(Storage, Bytes), IsChosen, Count, Sum(), 0ll, true, Write, Stream);
  }
};

} // namespace detail

struct DeviceSelect : detail::Selection<false> {
  template <class Input, class Output, class Counter>
  static cudaError_t Unique(void *Storage, size_t &Bytes, Input Items, Output Results,
                            Counter Chosen, long long Count, cudaStream_t Stream = 0) {
    return select(Storage, Bytes, Items, detail::ChosenIfNew<Input>{Items}, Results, Chosen, Count,
                  Stream);
  }
};
#endif

} // namespace cub
