// Finds the runs of equal items in an array.
#pragma once

#include "../detail/by_key.cuh"
#include "../iterator/constant_input_iterator.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Sums the lengths of the runs of at least two items. Other items count for nothing.
template <class Input, class Offsets, class Lengths, class Counter> struct LongRunScan {
  typedef RunTotal<int, long long> Local;
  typedef RunTotal<long long, long long> Total;
  typedef NullType Kept;
  static constexpr bool HasInitial = true;
  StartsRun<Input, Equality> IsStart;
  long long Count;
  Offsets Offset;
  Lengths Length;
  Counter Runs;
  CombineRuns<Sum> Combine;

  __device__ Total start(Total) { return {0, 0}; }
  __device__ Local load(long long Index) {
    bool Starts = IsStart(Index), Ends = Index + 1 == Count || IsStart(Index + 1);
    return {Starts && !Ends, !(Starts && Ends)};
  }
  __device__ Kept keep(long long) { return {}; }
  __device__ void store(long long Index, Kept, Total Before, Total With, bool IsLast) {
    if (With.Starts != Before.Starts) {
      Offset[Before.Starts] = Index;
      if (Before.Starts != 0)
        Length[Before.Starts - 1] = Before.Value;
    }
    if (IsLast && With.Starts != 0)
      Length[With.Starts - 1] = With.Value;
    if (IsLast)
      *Runs = With.Starts;
  }
};

} // namespace detail

struct DeviceRunLengthEncode {
  template <class Input, class Output, class Lengths, class Counter>
  static cudaError_t Encode(void *Storage, size_t &Bytes, Input Items, Output Firsts,
                            Lengths RunLengths, Counter Runs, long long Count,
                            cudaStream_t Stream = 0) {
    return detail::reduceRuns<long long>(detail::Workspace(Storage, Bytes), Items, Equality(),
                                         Firsts, ConstantInputIterator<int>(1), RunLengths, Runs,
                                         Sum(), Count, Stream);
  }

  template <class Input, class Offsets, class Lengths, class Counter>
  static cudaError_t NonTrivialRuns(void *Storage, size_t &Bytes, Input Items, Offsets RunOffsets,
                                    Lengths RunLengths, Counter Runs, long long Count,
                                    cudaStream_t Stream = 0) {
    detail::Workspace Space(Storage, Bytes);
    detail::Scanner<detail::LongRunScan<Input, Offsets, Lengths, Counter>> Scan(Space, Count);
    if (!Space.isReady())
      return Space.status();
    if (Count == 0)
      return detail::forEach<detail::Clear>(1, Stream, Runs);
    return Scan.run(Stream, Items, Equality(), Count, RunOffsets, RunLengths, Runs, Sum());
  }
};
#endif

} // namespace cub
