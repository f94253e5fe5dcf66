// A function of another iterator's values.
#pragma once

#include "../detail/iterator.cuh"

namespace cub {

template <class Type, class Function, class Iterator, class Offset = ptrdiff_t>
struct TransformInputIterator
    : detail::IndexIterator<TransformInputIterator<Type, Function, Iterator, Offset>, Type,
                            Offset> {
  Iterator Source;
  mutable Function Convert;
  __host__ __device__ TransformInputIterator(Iterator Source, Function Convert)
      : Source(Source), Convert(Convert) {}
  __host__ __device__ Type at(Offset Index) const { return Convert(Source[Index]); }
};

} // namespace cub
