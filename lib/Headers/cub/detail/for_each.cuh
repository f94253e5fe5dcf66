// Runs a job at each index. A job is an aggregate, which the kernel puts together from its own
// parameters: a pointer inside a struct parameter would need shared virtual memory.
#pragma once

#include "device.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

constexpr int EachItems = 2, MapItems = 4;

template <class Job, class... Fields>
__global__ void forEachIndex(long long Count, Fields... Field) {
  Job Work{Field...};
  long long Index = (long long)blockIdx.x * (EachItems * DeviceThreads) + threadIdx.x;
  for (int Item = 0; Item < EachItems && Index < Count; ++Item, Index += DeviceThreads)
    Work(Index);
}

template <template <class...> class Job, class... Fields>
cudaError_t forEach(long long Count, cudaStream_t Stream, Fields... Field) {
  if (Count > 0)
    forEachIndex<Job<Fields...>>
        <<<DivideAndRoundUp(Count, EachItems * DeviceThreads), DeviceThreads, 0, Stream>>>(
            Count, Field...);
  return cudaPeekAtLastError();
}

// The results may overwrite the inputs, so no compiler would move a load above a store.
template <class Job, class Output, class... Fields>
__global__ void mapIndices(long long Count, Output Results, Fields... Field) {
  Job Work{Field...};
  long long Index = (long long)blockIdx.x * (MapItems * DeviceThreads) + threadIdx.x;
  if (Index + (MapItems - 1) * DeviceThreads < Count) {
    auto First = Work(Index), Second = Work(Index + DeviceThreads),
         Third = Work(Index + 2 * DeviceThreads), Fourth = Work(Index + 3 * DeviceThreads);
    Results[Index] = First;
    Results[Index + DeviceThreads] = Second;
    Results[Index + 2 * DeviceThreads] = Third;
    Results[Index + 3 * DeviceThreads] = Fourth;
  } else {
    for (; Index < Count; Index += DeviceThreads)
      Results[Index] = Work(Index);
  }
}

// Stores what the job returns.
template <template <class...> class Job, class Output, class... Fields>
cudaError_t map(long long Count, cudaStream_t Stream, Output Results, Fields... Field) {
  if (Count > 0)
    mapIndices<Job<Fields...>>
        <<<DivideAndRoundUp(Count, MapItems * DeviceThreads), DeviceThreads, 0, Stream>>>(
            Count, Results, Field...);
  return cudaPeekAtLastError();
}

template <class Function> struct CallWithIndex {
  Function Call;
  __device__ void operator()(long long Index) { Call(Index); }
};

template <class Input> struct Read {
  Input Items;
  __device__ ValueOf<Input> operator()(long long Index) { return valueAt(Items, Index); }
};

template <class Output> struct Clear {
  Output Results;
  __device__ void operator()(long long Index) { Results[Index] = 0; }
};

} // namespace detail
#endif

} // namespace cub
