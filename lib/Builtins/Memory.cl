// Loads through the read-only cache, and tests of address spaces.

//@ CU2CL_LDG_SPACE
#define CU2CL_LDG_SPACE(type, bits, p) (*(p))

//@ CU2CL_LDG_global
// Loads a value that does not change while the kernel runs.
#if ON(ptx)
#define CU2CL_LDG_global(type, bits, p) as_##type(cu2cl_ldg##bits(p))
#define CU2CL_DEFINE_LDG(bits, T, Register, constraint)                                            \
  static inline T cu2cl_ldg##bits(const __global void *p) {                                        \
    Register value;                                                                                \
    __asm__("ld.global.nc.u" #bits " %0, [%1];" : constraint(value) : "l"(p));                     \
    return value;                                                                                  \
  }
CU2CL_DEFINE_LDG(8, uchar, uint, "=r")
CU2CL_DEFINE_LDG(16, ushort, ushort, "=h")
CU2CL_DEFINE_LDG(32, uint, uint, "=r")
CU2CL_DEFINE_LDG(64, ulong, ulong, "=l")
static inline uint4 cu2cl_ldg128(const __global void *p) {
  uint x, y, z, w;
  __asm__("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
          : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
          : "l"(p));
  return (uint4)(x, y, z, w);
}
#else
#define CU2CL_LDG_global(type, bits, p) (*(p))
#endif

//@ cu2cl_in_global
enum { cu2cl_in_global = 0 };

//@ cu2cl_in_local
enum { cu2cl_in_local = 1 };

//@ cu2cl_in_private
enum { cu2cl_in_private = 2 };

//@ cu2cl_in_constant
enum { cu2cl_in_constant = 3 };

//@ cu2cl_space_of_SPACE
CU2CL_INLINE int cu2cl_space_of_SPACE(__SPACE const volatile void *p) { return cu2cl_in_SPACE; }
