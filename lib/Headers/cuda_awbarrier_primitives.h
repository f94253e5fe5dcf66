// The primitives of barriers whose arrival and wait are apart.
#pragma once

#include "cu2cl/async.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __CUDACC__
inline __device__ uint32_t __mbarrier_maximum_count() { return (1 << 20) - 1; }
inline __device__ void __mbarrier_init(__mbarrier_t *bar, uint32_t count) {
  cu2cl::initBarrier((unsigned *)bar, count);
}
inline __device__ void __mbarrier_inval(__mbarrier_t *) {}
inline __device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *bar) {
  return cu2cl::arriveAtBarrier((unsigned *)bar, 1, false);
}
inline __device__ __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *bar) {
  return cu2cl::arriveAtBarrier((unsigned *)bar, 1, true);
}
inline __device__ bool __mbarrier_test_wait(__mbarrier_t *bar, __mbarrier_token_t token) {
  return cu2cl::hasBarrierPassed((unsigned *)bar, token);
}
inline __device__ bool __mbarrier_test_wait_parity(__mbarrier_t *bar, bool parity) {
  return cu2cl::hasParityPassed((unsigned *)bar, parity);
}

// The time is the most that these may wait, so they need not wait at all.
inline __device__ bool __mbarrier_try_wait(__mbarrier_t *bar, __mbarrier_token_t token, uint32_t) {
  return __mbarrier_test_wait(bar, token);
}
inline __device__ bool __mbarrier_try_wait_parity(__mbarrier_t *bar, bool parity, uint32_t) {
  return __mbarrier_test_wait_parity(bar, parity);
}
#endif
