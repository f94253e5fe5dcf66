// An array's values, loaded with a cache policy.
#pragma once

#include "../detail/iterator.cuh"
#include "../thread/thread_load.cuh"

namespace cub {

#ifdef __CUDACC__
template <CacheLoadModifier Policy, class Type, class Offset = ptrdiff_t>
struct CacheModifiedInputIterator
    : detail::IndexIterator<CacheModifiedInputIterator<Policy, Type, Offset>, Type, Offset> {
  const Type *Source;
  __host__ __device__ CacheModifiedInputIterator(const Type *Source) : Source(Source) {}
  __device__ Type at(Offset Index) const { return ThreadLoad<Policy>(Source + Index); }
};
#endif

} // namespace cub
