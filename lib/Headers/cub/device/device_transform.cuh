// Stores a function of the items at each index of some arrays.
#pragma once

#include "../detail/for_each.cuh"

#ifdef __CUDACC__
#include "../../cuda/std/tuple"
#endif

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Function, class... Inputs> struct CallWithItems {
  Function Call;
  ::cuda::std::tuple<Inputs...> Items;

  __device__ CallWithItems(Function Call, Inputs... Each) : Call(Call), Items(Each...) {}
  __device__ auto operator()(long long Index) {
    return callAt(Index, std::index_sequence_for<Inputs...>());
  }
  template <size_t... Which>
  __device__ auto callAt(long long Index, std::index_sequence<Which...>) {
    return Call(::cuda::std::get<Which>(Items)[Index]...);
  }
};

template <class Tuple, class Output, class Function, size_t... Which>
cudaError_t transformTuple(Tuple Items, Output Results, long long Count, Function Call,
                           cudaStream_t Stream, std::index_sequence<Which...>) {
  return map<CallWithItems>(Count, Stream, Results, Call, ::cuda::std::get<Which>(Items)...);
}

} // namespace detail

struct DeviceTransform {
  template <class... Inputs, class Output, class Function>
  static cudaError_t Transform(::cuda::std::tuple<Inputs...> Items, Output Results, long long Count,
                               Function Call, cudaStream_t Stream = 0) {
    return detail::transformTuple(Items, Results, Count, Call, Stream,
                                  std::index_sequence_for<Inputs...>());
  }
  template <class Input, class Output, class Function>
  static cudaError_t Transform(Input Items, Output Results, long long Count, Function Call,
                               cudaStream_t Stream = 0) {
    return Transform(::cuda::std::make_tuple(Items), Results, Count, Call, Stream);
  }
  template <class... Arguments>
  static cudaError_t Transform(void *Storage, size_t &Bytes, Arguments... All) {
    detail::Workspace Space(Storage, Bytes);
    return Space.isReady() ? Transform(All...) : Space.status();
  }
  // The function always gets references to the items themselves.
  template <class... Arguments>
  static cudaError_t TransformStableArgumentAddresses(Arguments &&...All) {
    return Transform(All...);
  }
};
#endif

} // namespace cub
