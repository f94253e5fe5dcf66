// Reductions of a whole array, by a commutative operator, and of its runs of equal keys.
#pragma once

#include "../detail/by_key.cuh"
#include "../iterator/arg_index_input_iterator.cuh"
#include "../iterator/transform_input_iterator.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Type, class Input, class Operator>
__global__ void reduceChunks(Input Items, Type *Partials, Chunks Plan, Operator Combine) {
  Type Total = reduceRange<Type>(Items, Plan.begin(), Plan.end(), Combine);
  if (threadIdx.x == 0)
    Partials[blockIdx.x] = Total;
}

template <class Type, class Output, class Operator>
__global__ void reducePartials(const Type *Partials, int Count, Output Result, Operator Combine,
                               Type Initial) {
  Type Total = reduceRange<Type>(Partials, 0, CUB_MAX(Count, 1), Combine);
  if (threadIdx.x == 0)
    *Result = Count == 0 ? Initial : Type(Combine(Initial, Total));
}

// Stands before every real pair, and loses to each.
template <class Choose> struct ChooseValid {
  template <class Pair> __host__ __device__ Pair operator()(Pair Lhs, Pair Rhs) const {
    return Lhs.key < 0 ? Rhs : Choose()(Lhs, Rhs);
  }
};

// An output that puts a pair's value in one place, and its key in another.
template <class Output, class Place> struct SplitPair {
  Output Result;
  Place Index;
  __device__ SplitPair &operator*() { return *this; }
  template <class Type> __device__ void operator=(KeyValuePair<long long, Type> Pair) {
    *Result = Pair.value;
    *Index = Pair.key;
  }
};

} // namespace detail

struct DeviceReduce {
  template <class Input, class Output, class Operator, class Initial>
  static cudaError_t Reduce(void *Storage, size_t &Bytes, Input Items, Output Result,
                            long long Count, Operator Combine, Initial First,
                            cudaStream_t Stream = 0) {
    typedef detail::Accumulator<Operator, Initial, Input> Type;
    detail::Chunks Plan(Count, 8 * detail::DeviceThreads);
    detail::Workspace Space(Storage, Bytes);
    Type *Partials = Space.take<Type>(Plan.Count);
    if (!Space.isReady())
      return Space.status();
    if (Count > 0)
      detail::reduceChunks<<<Plan.Count, detail::DeviceThreads, 0, Stream>>>(Items, Partials, Plan,
                                                                             Combine);
    detail::reducePartials<Type><<<1, detail::DeviceThreads, 0, Stream>>>(
        Partials, Count > 0 ? Plan.Count : 0, Result, Combine, First);
    return cudaPeekAtLastError();
  }

  template <class Input, class Output, class Operator, class Function, class Initial>
  static cudaError_t TransformReduce(void *Storage, size_t &Bytes, Input Items, Output Result,
                                     long long Count, Operator Combine, Function Convert,
                                     Initial First, cudaStream_t Stream = 0) {
    typedef detail::ResultOf<Function, detail::ValueOf<Input>> Converted;
    TransformInputIterator<Converted, Function, Input> Source(Items, Convert);
    return Reduce(Storage, Bytes, Source, Result, Count, Combine, First, Stream);
  }

  template <class Keys, class RunKeys, class Input, class Output, class Counter, class Operator>
  static cudaError_t ReduceByKey(void *Storage, size_t &Bytes, Keys Key, RunKeys Firsts,
                                 Input Items, Output Results, Counter Runs, Operator Combine,
                                 long long Count, cudaStream_t Stream = 0) {
    return detail::reduceRuns<detail::Accumulator<Operator, detail::ValueOf<Input>, Input>>(
        detail::Workspace(Storage, Bytes), Key, Equality(), Firsts, Items, Results, Runs, Combine,
        Count, Stream);
  }

#define CU2CL_DEFINE(Name, Source, Operator, ...)                                                  \
  template <class Input, class Output>                                                             \
  static cudaError_t Name(void *Storage, size_t &Bytes, Input Items, Output Result,                \
                          long long Count, cudaStream_t Stream = 0) {                              \
    return Reduce(Storage, Bytes, Source, Result, Count, Operator(), __VA_ARGS__, Stream);         \
  }
#define CU2CL_LIMITS Traits<detail::ValueOf<Input>>
#define CU2CL_DEFINE_ARG(Name, Worst)                                                              \
  template <class Input, class Output, class Place,                                                \
            class = typename std::enable_if<!std::is_arithmetic<Place>::value>::type>              \
  static cudaError_t Name(void *Storage, size_t &Bytes, Input Items, Output Result, Place Index,   \
                          long long Count, cudaStream_t Stream = 0) {                              \
    typedef KeyValuePair<long long, detail::ValueOf<Input>> Pair;                                  \
    return Reduce(Storage, Bytes, ArgIndexInputIterator<Input, long long>(Items),                  \
                  detail::SplitPair<Output, Place>{Result, Index}, Count,                          \
                  detail::ChooseValid<cub::Name>(),                                                \
                  Pair(Count > 0 ? -1 : 1, CU2CL_LIMITS::Worst()), Stream);                        \
  }                                                                                                \
  CU2CL_DEFINE(Name,                                                                               \
               (ArgIndexInputIterator<Input, typename detail::ValueOf<Output>::Key,                \
                                      typename detail::ValueOf<Output>::Value>(Items)),            \
               detail::ChooseValid<cub::Name>,                                                     \
               detail::ValueOf<Output>(Count > 0 ? -1 : 1, CU2CL_LIMITS::Worst()))
  CU2CL_DEFINE(Sum, Items, cub::Sum, detail::ValueOf<Output>())
  CU2CL_DEFINE(Min, Items, cub::Min, CU2CL_LIMITS::Max())
  CU2CL_DEFINE(Max, Items, cub::Max, CU2CL_LIMITS::Lowest())
  CU2CL_DEFINE_ARG(ArgMin, Max)
  CU2CL_DEFINE_ARG(ArgMax, Lowest)
#undef CU2CL_DEFINE
#undef CU2CL_DEFINE_ARG
#undef CU2CL_LIMITS
};
#endif

} // namespace cub
