// Copies the chosen items of an array, in order, to another array or to its own front.
#pragma once

#include "../detail/selection.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Input, class Output, class Counted, class Counter> struct CopyCounted {
  Input Items;
  Output Results;
  Counted Count;
  Counter Chosen;
  __device__ void operator()(long long Index) {
    if (Index < *Count)
      Results[Index] = Items[Index];
    if (Index == 0)
      *Chosen = *Count;
  }
};

} // namespace detail

struct DeviceSelect {
  template <class Input, class Flags, class Output, class Counter, class Test>
  static cudaError_t FlaggedIf(void *Storage, size_t &Bytes, Input Items, Flags Flag,
                               Output Results, Counter Chosen, long long Count, Test IsWanted,
                               cudaStream_t Stream = 0) {
    return detail::select<detail::Passes<Flags, Test>, detail::CopyChosen<Input, Output>>(
        detail::Workspace(Storage, Bytes), Count, Stream, Chosen, Flag, IsWanted, Items, Results);
  }
  template <class Input, class Flags, class Output, class Counter>
  static cudaError_t Flagged(void *Storage, size_t &Bytes, Input Items, Flags Flag, Output Results,
                             Counter Chosen, long long Count, cudaStream_t Stream = 0) {
    return FlaggedIf(Storage, Bytes, Items, Flag, Results, Chosen, Count, CastOp<bool>(), Stream);
  }
  template <class Input, class Output, class Counter, class Test>
  static cudaError_t If(void *Storage, size_t &Bytes, Input Items, Output Results, Counter Chosen,
                        long long Count, Test IsWanted, cudaStream_t Stream = 0) {
    return FlaggedIf(Storage, Bytes, Items, Items, Results, Chosen, Count, IsWanted, Stream);
  }

  // A tile may be read after later ones have written, so these go through a copy.
  template <class Data, class Flags, class Counter, class Test>
  static cudaError_t FlaggedIf(void *Storage, size_t &Bytes, Data Items, Flags Flag, Counter Chosen,
                               long long Count, Test IsWanted, cudaStream_t Stream = 0) {
    typedef detail::ValueOf<Data> Type;
    detail::Workspace Space(Storage, Bytes);
    Type *Copy = Space.take<Type>(Count);
    long long *Copied = Space.take<long long>(1);
    detail::Selector<detail::Passes<Flags, Test>, detail::CopyChosen<Data, Type *>, long long *>
        Select(Space, Count);
    if (!Space.isReady())
      return Space.status();
    Select.run(Stream, Copied, Flag, IsWanted, Items, Copy);
    return detail::forEach<detail::CopyCounted>(CUB_MAX(Count, 1ll), Stream, Copy, Items, Copied,
                                                Chosen);
  }
  template <class Data, class Flags, class Counter>
  static cudaError_t Flagged(void *Storage, size_t &Bytes, Data Items, Flags Flag, Counter Chosen,
                             long long Count, cudaStream_t Stream = 0) {
    return FlaggedIf(Storage, Bytes, Items, Flag, Chosen, Count, CastOp<bool>(), Stream);
  }
  template <class Data, class Counter, class Test>
  static cudaError_t If(void *Storage, size_t &Bytes, Data Items, Counter Chosen, long long Count,
                        Test IsWanted, cudaStream_t Stream = 0) {
    return FlaggedIf(Storage, Bytes, Items, Items, Chosen, Count, IsWanted, Stream);
  }

  template <class Input, class Output, class Counter>
  static cudaError_t Unique(void *Storage, size_t &Bytes, Input Items, Output Results,
                            Counter Chosen, long long Count, cudaStream_t Stream = 0) {
    return detail::select<detail::StartsRun<Input, Equality>, detail::CopyChosen<Input, Output>>(
        detail::Workspace(Storage, Bytes), Count, Stream, Chosen, Items, Equality(), Items,
        Results);
  }

  template <class Keys, class Input, class RunKeys, class Output, class Counter, class Test,
            class = typename std::enable_if<std::is_class<Test>::value>::type>
  static cudaError_t UniqueByKey(void *Storage, size_t &Bytes, Keys Key, Input Items,
                                 RunKeys Firsts, Output Results, Counter Chosen, long long Count,
                                 Test IsEqual, cudaStream_t Stream = 0) {
    typedef detail::CopyChosenPairs<Keys, RunKeys, Input, Output> Writer;
    return detail::select<detail::StartsRun<Keys, Test>, Writer>(
        detail::Workspace(Storage, Bytes), Count, Stream, Chosen, Key, IsEqual, Key, Firsts, Items,
        Results);
  }
  template <class Keys, class Input, class RunKeys, class Output, class Counter>
  static cudaError_t UniqueByKey(void *Storage, size_t &Bytes, Keys Key, Input Items,
                                 RunKeys Firsts, Output Results, Counter Chosen, long long Count,
                                 cudaStream_t Stream = 0) {
    return UniqueByKey(Storage, Bytes, Key, Items, Firsts, Results, Chosen, Count, Equality(),
                       Stream);
  }
};
#endif

} // namespace cub
