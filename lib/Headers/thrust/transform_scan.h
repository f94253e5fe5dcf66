// Adds the inclusive scan with an initial value, which later releases have.
#pragma once

#include_next <thrust/transform_scan.h>

#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>

THRUST_NAMESPACE_BEGIN

template <class Derived, class Input, class Output, class Function, class Type, class Operator>
__host__ __device__ Output transform_inclusive_scan(
    const detail::execution_policy_base<Derived> &Policy, Input First, Input Last, Output Results,
    Function Convert, Type Initial, Operator Combine) {
  auto Items = thrust::make_transform_iterator(First, Convert);
  return thrust::inclusive_scan(Policy, Items, Items + (Last - First), Results, Initial, Combine);
}

template <class Input, class Output, class Function, class Type, class Operator,
          class = decltype(*std::declval<Input>())>
Output transform_inclusive_scan(Input First, Input Last, Output Results, Function Convert,
                                Type Initial, Operator Combine) {
  auto Items = thrust::make_transform_iterator(First, Convert);
  return thrust::inclusive_scan(Items, Items + (Last - First), Results, Initial, Combine);
}

THRUST_NAMESPACE_END
