// What asynchronous copies and the barriers that wait for them are made of. Where the hardware has
// no such copies, each happens at once.
#pragma once

#ifdef __CUDACC__
#include <stddef.h>

namespace cu2cl {

CU2CL_PATTERN(effect, "cu2cl_start_copy($0, $1, $2, $3)")
bool startCopy(size_t To, size_t From, unsigned Bytes, unsigned Taken);
CU2CL_PATTERN(effect, "cu2cl_commit_copies()") void commitCopies();
CU2CL_PATTERN(effect, "cu2cl_await_copies($0)") void awaitCopies(unsigned Pending);
CU2CL_PATTERN(effect, "cu2cl_finish_copies()") void finishCopies();

// A barrier for a block is two words.
CU2CL_PATTERN(effect, "cu2cl_barrier_init_$s0($0, $1)")
void initBarrier(unsigned *, unsigned Count);
CU2CL_PATTERN(atomic, "cu2cl_barrier_arrive_$s0($0, $1, $2)")
unsigned long arriveAtBarrier(unsigned *, unsigned Count, bool Drops);
CU2CL_PATTERN(reload, "cu2cl_barrier_passed_$s0($0, $1)")
bool hasBarrierPassed(unsigned *, unsigned long Token);
CU2CL_PATTERN(reload, "cu2cl_barrier_passed_parity_$s0($0, $1)")
bool hasParityPassed(unsigned *, unsigned Parity);
CU2CL_PATTERN(effect, "cu2cl_barrier_await_copies_$s0($0)") void holdBarrierForCopies(unsigned *);

// `bytes` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` bytes become 0.
inline __device__ void copyAligned(void *to, const void *from, unsigned bytes, unsigned zeros) {
  if (__isShared(to) && __isGlobal(from) &&
      startCopy(__cvta_generic_to_shared(to), __cvta_generic_to_global(from), bytes, bytes - zeros))
    return;
  if (zeros != 0)
    for (unsigned i = 0; i < bytes; ++i)
      ((char *)to)[i] = i < bytes - zeros ? ((const char *)from)[i] : 0;
  else if (bytes == 16)
    *(int4 *)to = *(const int4 *)from;
  else if (bytes == 8)
    *(int2 *)to = *(const int2 *)from;
  else
    *(int *)to = *(const int *)from;
}

// One thread's share of a copy by several. Addresses and size are multiples of `Alignment`.
template <size_t Alignment>
__device__ void copyShare(char *to, const char *from, size_t bytes, size_t rank, size_t threads) {
  size_t piece = Alignment < 16 ? Alignment : 16;
  if constexpr (Alignment < 4) {
    size_t offsets = (size_t)to % 16 | (size_t)from % 16 | bytes % 16;
    piece = offsets == 0 ? 16 : offsets % 4 == 0 ? 4 : 1;
  }
  for (size_t i = rank * piece; i < bytes; i += threads * piece)
    if (piece == 1)
      to[i] = from[i];
    else
      copyAligned(to + i, from + i, piece, 0);
}

} // namespace cu2cl
#endif
