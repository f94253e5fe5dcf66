// One value, repeated.
#pragma once

#include "../detail/iterator.cuh"

namespace cub {

template <class Type, class Offset = ptrdiff_t>
struct ConstantInputIterator
    : detail::IndexIterator<ConstantInputIterator<Type, Offset>, Type, Offset> {
  Type Value;
  __host__ __device__ ConstantInputIterator(Type Value) : Value(Value) {}
  __host__ __device__ Type at(Offset) const { return Value; }
};

} // namespace cub
