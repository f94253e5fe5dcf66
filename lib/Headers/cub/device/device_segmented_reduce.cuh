// Reductions of many ranges of one array, by a commutative operator.
#pragma once

#include "device_reduce.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Type, class Input, class Output, class Begins, class Ends, class Operator>
__global__ void reduceSegments(Input Items, Output Results, Begins Begin, Ends End,
                               Operator Combine, Type Total) {
  long long First = Begin[blockIdx.x], Last = End[blockIdx.x];
  if (First < Last)
    Total = Combine(Total, reduceRange<Type>(Items, First, Last, Combine));
  if (threadIdx.x == 0)
    Results[blockIdx.x] = Total;
}

// Each result's key counts from its segment's start. That of an empty segment is 1.
template <class Choose, class Input, class Output, class Begins, class Ends, class Pair>
__global__ void findInSegments(Input Items, Output Results, Begins Begin, Ends End, Pair Best) {
  long long First = Begin[blockIdx.x], Last = End[blockIdx.x];
  ArgIndexInputIterator<Input, typename Pair::Key, typename Pair::Value> Indexed(Items + First);
  if (First < Last)
    Best = reduceRange<Pair>(Indexed, 0, Last - First, Choose());
  if (threadIdx.x == 0)
    Results[blockIdx.x] = Best;
}

} // namespace detail

struct DeviceSegmentedReduce {
  template <class Input, class Output, class Begins, class Ends, class Operator, class Initial>
  static cudaError_t Reduce(void *Storage, size_t &Bytes, Input Items, Output Results, int Segments,
                            Begins Begin, Ends End, Operator Combine, Initial First,
                            cudaStream_t Stream = 0) {
    detail::Workspace Space(Storage, Bytes);
    if (!Space.isReady())
      return Space.status();
    if (Segments > 0)
      detail::reduceSegments<detail::Accumulator<Operator, Initial, Input>>
          <<<Segments, detail::DeviceThreads, 0, Stream>>>(Items, Results, Begin, End, Combine,
                                                           First);
    return cudaPeekAtLastError();
  }

#define CU2CL_DEFINE(Name, Initial)                                                                \
  template <class Input, class Output, class Begins, class Ends>                                   \
  static cudaError_t Name(void *Storage, size_t &Bytes, Input Items, Output Results, int Segments, \
                          Begins Begin, Ends End, cudaStream_t Stream = 0) {                       \
    return Reduce(Storage, Bytes, Items, Results, Segments, Begin, End, cub::Name(), Initial,      \
                  Stream);                                                                         \
  }
  CU2CL_DEFINE(Sum, detail::ValueOf<Output>())
  CU2CL_DEFINE(Min, Traits<detail::ValueOf<Input>>::Max())
  CU2CL_DEFINE(Max, Traits<detail::ValueOf<Input>>::Lowest())
#undef CU2CL_DEFINE

#define CU2CL_DEFINE(Name, Worst)                                                                  \
  template <class Input, class Output, class Begins, class Ends>                                   \
  static cudaError_t Name(void *Storage, size_t &Bytes, Input Items, Output Results, int Segments, \
                          Begins Begin, Ends End, cudaStream_t Stream = 0) {                       \
    detail::Workspace Space(Storage, Bytes);                                                       \
    if (!Space.isReady())                                                                          \
      return Space.status();                                                                       \
    detail::ValueOf<Output> None(1, Traits<detail::ValueOf<Input>>::Worst());                      \
    if (Segments > 0)                                                                              \
      detail::findInSegments<cub::Name>                                                            \
          <<<Segments, detail::DeviceThreads, 0, Stream>>>(Items, Results, Begin, End, None);      \
    return cudaPeekAtLastError();                                                                  \
  }
  CU2CL_DEFINE(ArgMin, Max)
  CU2CL_DEFINE(ArgMax, Lowest)
#undef CU2CL_DEFINE
};
#endif

} // namespace cub
