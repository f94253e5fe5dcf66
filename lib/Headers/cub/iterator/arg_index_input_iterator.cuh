// Another iterator's values, each paired with its index.
#pragma once

#include "../detail/iterator.cuh"

namespace cub {

template <class Iterator, class Offset = ptrdiff_t, class Type = detail::ValueOf<Iterator>>
struct ArgIndexInputIterator : detail::IndexIterator<ArgIndexInputIterator<Iterator, Offset, Type>,
                                                     KeyValuePair<Offset, Type>, Offset> {
  Iterator Source;
  __host__ __device__ ArgIndexInputIterator(Iterator Source) : Source(Source) {}
  __host__ __device__ KeyValuePair<Offset, Type> at(Offset Index) const {
    return KeyValuePair<Offset, Type>(Index, Source[Index]);
  }
};

} // namespace cub
