// cuda::memcpy_async, for barriers and pipelines.
#pragma once

#include "../host_defines.h"
#include "async.h"

#include <stddef.h>
#include <string.h>
#include <type_traits>

namespace cuda {

enum class async_contract_fulfillment { none, async };

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};

namespace detail {

// Its `track` makes a barrier or a pipeline wait for the copies that this thread has started.
template <class Waiter> struct CopyTracker;

// A size in bytes need not be a whole number of elements, so only this kind promises anything.
template <class Size> struct PromisedAlignment : ::std::integral_constant<size_t, 1> {};
template <size_t Bytes>
struct PromisedAlignment<aligned_size_t<Bytes>> : ::std::integral_constant<size_t, Bytes> {};

template <class Size>
__host__ __device__ void copyShare(void *to, const void *from, Size size, size_t rank,
                                   size_t threads) {
#ifdef __CUDA_ARCH__
  cu2cl::copyShare<PromisedAlignment<Size>::value>((char *)to, (const char *)from, size, rank,
                                                   threads);
#else
  if (rank == 0 && threads != 0)
    ::memcpy(to, from, size);
#endif
}

} // namespace detail

// The result's type keeps these out of calls of cooperative groups' function of the same name.
template <class Group, class Size, class Waiter>
__host__ __device__ auto memcpy_async(const Group &group, void *to, const void *from, Size size,
                                      Waiter &waiter)
    -> decltype(detail::CopyTracker<Waiter>::track(waiter)) {
  detail::copyShare(to, from, size, group.thread_rank(), group.size());
  return detail::CopyTracker<Waiter>::track(waiter);
}

template <class Size, class Waiter>
__host__ __device__ auto memcpy_async(void *to, const void *from, Size size, Waiter &waiter)
    -> decltype(detail::CopyTracker<Waiter>::track(waiter)) {
  detail::copyShare(to, from, size, 0, 1);
  return detail::CopyTracker<Waiter>::track(waiter);
}

} // namespace cuda
