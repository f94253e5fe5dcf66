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

//@ cu2cl_tag
// A pointer that can be in several address spaces is a ulong. A real address starts with bits that
// are all 0 or all 1, so adding 4, 5 or 6 to its top four bits marks it as local, private or constant.
static inline ulong cu2cl_tag(ulong address, ulong tag) { return address + (tag << 60); }

//@ cu2cl_tag_of
static inline ulong cu2cl_tag_of(ulong tagged) { return (tagged + (1UL << 59)) >> 60; }

//@ cu2cl_untag
static inline ulong cu2cl_untag(ulong tagged) { return (long)(tagged << 4) >> 4; }

//@ cu2cl_tag_global
static inline ulong cu2cl_tag_global(__global const volatile void *p) { return (ulong)p; }

//@ CU2CL_TAG_local
#define CU2CL_TAG_local 4

//@ CU2CL_TAG_private
#define CU2CL_TAG_private 5

//@ CU2CL_TAG_constant
#define CU2CL_TAG_constant 6

//@ cu2cl_tag_SPACE
CU2CL_INLINE ulong cu2cl_tag_SPACE(__SPACE const volatile void *p) {
  return p ? cu2cl_tag((ulong)p, CU2CL_TAG_SPACE) : 0;
}

//@ cu2cl_is_SPACE
static inline bool cu2cl_is_SPACE(ulong tagged) { return cu2cl_tag_of(tagged) == CU2CL_TAG_SPACE; }

//@ cu2cl_untag_SPACE
CU2CL_INLINE __SPACE void *cu2cl_untag_SPACE(ulong tagged) {
  return tagged ? (__SPACE void *)cu2cl_untag(tagged) : 0;
}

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
