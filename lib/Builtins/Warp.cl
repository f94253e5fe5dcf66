// Warp operations. Where they are emulated the whole work-group runs each of them, and `active`
// tells the threads that take part from those that only keep the barriers whole.

//@ CU2CL_WARPS
#if ON(intel)
#define CU2CL_WARPS __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CU2CL_WARPS
#endif

//@ cu2cl_lane_in_warp
CU2CL_INLINE uint cu2cl_lane_in_warp(void) {
#if ON(ptx)
  uint lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane % 32;
#elif ON(amd)
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) % 32;
#else
  return cu2cl_thread_in_block() % 32;
#endif
}

//@ cu2cl_hardware_lane
#if ON(amd)
// A wavefront of 64 lanes holds two warps.
#define cu2cl_hardware_lane() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#elif ON(intel)
#define cu2cl_hardware_lane() (get_sub_group_local_id() % 32)
#elif ON(sub-groups)
#ifndef get_sub_group_local_id // OpenCL C 1.2 may not declare it.
uint __attribute__((overloadable)) get_sub_group_local_id(void);
#endif
// A wide sub-group holds several warps.
#define cu2cl_hardware_lane() get_sub_group_local_id()
#else
#define cu2cl_hardware_lane() cu2cl_lane_in_warp()
#endif

//@ cu2cl_syncwarp
#if ON(sub-groups) && !defined(sub_group_barrier)
// OpenCL C 1.2 may not declare it.
void __attribute__((overloadable, convergent)) sub_group_barrier(cl_mem_fence_flags flags);
#endif
CU2CL_INLINE void cu2cl_syncwarp(uint mask) {
#if ON(ptx)
  __asm__ volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
#elif ON(amd)
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#elif ON(warps)
  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cu2cl_sync_warps
// Waits for one tile of several warps.
CU2CL_INLINE void cu2cl_sync_warps(uint tile, uint threads) {
#if ON(ptx)
  if (tile >= 15) // There are 15 barriers besides the block's own.
    __asm__ volatile("trap;");
  __asm__ volatile("barrier.sync %0, %1;" ::"r"(tile + 1), "r"(threads) : "memory");
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cu2cl_converged
// A mask for the lanes that arrive together. A ballot narrows it where this does not.
CU2CL_INLINE uint cu2cl_converged(void) {
  uint mask = 0xffffffff;
#if ON(ptx)
  __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
#endif
  return mask;
}

//@ cu2cl_ballot
CU2CL_INLINE uint cu2cl_ballot(LANE_PARAMETERS, uint mask, bool predicate) {
  uint votes;
#if ON(ptx)
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes)
                   : "r"((uint)predicate), "r"(mask));
#elif ON(amd)
  votes = __builtin_amdgcn_ballot_w64(predicate) >> (cu2cl_hardware_lane() & 32);
#elif ON(intel)
  votes = sub_group_ballot(predicate).x;
#elif ON(sub-groups)
  uint4 words = sub_group_ballot(predicate);
  uint warp = cu2cl_hardware_lane() / 32;
  votes = warp == 0 ? words.x : warp == 1 ? words.y : warp == 2 ? words.z : words.w;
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
CU2CL_INLINE uint cu2cl_activemask(LANE_PARAMETERS) {
#if ON(ptx)
  return cu2cl_converged();
#else
  return cu2cl_ballot(LANES, 0xffffffff, true);
#endif
}

//@ cu2cl_any
CU2CL_INLINE int cu2cl_any(LANE_PARAMETERS, uint mask, bool predicate) {
  return cu2cl_ballot(LANES, mask, predicate) != 0;
}

//@ cu2cl_all
CU2CL_INLINE int cu2cl_all(LANE_PARAMETERS, uint mask, bool predicate) {
  return cu2cl_ballot(LANES, mask, !predicate) == 0;
}

//@ cu2cl_uni
CU2CL_INLINE int cu2cl_uni(LANE_PARAMETERS, uint mask, bool predicate) {
  int some = cu2cl_any(LANES, mask, predicate);
  return some == cu2cl_all(LANES, mask, predicate);
}

//@ cu2cl_read_lane
// The value that another lane of this warp offers, or 0 if that lane is absent.
CU2CL_INLINE uint cu2cl_read_lane(LANE_PARAMETERS, uint mask, uint value, uint lane) {
#if ON(ptx)
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(value) : "r"(lane), "r"(mask));
  return value;
#elif ON(amd)
  return __builtin_amdgcn_ds_bpermute(((cu2cl_hardware_lane() & 32) + lane % 32) * 4, value);
#elif ON(warps)
  uint result = sub_group_shuffle(value, (cu2cl_hardware_lane() & ~31u) + lane % 32);
  return cu2cl_activemask(LANES) >> lane % 32 & 1 ? result : 0;
#else
  uint thread = cu2cl_thread_in_block(), source = (thread & ~31u) + lane % 32;
  uint threads = get_local_size(0) * get_local_size(1) * get_local_size(2);
  scratch[thread] = active ? value : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint result = scratch[min(source, threads - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return source < threads ? result : 0;
#endif
}

//@ cu2cl_shfl
CU2CL_INLINE uint cu2cl_shfl(LANE_PARAMETERS, uint mask, uint value, uint source, uint width) {
#if ON(ptx)
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(source), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_hardware_lane() % 32;
  uint from = (lane & -width) | (source & (width - 1));
  return cu2cl_read_lane(LANES, mask, value, from);
#endif
}

//@ cu2cl_shfl64
CU2CL_INLINE ulong cu2cl_shfl64(LANE_PARAMETERS, uint mask, ulong value, uint source, uint width) {
  uint low = cu2cl_shfl(LANES, mask, value, source, width);
  return upsample(cu2cl_shfl(LANES, mask, value >> 32, source, width), low);
}

//@ cu2cl_shfl_up
CU2CL_INLINE uint cu2cl_shfl_up(LANE_PARAMETERS, uint mask, uint value, uint delta, uint width) {
#if ON(ptx)
  __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(delta), "r"((32 - width) << 8), "r"(mask));
  return value;
#else
  uint lane = cu2cl_hardware_lane() % 32;
  uint from = (lane & (width - 1)) >= delta % 32 ? lane - delta : lane;
  return cu2cl_read_lane(LANES, mask, value, from);
#endif
}

//@ cu2cl_shfl_up64
CU2CL_INLINE ulong cu2cl_shfl_up64(LANE_PARAMETERS, uint mask, ulong value, uint delta, uint width) {
  uint low = cu2cl_shfl_up(LANES, mask, value, delta, width);
  return upsample(cu2cl_shfl_up(LANES, mask, value >> 32, delta, width), low);
}

//@ cu2cl_shfl_down
CU2CL_INLINE uint cu2cl_shfl_down(LANE_PARAMETERS, uint mask, uint value, uint delta, uint width) {
#if ON(ptx)
  __asm__ volatile("shfl.sync.down.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(delta), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_hardware_lane() % 32;
  uint from = (lane & (width - 1)) + delta % 32 < width ? lane + delta : lane;
  return cu2cl_read_lane(LANES, mask, value, from);
#endif
}

//@ cu2cl_shfl_down64
CU2CL_INLINE ulong cu2cl_shfl_down64(LANE_PARAMETERS, uint mask, ulong value, uint delta, uint width) {
  uint low = cu2cl_shfl_down(LANES, mask, value, delta, width);
  return upsample(cu2cl_shfl_down(LANES, mask, value >> 32, delta, width), low);
}

//@ cu2cl_shfl_xor
CU2CL_INLINE uint cu2cl_shfl_xor(LANE_PARAMETERS, uint mask, uint value, uint flip, uint width) {
#if ON(ptx)
  __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(flip), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_hardware_lane() % 32;
  uint from = (lane ^ flip % 32) <= (lane | (width - 1)) ? lane ^ flip : lane;
  return cu2cl_read_lane(LANES, mask, value, from);
#endif
}

//@ cu2cl_shfl_xor64
CU2CL_INLINE ulong cu2cl_shfl_xor64(LANE_PARAMETERS, uint mask, ulong value, uint flip, uint width) {
  uint low = cu2cl_shfl_xor(LANES, mask, value, flip, width);
  return upsample(cu2cl_shfl_xor(LANES, mask, value >> 32, flip, width), low);
}

//@ cu2cl_match_any
// The lanes of `mask` that hold the same value as this one.
CU2CL_INLINE uint cu2cl_match_any(LANE_PARAMETERS, uint mask, uint value) {
  uint peers = 0;
#if ON(sm_70)
  __asm__ volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(peers) : "r"(value), "r"(mask));
#elif ON(warps)
  for (uint left = cu2cl_ballot(LANES, mask, true); left != 0;) {
    bool same = value == cu2cl_read_lane(LANES, mask, value, cu2cl_ctz(left));
    uint group = cu2cl_ballot(LANES, mask, same);
    peers = same ? group : peers;
    left &= ~group & (left - 1);
  }
#else
  uint members = cu2cl_ballot(LANES, mask, true), thread = cu2cl_thread_in_block();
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
CU2CL_INLINE uint cu2cl_match_any64(LANE_PARAMETERS, uint mask, ulong value) {
  uint low = cu2cl_match_any(LANES, mask, value);
  return low & cu2cl_match_any(LANES, mask, value >> 32);
}

//@ cu2cl_match_all_SPACE
CU2CL_INLINE uint cu2cl_match_all_SPACE(LANE_PARAMETERS, uint mask, ulong value, __SPACE int *same) {
  uint members = cu2cl_ballot(LANES, mask, true);
  ulong first = cu2cl_shfl64(LANES, mask, value, cu2cl_ctz(members), 32);
  int agreed = cu2cl_all(LANES, mask, value == first);
#if !ON(warps)
  if (active)
#endif
    *same = agreed;
  return agreed ? members : 0;
}

//@ CU2CL_DEFINE_REDUCE
#if ON(sm_80)
#define CU2CL_DEFINE_REDUCE(name, T, ptx, combined, atomic, identity)                              \
  CU2CL_INLINE T name(LANE_PARAMETERS, uint mask, T value) {                                       \
    __asm__ volatile("redux.sync." ptx " %0, %0, %1;" : "+r"(value) : "r"(mask));                  \
    return value;                                                                                  \
  }
#elif ON(warps)
// A whole warp takes five steps, and a part of one a step for each lane.
#define CU2CL_DEFINE_REDUCE(name, T, ptx, combined, atomic, identity)                              \
  CU2CL_INLINE T name(LANE_PARAMETERS, uint mask, T value) {                                       \
    uint members = cu2cl_ballot(LANES, mask, true), lane = cu2cl_hardware_lane();                  \
    bool whole = members == 0xffffffff;                                                            \
    T a = whole ? value : identity;                                                                \
    for (uint left = whole ? 31 : members; left != 0; left &= left - 1) {                          \
      uint from = whole ? lane ^ (left & -left) : cu2cl_ctz(left);                                 \
      T b = cu2cl_read_lane(LANES, mask, whole ? a : value, from);                                 \
      a = combined;                                                                                \
    }                                                                                              \
    return a;                                                                                      \
  }
#else
// The lanes of a mask meet in the word of its lowest lane.
#define CU2CL_DEFINE_REDUCE(name, T, ptx, combined, atomic, identity)                              \
  CU2CL_INLINE T name(LANE_PARAMETERS, uint mask, T value) {                                       \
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
CU2CL_DEFINE_REDUCE(cu2cl_reduce_add_int, int, "add.s32", (uint)a + b, atomic_add, 0)

//@ cu2cl_reduce_min_int
CU2CL_DEFINE_REDUCE(cu2cl_reduce_min_int, int, "min.s32", min(a, b), atomic_min, INT_MAX)

//@ cu2cl_reduce_max_int
CU2CL_DEFINE_REDUCE(cu2cl_reduce_max_int, int, "max.s32", max(a, b), atomic_max, INT_MIN)

//@ cu2cl_reduce_add
CU2CL_DEFINE_REDUCE(cu2cl_reduce_add, uint, "add.u32", a + b, atomic_add, 0)

//@ cu2cl_reduce_min
CU2CL_DEFINE_REDUCE(cu2cl_reduce_min, uint, "min.u32", min(a, b), atomic_min, UINT_MAX)

//@ cu2cl_reduce_max
CU2CL_DEFINE_REDUCE(cu2cl_reduce_max, uint, "max.u32", max(a, b), atomic_max, 0)

//@ cu2cl_reduce_and
CU2CL_DEFINE_REDUCE(cu2cl_reduce_and, uint, "and.b32", a & b, atomic_and, UINT_MAX)

//@ cu2cl_reduce_or
CU2CL_DEFINE_REDUCE(cu2cl_reduce_or, uint, "or.b32", a | b, atomic_or, 0)

//@ cu2cl_reduce_xor
CU2CL_DEFINE_REDUCE(cu2cl_reduce_xor, uint, "xor.b32", a ^ b, atomic_xor, 0)
