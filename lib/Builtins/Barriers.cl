// Barriers for some of a block's threads, and the asynchronous copies that they wait for. Arriving
// never blocks; the caller waits by asking until the phase has passed.

//@ cu2cl_threads_in_block
CU2CL_INLINE uint cu2cl_threads_in_block(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ cu2cl_clear_named_barriers
CU2CL_INLINE void cu2cl_clear_named_barriers(__local uint *words) {
  if (cu2cl_thread_in_block() == 0)
    vstore16((uint16)0, 0, words);
}

//@ cu2cl_named_barrier_arrive
// Returns the phase. The word has that in its high half, and in the low one 32 for each warp that
// has arrived. The last warp takes two steps to end the phase, and others may arrive between them.
CU2CL_INLINE uint cu2cl_named_barrier_arrive(LANE_PARAMETERS, volatile __local uint *word,
                                             uint threads) {
  cu2cl_syncwarp(~0u);
  uint leader = cu2cl_ctz(cu2cl_activemask(LANES)), phase = 0;
  bool leads = cu2cl_lane_in_warp() == leader;
#if !ON(warps)
  leads &= active;
#endif
  if (leads) {
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    uint old = atomic_add(word, 32), arrived = old & 0xffff;
    phase = (old >> 16) + arrived / threads;
    if ((arrived + 32) % threads == 0)
      atomic_add(word, 0x10000 - threads);
  }
  return cu2cl_read_lane(LANES, ~0u, phase, leader);
}

//@ cu2cl_named_barrier_passed
CU2CL_INLINE bool cu2cl_named_barrier_passed(volatile __local uint *word, uint phase) {
  bool passed = (short)((*word >> 16) - phase) > 0;
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return passed;
}

//@ cu2cl_barrier_init_SPACE
// Unless the barrier is the hardware's, its first word has the phase in the top bit and the missing
// arrivals below it. The second has the arrivals that each phase needs.
CU2CL_INLINE void cu2cl_barrier_init_SPACE(volatile __SPACE uint *words, uint count) {
#if ON(sm_80)
  if (cu2cl_in_SPACE == cu2cl_in_local) {
    __asm__ volatile("mbarrier.init.shared.b64 [%0], %1;" ::"l"((ulong)words), "r"(count)
                     : "memory");
    return;
  }
#endif
  words[0] = count;
  words[1] = count;
}

//@ cu2cl_barrier_arrive_SPACE
// Returns a token for the phase. With `drops`, later phases need fewer arrivals.
CU2CL_INLINE ulong cu2cl_barrier_arrive_SPACE(volatile __SPACE uint *words, uint count, bool drops) {
#if ON(sm_80)
  if (cu2cl_in_SPACE == cu2cl_in_local)
    return cu2cl_mbarrier_arrive((ulong)words, count, drops);
#endif
  if (drops)
    atomic_sub(words + 1, count);
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  uint old = atomic_sub(words, count);
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if ((old & INT_MAX) == count)
    atomic_add(words, 0x80000000 + words[1]);
  return old;
}

//@ cu2cl_mbarrier_arrive
#if ON(sm_80)
CU2CL_INLINE ulong cu2cl_mbarrier_arrive(ulong address, uint count, bool drops) {
  ulong token;
  if (count > 1)
    __asm__ volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], %2;"
                     : "=l"(token)
                     : "l"(address), "r"(count - 1)
                     : "memory");
  if (drops)
    __asm__ volatile("mbarrier.arrive_drop.shared.b64 %0, [%1];"
                     : "=l"(token)
                     : "l"(address)
                     : "memory");
  else
    __asm__ volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "l"(address) : "memory");
  return token;
}
#endif

//@ CU2CL_MBARRIER_TEST
#if ON(sm_80)
#define CU2CL_MBARRIER_TEST(form, is_local, words, phase)                                          \
  if (is_local) {                                                                                  \
    uint passed;                                                                                   \
    __asm__ volatile("{ .reg .pred p; mbarrier." form ".shared.b64 p, [%1], %2;"                   \
                     " selp.u32 %0, 1, 0, p; }"                                                    \
                     : "=r"(passed)                                                                \
                     : "l"((ulong)words), phase                                                    \
                     : "memory");                                                                  \
    return passed;                                                                                 \
  }
#endif

//@ cu2cl_barrier_passed_parity_SPACE
CU2CL_INLINE bool cu2cl_barrier_passed_parity_SPACE(volatile __SPACE uint *words, uint parity) {
#if ON(sm_80)
  CU2CL_MBARRIER_TEST("test_wait.parity", cu2cl_in_SPACE == cu2cl_in_local, words, "r"(parity))
#endif
  bool passed = *words >> 31 != (parity & 1);
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return passed;
}

//@ cu2cl_barrier_passed_SPACE
CU2CL_INLINE bool cu2cl_barrier_passed_SPACE(volatile __SPACE uint *words, ulong token) {
#if ON(sm_80)
  CU2CL_MBARRIER_TEST("test_wait", cu2cl_in_SPACE == cu2cl_in_local, words, "l"(token))
#endif
  return cu2cl_barrier_passed_parity_SPACE(words, token >> 31);
}

//@ cu2cl_barrier_await_copies_SPACE
// The phase does not end before the copies that this thread has started.
CU2CL_INLINE void cu2cl_barrier_await_copies_SPACE(volatile __SPACE uint *words) {
#if ON(sm_80)
  if (cu2cl_in_SPACE == cu2cl_in_local)
    __asm__ volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"l"((ulong)words) : "memory");
  else
    cu2cl_finish_copies();
#endif
}

//@ cu2cl_start_copy
// Starts to copy 4, 8 or 16 bytes from global to local memory, if the hardware can. Those past
// `taken` become zero.
CU2CL_INLINE bool cu2cl_start_copy(ulong to, ulong from, uint bytes, uint taken) {
#if ON(sm_80)
#define CU2CL_CP_ASYNC(cache, size)                                                                \
  __asm__ volatile("cp.async." cache ".shared.global [%0], [%1], " size ", %2;" ::"r"((uint)to),   \
                   "l"(from), "r"(taken)                                                           \
                   : "memory")
  if (bytes == 16)
    CU2CL_CP_ASYNC("cg", "16");
  else if (bytes == 8)
    CU2CL_CP_ASYNC("ca", "8");
  else
    CU2CL_CP_ASYNC("ca", "4");
  return true;
#else
  return false;
#endif
}

//@ cu2cl_commit_copies
CU2CL_INLINE void cu2cl_commit_copies(void) {
#if ON(sm_80)
  __asm__ volatile("cp.async.commit_group;" ::: "memory");
#endif
}

//@ cu2cl_finish_copies
CU2CL_INLINE void cu2cl_finish_copies(void) {
#if ON(sm_80)
  __asm__ volatile("cp.async.wait_all;" ::: "memory");
#endif
}

//@ cu2cl_await_copies
// Waits for all groups of copies but the last `pending`, or for more.
CU2CL_INLINE void cu2cl_await_copies(uint pending) {
#if ON(sm_80)
#define CU2CL_WAIT_GROUP(n) __asm__ volatile("cp.async.wait_group " #n ";" ::: "memory")
  switch (pending) {
  case 0: CU2CL_WAIT_GROUP(0); break;
  case 1: CU2CL_WAIT_GROUP(1); break;
  case 2: CU2CL_WAIT_GROUP(2); break;
  case 3: CU2CL_WAIT_GROUP(3); break;
  default: CU2CL_WAIT_GROUP(4);
  }
#endif
}
