// What a zip iterator refers to, on the tuple of cuda::std.
#pragma once

#include <thrust/detail/reference_forward_declaration.h>
#include <thrust/tuple.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class... Types> class tuple_of_iterator_references : public tuple<Types...> {
  typedef tuple<Types...> Base;

public:
  using Base::Base;
  tuple_of_iterator_references() = default;
  __host__ __device__ tuple_of_iterator_references(const Base &Other) : Base(Other) {}

#define CU2CL_DEFINE(Source)                                                                       \
  template <class... Others>                                                                       \
  __host__ __device__ tuple_of_iterator_references &operator=(const Source<Others...> &Other) {    \
    static_assert(sizeof...(Others) == sizeof...(Types), "the tuples differ in size");             \
    Base::assign(Other);                                                                           \
    return *this;                                                                                  \
  }
  CU2CL_DEFINE(tuple)
  CU2CL_DEFINE(pair)
#undef CU2CL_DEFINE
  template <class Value, class Pointer, class Derived>
  __host__ __device__ tuple_of_iterator_references &
  operator=(const reference<Value, Pointer, Derived> &Other) {
    typename std::remove_const<Value>::type Read = Other;
    return *this = Read;
  }
};

// The operands are the temporaries that iterators give.
template <class... Types>
__host__ __device__ void swap(tuple_of_iterator_references<Types...> Lhs,
                              tuple_of_iterator_references<Types...> Rhs) {
  Lhs.swap(Rhs);
}

} // namespace detail
THRUST_NAMESPACE_END

namespace std {
template <class... Types>
struct tuple_size<THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Types...>>
    : tuple_size<tuple<Types...>> {};
template <size_t Index, class... Types>
struct tuple_element<Index, THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Types...>>
    : tuple_element<Index, tuple<Types...>> {};
} // namespace std
