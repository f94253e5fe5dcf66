// Loads with a cache policy.
#pragma once

#include "../util_ptx.cuh"

namespace cub {

enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};

#ifdef __CUDACC__
namespace detail {
// The widest integer that the type consists of.
template <class Type> using UnitOf = BitsOfSize<alignof(Type)>;

template <class Type> union Units {
  Type Whole;
  UnitOf<Type> Parts[sizeof(Type) / sizeof(UnitOf<Type>)];
};
} // namespace detail

// The policies that bypass a cache are volatile, since programs poll with them.
template <CacheLoadModifier Policy, class Iterator>
__device__ detail::ValueOf<Iterator> ThreadLoad(Iterator Source) {
  typedef detail::ValueOf<Iterator> Type;
  if constexpr (Policy == LOAD_DEFAULT || Policy == LOAD_CA || Policy == LOAD_LDG ||
                !std::is_pointer<Iterator>::value) {
    return *Source;
  } else {
    typedef const volatile detail::UnitOf<Type> Unit;
    detail::Units<Type> Split = {};
    CU2CL_FOR_ITEMS (Part, int(sizeof(Type) / sizeof(Unit)))
      Split.Parts[Part] = ((Unit *)Source)[Part];
    return Split.Whole;
  }
}
#endif

} // namespace cub
