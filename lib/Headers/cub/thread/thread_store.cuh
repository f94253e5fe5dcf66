// Stores with a cache policy.
#pragma once

#include "thread_load.cuh"

namespace cub {

enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

#ifdef __CUDACC__
template <CacheStoreModifier Policy, class Iterator, class Type>
__device__ void ThreadStore(Iterator Destination, Type Value) {
  if constexpr (Policy == STORE_DEFAULT || Policy == STORE_WB ||
                !std::is_same<Iterator, Type *>::value) {
    *Destination = Value;
  } else {
    typedef volatile detail::UnitOf<Type> Unit;
    detail::Units<Type> Split = {Value};
    CU2CL_FOR_ITEMS (Part, int(sizeof(Type) / sizeof(Unit)))
      ((Unit *)Destination)[Part] = Split.Parts[Part];
  }
}
#endif

} // namespace cub
