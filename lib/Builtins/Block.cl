// What the threads of a block do together, and fences.

//@ CU2CL_INLINE
#define CU2CL_INLINE static inline __attribute__((always_inline))

//@ CU2CL_SCRATCH_WORDS
#if ON(warps)
#define CU2CL_SCRATCH_WORDS 1
#else
// Without warps, threads exchange values through one word of local memory each.
#define CU2CL_SCRATCH_WORDS 1024
#endif

//@ cu2cl_thread_in_block
// Warps are cut from this numbering.
CU2CL_INLINE uint cu2cl_thread_in_block(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

//@ cu2cl_syncthreads_count
// A barrier that counts the active threads whose predicate holds.
CU2CL_INLINE int cu2cl_syncthreads_count(volatile __local uint *scratch, bool active,
                                         bool predicate) {
  int count;
#if ON(ptx)
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                   : "=r"(count)
                   : "r"((uint)predicate)
                   : "memory");
#else
  scratch[cu2cl_thread_in_block() % CU2CL_SCRATCH_WORDS] = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (active && predicate)
    atomic_inc(scratch);
  barrier(CLK_LOCAL_MEM_FENCE);
  count = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return count;
}

//@ cu2cl_block_any
CU2CL_INLINE bool cu2cl_block_any(volatile __local uint *scratch, bool predicate) {
  return cu2cl_syncthreads_count(scratch, true, predicate) != 0;
}

//@ CU2CL_SPIRV_FENCE
#if ON(intel, mesa, sub-groups)
// The instruction takes a scope, though OpenCL C 1.2 has no function that does.
void __attribute__((overloadable)) __spirv_MemoryBarrier(int scope, int semantics);
// Acquires and releases local and global memory. Scope 1 is the device, and 0 all devices.
#define CU2CL_SPIRV_FENCE(scope) __spirv_MemoryBarrier(scope, 0x308)
#endif

//@ cu2cl_threadfence
// mem_fence orders memory only as the own work-group sees it.
static inline void cu2cl_threadfence(void) {
#if ON(ptx)
  __asm__ volatile("membar.gl;" ::: "memory");
#elif ON(amd)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#elif ON(clang-builtins)
  __sync_synchronize();
#elif ON(intel, mesa, sub-groups) && (defined(__SPIR64__) || defined(__SPIRV64__))
  CU2CL_SPIRV_FENCE(1);
#elif __OPENCL_C_VERSION__ == 200 || (__OPENCL_C_VERSION__ > 200 && __opencl_c_atomic_scope_device)
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,
                         memory_scope_device);
#else
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cu2cl_threadfence_system
static inline void cu2cl_threadfence_system(void) {
#if ON(ptx)
  __asm__ volatile("membar.sys;" ::: "memory");
#elif ON(amd)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
#elif ON(intel) && defined(__SPIR64__)
  CU2CL_SPIRV_FENCE(0);
#else
  cu2cl_threadfence();
#endif
}
