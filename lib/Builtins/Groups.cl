// What cooperative groups and CUB need beyond CUDA's built-in functions.

//@ cu2cl_lane_in_warp
CU2CL_INLINE uint cu2cl_lane_in_warp(void) {
#ifdef __NV_CL_C_VERSION
  uint lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane % 32;
#else
  return cu2cl_thread_in_block() % 32;
#endif
}

//@ cu2cl_sync_warps
// Waits for one tile of several warps. NVIDIA has 15 barriers besides the block's own.
CU2CL_INLINE void cu2cl_sync_warps(uint tile, uint threads) {
#ifdef __NV_CL_C_VERSION
  if (tile >= 15)
    __asm__ volatile("trap;");
  __asm__ volatile("barrier.sync %0, %1;" ::"r"(tile + 1), "r"(threads) : "memory");
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}
