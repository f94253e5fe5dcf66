// Time and failure.

//@ cu2cl_clock
static inline long cu2cl_clock(void) {
#if ON(ptx)
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
  return cycles;
#elif ON(clang-builtins) && !defined(__aarch64__)
  return __builtin_readcyclecounter();
#elif defined(__opencl_c_kernel_clock_scope_device)
  return clock_read_device();
#elif defined(__opencl_c_kernel_clock_scope_sub_group)
  return clock_read_sub_group();
#else
#error "the kernel calls clock() or clock64(), and this device has no clock that kernels can read"
#endif
}

//@ cu2cl_nanosleep
// CUDA promises a sleep of between zero and twice the time.
static inline void cu2cl_nanosleep(uint nanoseconds) {
#if ON(sm_70)
  __asm__ volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
#endif
}

//@ cu2cl_fail
// Tells the host why the launch failed. The first reason stays.
static inline void cu2cl_fail(__global uint *status, uint code) {
  if (status)
    atomic_cmpxchg(status, 0, code);
}

//@ cu2cl_abort
// OpenCL C cannot stop a work-item, but PTX can.
static inline void cu2cl_abort(__global uint *status, uint code) {
  cu2cl_fail(status, code);
#if ON(ptx)
  __asm__ volatile("exit;" ::: "memory");
#endif
}

//@ CU2CL_ASSERT_FAIL
// A macro, because %s takes only literals.
#define CU2CL_ASSERT_FAIL(status, condition, file, line, function)                                 \
  (printf("%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,       \
          (uint)(line), function, (uint)get_group_id(0), (uint)get_group_id(1),                    \
          (uint)get_group_id(2), (uint)get_local_id(0), (uint)get_local_id(1),                     \
          (uint)get_local_id(2), condition),                                                       \
   cu2cl_abort(status, 1))
