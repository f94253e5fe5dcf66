// An output that keeps nothing.
#pragma once

#include "../detail/iterator.cuh"

namespace cub {

namespace detail {
struct Discarded {
  template <class Type> __host__ __device__ void operator=(const Type &) const {}
};
} // namespace detail

template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : detail::IndexIterator<DiscardOutputIterator<Offset>, detail::Discarded, Offset> {
  __host__ __device__ DiscardOutputIterator(Offset First = 0) { this->Index = First; }
  __host__ __device__ detail::Discarded at(Offset) const { return {}; }
};

} // namespace cub
