// Finds the runs of equal items in an array.
#pragma once

#include "device_select.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Input, class Output, class Counter> struct WriteRunStarts {
  WriteChosen<false, Input, Output, Counter> WriteItem;
  long long *Starts;
  __device__ void operator()(long long Index, long long Before, long long With) const {
    WriteItem(Index, Before, With);
    if (With != Before)
      Starts[Before] = Index;
    if (Index == WriteItem.Last)
      Starts[With] = Index + 1;
  }
};

template <class Lengths, class Counter>
__global__ void measureRuns(const long long *Starts, Lengths Results, Counter Runs) {
  for (long long Run = blockIdx.x * DeviceThreads + threadIdx.x; Run < *Runs;
       Run += gridDim.x * DeviceThreads)
    Results[Run] = Starts[Run + 1] - Starts[Run];
}

} // namespace detail

struct DeviceRunLengthEncode {
  template <class Input, class Output, class Lengths, class Counter>
  static cudaError_t Encode(void *Storage, size_t &Bytes, Input Items, Output Firsts,
                            Lengths RunLengths, Counter Runs, long long Count,
                            cudaStream_t Stream = 0) {
    detail::Workspace Space(Storage, Bytes);
    long long *Totals = Space.take<long long>(detail::MaxChunks);
    long long *Starts = Space.take<long long>(Count + 1);
    if (!Space.isReady())
      return Space.status();
    if (Count == 0)
      detail::chooseNone<<<1, 1, 0, Stream>>>(Runs);
    detail::WriteRunStarts<Input, Output, Counter> Write = {{Items, Firsts, Runs, Count - 1},
                                                            Starts};
    detail::scanArray(Totals, detail::ChosenIfNew<Input>{Items}, Count, Sum(), 0ll, true, Write,
                      Stream);
    detail::measureRuns<<<detail::Chunks(Count).Count, detail::DeviceThreads, 0, Stream>>>(
        Starts, RunLengths, Runs);
    return cudaPeekAtLastError();
  }
};
#endif

} // namespace cub
