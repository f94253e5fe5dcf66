// The difference between each item of an array and a neighbour. The item without one is kept.
#pragma once

#include "../detail/for_each.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Input, class Output, class Operator, class Offset, class Direction>
struct SubtractNeighbour {
  Input Items;
  Output Results;
  Operator Subtract;
  Offset Count;
  Direction Step;
  __device__ void operator()(long long Index) {
    ValueOf<Input> Value = valueAt(Items, Index);
    if (Index + Step < 0 || Index + Step == Count) {
      Results[Index] = Value;
    } else {
      ValueOf<Input> Neighbour = valueAt(Items, Index + Step);
      Results[Index] = Subtract(Value, Neighbour);
    }
  }
};

// The results may overwrite the items.
template <class Input, class Output, class Operator>
cudaError_t subtractFromCopy(Workspace Space, Input Items, Output Results, Operator Subtract,
                             long long Count, int Step, cudaStream_t Stream) {
  auto *Copy = Space.take<ValueOf<Input>>(Count);
  if (!Space.isReady())
    return Space.status();
  map<Read>(Count, Stream, Copy, Items);
  return forEach<SubtractNeighbour>(Count, Stream, Copy, Results, Subtract, Count, Step);
}

} // namespace detail

struct DeviceAdjacentDifference {
#define CU2CL_OPTIONS long long Count, Operator Subtract = {}, cudaStream_t Stream = 0
#define CU2CL_DEFINE(Name, Step)                                                                   \
  template <class Input, class Output, class Operator = Difference>                                \
  static cudaError_t Name##Copy(void *Storage, size_t &Bytes, Input Items, Output Results,         \
                                CU2CL_OPTIONS) {                                                   \
    detail::Workspace Space(Storage, Bytes);                                                       \
    if (!Space.isReady())                                                                          \
      return Space.status();                                                                       \
    return detail::forEach<detail::SubtractNeighbour>(Count, Stream, Items, Results, Subtract,     \
                                                      Count, Step);                                \
  }                                                                                                \
  template <class Data, class Operator = Difference>                                               \
  static cudaError_t Name(void *Storage, size_t &Bytes, Data Items, CU2CL_OPTIONS) {               \
    return detail::subtractFromCopy(detail::Workspace(Storage, Bytes), Items, Items, Subtract,     \
                                    Count, Step, Stream);                                          \
  }
  CU2CL_DEFINE(SubtractLeft, -1)
  CU2CL_DEFINE(SubtractRight, 1)
#undef CU2CL_DEFINE
#undef CU2CL_OPTIONS
};
#endif

} // namespace cub
