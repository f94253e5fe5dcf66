// Copies by a whole group. Each thread copies its share at once, so waiting is a synchronisation.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
#include <stddef.h>

namespace cooperative_groups {

template <class Group, class Element>
__device__ void memcpy_async(const Group &Members, Element *Destination, size_t DestinationCount,
                             const Element *Source, size_t SourceCount) {
  size_t Count = DestinationCount < SourceCount ? DestinationCount : SourceCount;
  for (size_t Index = Members.thread_rank(); Index < Count; Index += Members.size())
    Destination[Index] = Source[Index];
}

template <class Group>
__device__ void memcpy_async(const Group &Members, void *Destination, const void *Source,
                             size_t Bytes) {
  memcpy_async(Members, (char *)Destination, Bytes, (const char *)Source, Bytes);
}

template <class Group, class Element>
__device__ void memcpy_async(const Group &Members, Element *Destination, const Element *Source,
                             size_t Bytes) {
  size_t Count = Bytes / sizeof(Element);
  memcpy_async(Members, Destination, Count, Source, Count);
  memcpy_async(Members, (void *)(Destination + Count), (const void *)(Source + Count),
               Bytes % sizeof(Element));
}

template <class Group> __device__ void wait(const Group &Members) { Members.sync(); }
template <unsigned Stages, class Group> __device__ void wait_prior(const Group &Members) {
  Members.sync();
}

} // namespace cooperative_groups
#endif
