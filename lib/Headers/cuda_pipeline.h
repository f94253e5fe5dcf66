// The primitives of asynchronous copies.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__
inline __device__ void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                               size_t zeros = 0) {
  cu2cl::copyAligned(to, from, bytes, zeros);
}

inline __device__ void __pipeline_commit() { cu2cl::commitCopies(); }
inline __device__ void __pipeline_wait_prior(size_t pending) { cu2cl::awaitCopies(pending); }
inline __device__ void __pipeline_arrive_on(__mbarrier_t *bar) {
  cu2cl::holdBarrierForCopies((unsigned *)bar);
}
#endif
