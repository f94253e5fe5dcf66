// Warp operations. Outside NVIDIA's driver the whole work-group runs each of them, and `active`
// tells the threads that take part from those that only keep the barriers whole.

//@ cu2cl_syncwarp
CU2CL_INLINE void cu2cl_syncwarp(uint mask) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cu2cl_converged
// A mask for the lanes that arrive together. Without warp hardware, `active` narrows it.
CU2CL_INLINE uint cu2cl_converged(void) {
  uint mask = 0xffffffff;
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
#endif
  return mask;
}

//@ cu2cl_ballot
CU2CL_INLINE uint cu2cl_ballot(volatile __local uint *scratch, bool active, uint mask,
                               bool predicate) {
  uint votes;
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes)
                   : "r"((uint)predicate), "r"(mask));
#else
  uint thread = cu2cl_thread_in_block();
  scratch[thread] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (active && predicate)
    atomic_or(scratch + (thread & ~31u), 1u << thread % 32);
  barrier(CLK_LOCAL_MEM_FENCE);
  votes = scratch[thread & ~31u];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return votes & mask;
}

//@ cu2cl_activemask
CU2CL_INLINE uint cu2cl_activemask(volatile __local uint *scratch, bool active) {
#ifdef __NV_CL_C_VERSION
  return cu2cl_converged();
#else
  return cu2cl_ballot(scratch, active, 0xffffffff, true);
#endif
}

//@ cu2cl_any
CU2CL_INLINE int cu2cl_any(volatile __local uint *scratch, bool active, uint mask, bool predicate) {
  return cu2cl_ballot(scratch, active, mask, predicate) != 0;
}

//@ cu2cl_all
CU2CL_INLINE int cu2cl_all(volatile __local uint *scratch, bool active, uint mask, bool predicate) {
  return cu2cl_ballot(scratch, active, mask, !predicate) == 0;
}

//@ cu2cl_uni
CU2CL_INLINE int cu2cl_uni(volatile __local uint *scratch, bool active, uint mask, bool predicate) {
  int some = cu2cl_any(scratch, active, mask, predicate);
  return some == cu2cl_all(scratch, active, mask, predicate);
}

//@ cu2cl_read_lane
#ifndef __NV_CL_C_VERSION
// The value that another lane of this warp offers, or 0 if that lane is absent.
CU2CL_INLINE uint cu2cl_read_lane(volatile __local uint *scratch, bool active, uint value,
                                  uint lane) {
  uint thread = cu2cl_thread_in_block(), source = (thread & ~31u) + lane % 32;
  uint threads = get_local_size(0) * get_local_size(1) * get_local_size(2);
  scratch[thread] = active ? value : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint result = scratch[min(source, threads - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return source < threads ? result : 0;
}
#endif

//@ cu2cl_shfl
CU2CL_INLINE uint cu2cl_shfl(volatile __local uint *scratch, bool active, uint mask, uint value,
                             uint source, uint width) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(source), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_thread_in_block() % 32;
  uint from = (lane & -width) | (source & (width - 1));
  return cu2cl_read_lane(scratch, active, value, from);
#endif
}

//@ cu2cl_shfl64
CU2CL_INLINE ulong cu2cl_shfl64(volatile __local uint *scratch, bool active, uint mask, ulong value,
                                uint source, uint width) {
  uint low = cu2cl_shfl(scratch, active, mask, value, source, width);
  return upsample(cu2cl_shfl(scratch, active, mask, value >> 32, source, width), low);
}

//@ cu2cl_shfl_up
CU2CL_INLINE uint cu2cl_shfl_up(volatile __local uint *scratch, bool active, uint mask, uint value,
                                uint delta, uint width) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(delta), "r"((32 - width) << 8), "r"(mask));
  return value;
#else
  uint lane = cu2cl_thread_in_block() % 32;
  uint from = (lane & (width - 1)) >= delta % 32 ? lane - delta : lane;
  return cu2cl_read_lane(scratch, active, value, from);
#endif
}

//@ cu2cl_shfl_up64
CU2CL_INLINE ulong cu2cl_shfl_up64(volatile __local uint *scratch, bool active, uint mask,
                                   ulong value, uint delta, uint width) {
  uint low = cu2cl_shfl_up(scratch, active, mask, value, delta, width);
  return upsample(cu2cl_shfl_up(scratch, active, mask, value >> 32, delta, width), low);
}

//@ cu2cl_shfl_down
CU2CL_INLINE uint cu2cl_shfl_down(volatile __local uint *scratch, bool active, uint mask,
                                  uint value, uint delta, uint width) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("shfl.sync.down.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(delta), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_thread_in_block() % 32;
  uint from = (lane & (width - 1)) + delta % 32 < width ? lane + delta : lane;
  return cu2cl_read_lane(scratch, active, value, from);
#endif
}

//@ cu2cl_shfl_down64
CU2CL_INLINE ulong cu2cl_shfl_down64(volatile __local uint *scratch, bool active, uint mask,
                                     ulong value, uint delta, uint width) {
  uint low = cu2cl_shfl_down(scratch, active, mask, value, delta, width);
  return upsample(cu2cl_shfl_down(scratch, active, mask, value >> 32, delta, width), low);
}

//@ cu2cl_shfl_xor
CU2CL_INLINE uint cu2cl_shfl_xor(volatile __local uint *scratch, bool active, uint mask, uint value,
                                 uint flip, uint width) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(flip), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_thread_in_block() % 32;
  uint from = (lane ^ flip % 32) <= (lane | (width - 1)) ? lane ^ flip : lane;
  return cu2cl_read_lane(scratch, active, value, from);
#endif
}

//@ cu2cl_shfl_xor64
CU2CL_INLINE ulong cu2cl_shfl_xor64(volatile __local uint *scratch, bool active, uint mask,
                                    ulong value, uint flip, uint width) {
  uint low = cu2cl_shfl_xor(scratch, active, mask, value, flip, width);
  return upsample(cu2cl_shfl_xor(scratch, active, mask, value >> 32, flip, width), low);
}

//@ cu2cl_match_any
// The lanes of `mask` that hold the same value as this one.
CU2CL_INLINE uint cu2cl_match_any(volatile __local uint *scratch, bool active, uint mask,
                                  uint value) {
  uint peers = 0;
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(peers) : "r"(value), "r"(mask));
#else
  uint members = cu2cl_ballot(scratch, active, mask, true), thread = cu2cl_thread_in_block();
  scratch[thread] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (; members != 0; members &= members - 1)
    if (scratch[(thread & ~31u) + cu2cl_ctz(members)] == value)
      peers |= members & -members;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return peers;
}

//@ cu2cl_match_any64
CU2CL_INLINE uint cu2cl_match_any64(volatile __local uint *scratch, bool active, uint mask,
                                    ulong value) {
  uint low = cu2cl_match_any(scratch, active, mask, value);
  return low & cu2cl_match_any(scratch, active, mask, value >> 32);
}

//@ cu2cl_match_all_SPACE
CU2CL_INLINE uint cu2cl_match_all_SPACE(volatile __local uint *scratch, bool active, uint mask,
                                        ulong value, __SPACE int *same) {
  uint members = cu2cl_ballot(scratch, active, mask, true);
  ulong first = cu2cl_shfl64(scratch, active, mask, value, cu2cl_ctz(members), 32);
  int agreed = cu2cl_all(scratch, active, mask, value == first);
  if (active)
    *same = agreed;
  return agreed ? members : 0;
}

//@ CU2CL_DEFINE_REDUCE
#ifdef __NV_CL_C_VERSION
#define CU2CL_DEFINE_REDUCE(name, T, ptx, atomic, identity)                                        \
  CU2CL_INLINE T name(volatile __local uint *scratch, bool active, uint mask, T value) {           \
    __asm__ volatile("redux.sync." ptx " %0, %0, %1;" : "+r"(value) : "r"(mask));                  \
    return value;                                                                                  \
  }
#else
// The lanes of a mask meet in the word of its lowest lane.
#define CU2CL_DEFINE_REDUCE(name, T, ptx, atomic, identity)                                        \
  CU2CL_INLINE T name(volatile __local uint *scratch, bool active, uint mask, T value) {           \
    uint thread = cu2cl_thread_in_block();                                                         \
    uint leader = (thread & ~31u) + cu2cl_ctz(mask | 1u << thread % 32);                           \
    scratch[thread] = identity;                                                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    if (active)                                                                                    \
      atomic((volatile __local T *)scratch + leader, value);                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    T result = scratch[leader];                                                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    return result;                                                                                 \
  }
#endif

//@ cu2cl_reduce_add_int
CU2CL_DEFINE_REDUCE(cu2cl_reduce_add_int, int, "add.s32", atomic_add, 0)

//@ cu2cl_reduce_min_int
CU2CL_DEFINE_REDUCE(cu2cl_reduce_min_int, int, "min.s32", atomic_min, INT_MAX)

//@ cu2cl_reduce_max_int
CU2CL_DEFINE_REDUCE(cu2cl_reduce_max_int, int, "max.s32", atomic_max, INT_MIN)

//@ cu2cl_reduce_add
CU2CL_DEFINE_REDUCE(cu2cl_reduce_add, uint, "add.u32", atomic_add, 0)

//@ cu2cl_reduce_min
CU2CL_DEFINE_REDUCE(cu2cl_reduce_min, uint, "min.u32", atomic_min, UINT_MAX)

//@ cu2cl_reduce_max
CU2CL_DEFINE_REDUCE(cu2cl_reduce_max, uint, "max.u32", atomic_max, 0)

//@ cu2cl_reduce_and
CU2CL_DEFINE_REDUCE(cu2cl_reduce_and, uint, "and.b32", atomic_and, UINT_MAX)

//@ cu2cl_reduce_or
CU2CL_DEFINE_REDUCE(cu2cl_reduce_or, uint, "or.b32", atomic_or, 0)

//@ cu2cl_reduce_xor
CU2CL_DEFINE_REDUCE(cu2cl_reduce_xor, uint, "xor.b32", atomic_xor, 0)
