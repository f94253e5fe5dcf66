// The primitives of asynchronous copies. Each copy happens at once, so there is nothing to wait
// for.
#pragma once

#ifdef __CUDACC__
#include <stddef.h>

// `bytes` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` bytes become 0.
inline __device__ void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                               size_t zeros = 0) {
  if (zeros != 0)
    for (size_t i = 0; i < bytes; ++i)
      ((char *)to)[i] = i < bytes - zeros ? ((const char *)from)[i] : 0;
  else if (bytes == 16)
    *(int4 *)to = *(const int4 *)from;
  else if (bytes == 8)
    *(int2 *)to = *(const int2 *)from;
  else
    *(int *)to = *(const int *)from;
}

inline __device__ void __pipeline_commit() {}
inline __device__ void __pipeline_wait_prior(size_t) {}
#endif
