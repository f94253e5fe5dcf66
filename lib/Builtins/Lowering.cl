// What the translator's passes use where OpenCL C lacks something or means something else.

//@ CU2CL_ASSERT_SIZE
// Stops the build if a struct's size differs from the one that the host uses.
#define CU2CL_ASSERT_SIZE(type, bytes) \
  typedef char cu2cl_size_of_##type[sizeof(type) == bytes ? 1 : -1]

//@ CU2CL_ASSERT_INTEGER
// Stops the build unless -D gives one operand, of the type that the macro had in the translation.
#define CU2CL_ASSERT_INTEGER(m, type) typedef char m##_must_be_one_##type[ \
  sizeof((char)m) == 1 && sizeof(m) == sizeof(type) && ((m) % 1 - 1 < 0) == ((type)0 - 1 < 0) ? 1 : -1]

//@ CU2CL_ASSERT_REAL
// Stops the build unless -D gives one operand, of the type that the macro had in the translation.
#define CU2CL_ASSERT_REAL(m, type) typedef char m##_must_be_one_##type[ \
  sizeof((char)m) == 1 && sizeof((m) + 0L) == sizeof(type) && sizeof((m) + 0.0f) == sizeof(type) ? 1 : -1]

//@ cu2cl_tag_global
// A pointer that can be in several address spaces is a ulong, with the space in its top two bits.
static inline ulong cu2cl_tag_global(__global const volatile void *p) { return (ulong)p; }

//@ cu2cl_tag_local
CU2CL_INLINE ulong cu2cl_tag_local(__local const volatile void *p) { return (ulong)p | 1UL << 62; }

//@ cu2cl_tag_private
static inline ulong cu2cl_tag_private(const volatile void *p) {
  return p ? (ulong)p | 2UL << 62 : 0;
}

//@ cu2cl_tag_constant
static inline ulong cu2cl_tag_constant(__constant volatile void *p) {
  return p ? (ulong)p | 3UL << 62 : 0;
}

//@ cu2cl_untag
static inline ulong cu2cl_untag(ulong tagged) { return tagged & ~(3UL << 62); }

//@ cu2cl_shl_int
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline int cu2cl_shl_int(int x, uint count) { return count < 32 ? x << count : 0; }

//@ cu2cl_shr_int
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline int cu2cl_shr_int(int x, uint count) { return x >> min(count, 31u); }

//@ cu2cl_shl_uint
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline uint cu2cl_shl_uint(uint x, uint count) { return count < 32 ? x << count : 0; }

//@ cu2cl_shr_uint
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline uint cu2cl_shr_uint(uint x, uint count) { return count < 32 ? x >> count : 0; }

//@ cu2cl_shl_long
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline long cu2cl_shl_long(long x, uint count) { return count < 64 ? x << count : 0; }

//@ cu2cl_shr_long
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline long cu2cl_shr_long(long x, uint count) { return x >> min(count, 63u); }

//@ cu2cl_shl_ulong
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline ulong cu2cl_shl_ulong(ulong x, uint count) { return count < 64 ? x << count : 0; }

//@ cu2cl_shr_ulong
// In CUDA, a shift by the width or more moves every bit out. OpenCL C wraps the count.
static inline ulong cu2cl_shr_ulong(ulong x, uint count) { return count < 64 ? x >> count : 0; }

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
