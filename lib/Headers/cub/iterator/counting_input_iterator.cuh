// Consecutive numbers.
#pragma once

#include "../detail/iterator.cuh"

namespace cub {

template <class Type, class Offset = ptrdiff_t>
struct CountingInputIterator
    : detail::IndexIterator<CountingInputIterator<Type, Offset>, Type, Offset> {
  __host__ __device__ CountingInputIterator(Type First) { this->Index = First; }
  __host__ __device__ Type at(Offset Index) const { return (Type)Index; }
};

} // namespace cub
