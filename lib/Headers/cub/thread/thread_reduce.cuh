// The reduction of one thread's items.
#pragma once

#include "../util_ptx.cuh"
#include "thread_operators.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Type, int Count, class Operator>
__device__
    typename std::remove_cv<Type>::type ThreadReduce(Type (&Items)[Count], Operator Combine) {
  typename std::remove_cv<Type>::type Total = Items[0];
  CU2CL_FOR_ITEMS (Item, Count - 1)
    Total = Combine(Total, Items[Item + 1]);
  return Total;
}

template <class Type, int Count, class Operator, class Result>
__device__ Result ThreadReduce(Type (&Items)[Count], Operator Combine, Result Total) {
  CU2CL_FOR_ITEMS (Item, Count)
    Total = Combine(Total, Items[Item]);
  return Total;
}

namespace internal {
using cub::ThreadReduce;
} // namespace internal
#endif

} // namespace cub
