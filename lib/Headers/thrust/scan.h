// Adds the inclusive scan with an initial value, which later releases have.
#pragma once

#include_next <thrust/scan.h>

THRUST_NAMESPACE_BEGIN

namespace system {
namespace detail {
namespace sequential {
template <class Derived, class Input, class Output, class Type, class Operator>
__host__ __device__ Output inclusive_scan(sequential::execution_policy<Derived> &, Input First,
                                          Input Last, Output Results, Type Initial,
                                          Operator Combine) {
  typedef typename iterator_value<Input>::type Value;
  typename std::decay<decltype(Combine(Initial, std::declval<Value &>()))>::type Running = Initial;
  for (; First != Last; ++First, (void)++Results) {
    Value Item = *First;
    *Results = Running = Combine(Running, Item);
  }
  return Results;
}
} // namespace sequential
} // namespace detail
} // namespace system

template <class Derived, class Input, class Output, class Type, class Operator>
__host__ __device__ Output inclusive_scan(const detail::execution_policy_base<Derived> &Policy,
                                          Input First, Input Last, Output Results, Type Initial,
                                          Operator Combine) {
  return inclusive_scan(detail::derived_cast(detail::strip_const(Policy)), First, Last, Results,
                        Initial, Combine);
}

template <class Input, class Output, class Type, class Operator,
          class = decltype(*std::declval<Input>())>
Output inclusive_scan(Input First, Input Last, Output Results, Type Initial, Operator Combine) {
  using system::detail::generic::select_system;
  typename iterator_system<Input>::type From;
  typename iterator_system<Output>::type To;
  return thrust::inclusive_scan(select_system(From, To), First, Last, Results, Initial, Combine);
}

THRUST_NAMESPACE_END
