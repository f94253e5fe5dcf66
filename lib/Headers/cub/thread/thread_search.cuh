// Binary search by one thread.
#pragma once

#include "../util_type.cuh"

namespace cub {

#ifdef __CUDACC__
#define CU2CL_DEFINE(Name, IsBefore)                                                               \
  template <class Iterator, class Offset, class Type>                                              \
  __device__ Offset Name(Iterator Sorted, Offset Count, Type Value) {                              \
    Offset First = 0;                                                                              \
    while (First < Count) {                                                                        \
      Offset Middle = First + (Count - First) / 2;                                                 \
      if (IsBefore)                                                                                \
        First = Middle + 1;                                                                        \
      else                                                                                         \
        Count = Middle;                                                                            \
    }                                                                                              \
    return First;                                                                                  \
  }
CU2CL_DEFINE(LowerBound, Sorted[Middle] < Value)
CU2CL_DEFINE(UpperBound, !(Value < Sorted[Middle]))
#undef CU2CL_DEFINE
#endif

} // namespace cub
