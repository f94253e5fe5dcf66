// Calls a function with each index, or with each item of an array.
#pragma once

#include "../detail/for_each.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Offset, class Function> struct CallWithOffset {
  Offset Count;
  Function Call;
  __device__ void operator()(long long Index) { Call((Offset)Index); }
};

template <class Input, class Function> struct CallWithItem {
  Input Items;
  Function Call;
  __device__ void operator()(long long Index) { Call(Items[Index]); }
};

} // namespace detail

struct DeviceFor {
  template <class Offset, class Function>
  static cudaError_t Bulk(Offset Count, Function Call, cudaStream_t Stream = 0) {
    return detail::forEach<detail::CallWithOffset>(Count, Stream, Count, Call);
  }

#define CU2CL_DEFINE(Name)                                                                         \
  template <class Input, class Function>                                                           \
  static cudaError_t Name##N(Input Items, long long Count, Function Call,                          \
                             cudaStream_t Stream = 0) {                                            \
    return detail::forEach<detail::CallWithItem>(Count, Stream, Items, Call);                      \
  }                                                                                                \
  template <class Input, class Function>                                                           \
  static cudaError_t Name(Input Begin, Input End, Function Call, cudaStream_t Stream = 0) {        \
    return Name##N(Begin, End - Begin, Call, Stream);                                              \
  }
  CU2CL_DEFINE(ForEach)
  CU2CL_DEFINE(ForEachCopy)
#undef CU2CL_DEFINE

  // Each also has a form that takes temporary storage, and uses none.
#define CU2CL_DEFINE(Name)                                                                         \
  template <class... Arguments>                                                                    \
  static cudaError_t Name(void *Storage, size_t &Bytes, Arguments... All) {                        \
    detail::Workspace Space(Storage, Bytes);                                                       \
    return Space.isReady() ? Name(All...) : Space.status();                                        \
  }
  CU2CL_DEFINE(Bulk)
  CU2CL_DEFINE(ForEach)
  CU2CL_DEFINE(ForEachN)
  CU2CL_DEFINE(ForEachCopy)
  CU2CL_DEFINE(ForEachCopyN)
#undef CU2CL_DEFINE
};
#endif

} // namespace cub
