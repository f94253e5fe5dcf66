// What the threads of a block do together, and fences.

//@ CU2CL_INLINE
#define CU2CL_INLINE static inline __attribute__((always_inline))

//@ CU2CL_SCRATCH_WORDS
// Where there is no warp hardware, threads exchange values through one word of local memory each.
#ifdef __NV_CL_C_VERSION
#define CU2CL_SCRATCH_WORDS 1
#else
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
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                   : "=r"(count)
                   : "r"((uint)predicate)
                   : "memory");
#else
  scratch[cu2cl_thread_in_block()] = 0;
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

//@ CU2CL_CLANG_BUILTINS
// The driver compiles Clang's own built-ins: PoCL's, AMD's, and Intel's for CPUs.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__AMDGCN__) ||   \
                           defined(cl_intel_vec_len_hint))
#define CU2CL_CLANG_BUILTINS 1
#else
#define CU2CL_CLANG_BUILTINS 0
#endif

//@ cu2cl_threadfence
// mem_fence orders memory only as the own work-group sees it.
static inline void cu2cl_threadfence(void) {
#if defined(__NV_CL_C_VERSION)
  __asm__ volatile("membar.gl;" ::: "memory");
#elif CU2CL_CLANG_BUILTINS
  __sync_synchronize();
#elif __OPENCL_C_VERSION__ == 200 ||                                                               \
    (__OPENCL_C_VERSION__ > 200 && defined(__opencl_c_atomic_scope_device))
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,
                         memory_scope_device);
#else
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cu2cl_threadfence_system
static inline void cu2cl_threadfence_system(void) {
#ifdef __NV_CL_C_VERSION
  __asm__ volatile("membar.sys;" ::: "memory");
#else
  cu2cl_threadfence();
#endif
}
