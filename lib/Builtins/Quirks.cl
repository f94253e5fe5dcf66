// The macros that remedy the faults of single drivers. Each is empty on the others.

//@ CU2CL_VARYING
// PoCL 3 and Intel's driver for CPUs can give all work-items one copy of a variable that differs
// only by a loop's trip count.
#if (defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ < 19) || defined(cl_intel_vec_len_hint)
#define CU2CL_VARYING volatile
#else
#define CU2CL_VARYING
#endif

//@ CU2CL_MASKED_BARRIERS
// PoCL 3 can abort on a test of a mask straight after a barrier. The empty statement parts them.
#if defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ < 16 && !defined(barrier)
#define barrier(flags) ({ barrier(flags); __asm__ volatile(""); })
#endif

//@ CU2CL_NO_ADDED_BARRIERS
// PoCL adds barriers to loops that it thinks every work-item runs, and can be wrong. It stops looking
// at a branch like this one, which is never taken and is optimised away later.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CU2CL_NO_ADDED_BARRIERS           \
  if (get_local_id(0) == (size_t)-1)      \
    __asm__ volatile("");                 \
  else if (get_local_id(1) == (size_t)-1) \
    __asm__ volatile(" ")
#else
#define CU2CL_NO_ADDED_BARRIERS
#endif

//@ CU2CL_REJOIN
// PoCL can send all work-items one way at a branch that was copied onto the path around a loop
// with a barrier. An optimiser copies nothing past this statement.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CU2CL_REJOIN __asm__ volatile("")
#else
#define CU2CL_REJOIN
#endif

//@ CU2CL_PER_WORK_ITEM
// PoCL's cbs method has all work-items share an array that only pointers reach after a barrier.
#if defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ >= 16
#define CU2CL_PER_WORK_ITEM(array) __asm__ volatile("" : : "r"(&(array)))
#else
#define CU2CL_PER_WORK_ITEM(array)
#endif

//@ CU2CL_UNVECTORIZED
// Intel's vectoriser for CPUs loses a private variable whose address becomes an integer.
#ifdef cl_intel_vec_len_hint
#define CU2CL_UNVECTORIZED __attribute__((intel_vec_len_hint(1)))
#else
#define CU2CL_UNVECTORIZED
#endif

//@ CU2CL_LARGE_BLOCKS
#ifdef __AMDGCN__ // By default, its kernels take at most 256 work-items.
#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, 1024)))
#endif

//@ CU2CL_LAUNCH_BOUNDS
#ifdef __AMDGCN__
#define CU2CL_LAUNCH_BOUNDS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU2CL_LAUNCH_BOUNDS(threads)
#endif

//@ CU2CL_SKIP_ADDRESS_ZERO
// Rusticl gives its first private and its first local object the address 0, which is also null.
#ifdef __SPIRV64__
#define CU2CL_SKIP_ADDRESS_ZERO                                                                    \
  __local int cu2cl_first_local[1];                                                                \
  int cu2cl_first_private[1];                                                                      \
  if ((ulong)cu2cl_first_local * (ulong)cu2cl_first_private == 1)                                  \
  printf(" ")
#else
#define CU2CL_SKIP_ADDRESS_ZERO
#endif

//@ cu2cl_float_rtz
#if ON(rounding-to-zero)
static inline float cu2cl_float_rtz(double x) {
  return x < 0 ? convert_float_rtp(x) : convert_float_rtn(x);
}
#else
#define cu2cl_float_rtz convert_float_rtz
#endif

//@ cu2cl_hypot
#if ON(double-fma)
static inline double cu2cl_hypot(double x, double y) {
  double larger = fmax(fabs(x), fabs(y));
  double scale = larger > 0x1p500 ? 0x1p-600 : larger < 0x1p-500 ? 0x1p600 : 1;
  x *= scale, y *= scale;
  return isinf(larger) ? larger : sqrt(x * x + y * y) / scale;
}
#else
#define cu2cl_hypot hypot
#endif
