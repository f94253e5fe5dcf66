// In later releases a tuple is cuda::std's. This gives Thrust's own the same ways to be taken
// apart.
#pragma once

#include_next <thrust/tuple.h>

#include "../cuda/std/tuple"

THRUST_NAMESPACE_BEGIN

namespace detail {
template <class... Types> class tuple_of_iterator_references;
} // namespace detail

#if __cplusplus >= 201703L
template <class... Types> __host__ __device__ tuple(Types...) -> tuple<Types...>;
#endif

THRUST_NAMESPACE_END

#define CU2CL_DEFINE(Name)                                                                         \
  template <class... Types>                                                                        \
  struct tuple_size<THRUST_NS_QUALIFIER::Name<Types...>>                                           \
      : integral_constant<size_t, THRUST_NS_QUALIFIER::tuple_size<                                 \
                                      THRUST_NS_QUALIFIER::tuple<Types...>>::value> {};            \
  template <size_t Index, class... Types>                                                          \
  struct tuple_element<Index, THRUST_NS_QUALIFIER::Name<Types...>> {                               \
    typedef typename THRUST_NS_QUALIFIER::tuple_element<                                           \
        Index, THRUST_NS_QUALIFIER::tuple<Types...>>::type type;                                   \
  };
namespace std {
CU2CL_DEFINE(tuple)
CU2CL_DEFINE(detail::tuple_of_iterator_references)
} // namespace std
#undef CU2CL_DEFINE

namespace cuda {
namespace std {
namespace extras {
using THRUST_NS_QUALIFIER::get;
} // namespace extras
} // namespace std
} // namespace cuda
