// Half precision (f16) and bfloat16 (bf16), held as bit patterns. None needs cl_khr_fp16. The
// suffix x2 marks a pair in one word.

//@ cu2cl_round_to_odd
// Given a rounded value and the sign of its error, the neighbour whose last bit is odd. Narrowing
// that gives what narrowing the exact value would.
static inline float cu2cl_round_to_odd(float nearest, float error) {
  int bits = as_int(nearest);
  if ((bits & 1) == 0 && islessgreater(error, 0.0f))
    bits += (bits ^ as_int(error)) < 0 ? -1 : 1;
  return as_float(bits);
}

//@ cu2cl_odd_fma
// For narrow operands, whose product is exact in float.
static inline float cu2cl_odd_fma(float a, float b, float c) {
  float sum = fma(a, b, c), product = a * b, added = sum - product;
  return cu2cl_round_to_odd(sum, (product - (sum - added)) + (c - added));
}

//@ cu2cl_f16_to_float
static inline float cu2cl_f16_to_float(ushort bits) {
#ifdef __NV_CL_C_VERSION
  float value;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
#else
  return vload_half(0, (const half *)&bits);
#endif
}

//@ cu2cl_bf16_to_float
static inline float cu2cl_bf16_to_float(ushort bits) { return as_float((uint)bits << 16); }

//@ CU2CL_DEFINE_TO_F16
#ifdef __NV_CL_C_VERSION
#define CU2CL_DEFINE_TO_F16(name, ptx, store)                                                      \
  static inline ushort name(float value) {                                                         \
    ushort bits;                                                                                   \
    __asm__("cvt." ptx ".f16.f32 %0, %1;" : "=h"(bits) : "f"(value));                              \
    return bits;                                                                                   \
  }
#else
#define CU2CL_DEFINE_TO_F16(name, ptx, store)                                                      \
  static inline ushort name(float value) {                                                         \
    ushort bits;                                                                                   \
    store(value, 0, (half *)&bits);                                                                \
    return isnan(value) ? 0x7fff : bits;                                                           \
  }
#endif

//@ cu2cl_f16_rn
CU2CL_DEFINE_TO_F16(cu2cl_f16_rn, "rn", vstore_half_rte)

//@ cu2cl_f16_rz
CU2CL_DEFINE_TO_F16(cu2cl_f16_rz, "rz", vstore_half_rtz)

//@ cu2cl_f16_rd
CU2CL_DEFINE_TO_F16(cu2cl_f16_rd, "rm", vstore_half_rtn)

//@ cu2cl_f16_ru
CU2CL_DEFINE_TO_F16(cu2cl_f16_ru, "rp", vstore_half_rtp)

//@ cu2cl_bf16_rn
static inline ushort cu2cl_bf16_rn(float value) {
#ifdef __NV_CL_C_VERSION
  ushort bits;
  __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#else
  return isnan(value) ? 0x7fff : (as_uint(value) + 0x7fff + (as_uint(value) >> 16 & 1)) >> 16;
#endif
}

//@ cu2cl_bf16_rz
static inline ushort cu2cl_bf16_rz(float value) {
  return isnan(value) ? 0x7fff : as_uint(value) >> 16;
}

//@ cu2cl_bf16_rd
static inline ushort cu2cl_bf16_rd(float value) {
  return isnan(value) ? 0x7fff : (as_uint(value) + (signbit(value) ? 0xffff : 0)) >> 16;
}

//@ cu2cl_bf16_ru
static inline ushort cu2cl_bf16_ru(float value) {
  return isnan(value) ? 0x7fff : (as_uint(value) + (signbit(value) ? 0 : 0xffff)) >> 16;
}

//@ CU2CL_DEFINE_NARROW
// An operation on a and b: a PTX instruction, or else an expression.
#ifdef __NV_CL_C_VERSION
#define CU2CL_DEFINE_NARROW(name, T, kind, ptx, portable)                                          \
  static inline T name(T a, T b) {                                                                 \
    T result;                                                                                      \
    __asm__(ptx : "=" kind(result) : kind(a), kind(b));                                            \
    return result;                                                                                 \
  }
#else
#define CU2CL_DEFINE_NARROW(name, T, kind, ptx, portable)                                          \
  static inline T name(T a, T b) { return portable; }
#endif

//@ CU2CL_DEFINE_NARROW_FMA
#ifdef __NV_CL_C_VERSION
#define CU2CL_DEFINE_NARROW_FMA(name, T, kind, format, portable)                                   \
  static inline T name(T a, T b, T c) {                                                            \
    T result;                                                                                      \
    __asm__("fma.rn." format " %0, %1, %2, %3;" : "=" kind(result) : kind(a), kind(b), kind(c));   \
    return result;                                                                                 \
  }
#else
#define CU2CL_DEFINE_NARROW_FMA(name, T, kind, format, portable)                                   \
  static inline T name(T a, T b, T c) { return portable; }
#endif

//@ CU2CL_BOTH_HALVES
#define CU2CL_BOTH_HALVES(f, a, b) upsample(f(a >> 16, b >> 16), f(a, b))

//@ cu2cl_f16_add
CU2CL_DEFINE_NARROW(cu2cl_f16_add, ushort, "h", "add.f16 %0, %1, %2;",
                    cu2cl_f16_rn(cu2cl_f16_to_float(a) + cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_add
CU2CL_DEFINE_NARROW(cu2cl_f16x2_add, uint, "r", "add.f16x2 %0, %1, %2;",
                    CU2CL_BOTH_HALVES(cu2cl_f16_add, a, b))

//@ cu2cl_f16_sub
CU2CL_DEFINE_NARROW(cu2cl_f16_sub, ushort, "h", "sub.f16 %0, %1, %2;",
                    cu2cl_f16_rn(cu2cl_f16_to_float(a) - cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_sub
CU2CL_DEFINE_NARROW(cu2cl_f16x2_sub, uint, "r", "sub.f16x2 %0, %1, %2;",
                    CU2CL_BOTH_HALVES(cu2cl_f16_sub, a, b))

//@ cu2cl_f16_mul
CU2CL_DEFINE_NARROW(cu2cl_f16_mul, ushort, "h", "mul.f16 %0, %1, %2;",
                    cu2cl_f16_rn(cu2cl_f16_to_float(a) * cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_mul
CU2CL_DEFINE_NARROW(cu2cl_f16x2_mul, uint, "r", "mul.f16x2 %0, %1, %2;",
                    CU2CL_BOTH_HALVES(cu2cl_f16_mul, a, b))

//@ cu2cl_f16_fma
CU2CL_DEFINE_NARROW_FMA(cu2cl_f16_fma, ushort, "h", "f16",
                        cu2cl_f16_rn(cu2cl_odd_fma(cu2cl_f16_to_float(a), cu2cl_f16_to_float(b),
                                                   cu2cl_f16_to_float(c))))

//@ cu2cl_f16x2_fma
CU2CL_DEFINE_NARROW_FMA(cu2cl_f16x2_fma, uint, "r", "f16x2",
                        upsample(cu2cl_f16_fma(a >> 16, b >> 16, c >> 16), cu2cl_f16_fma(a, b, c)))

//@ cu2cl_bf16_add
CU2CL_DEFINE_NARROW(cu2cl_bf16_add, ushort, "h",
                    "{ .reg .b16 k; mov.b16 k, 0x3f80; fma.rn.bf16 %0, %1, k, %2; }",
                    cu2cl_bf16_rn(cu2cl_bf16_to_float(a) + cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_add
CU2CL_DEFINE_NARROW(cu2cl_bf16x2_add, uint, "r",
                    "{ .reg .b32 k; mov.b32 k, 0x3f803f80; fma.rn.bf16x2 %0, %1, k, %2; }",
                    CU2CL_BOTH_HALVES(cu2cl_bf16_add, a, b))

//@ cu2cl_bf16_sub
CU2CL_DEFINE_NARROW(cu2cl_bf16_sub, ushort, "h",
                    "{ .reg .b16 k; mov.b16 k, 0xbf80; fma.rn.bf16 %0, %2, k, %1; }",
                    cu2cl_bf16_rn(cu2cl_bf16_to_float(a) - cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_sub
CU2CL_DEFINE_NARROW(cu2cl_bf16x2_sub, uint, "r",
                    "{ .reg .b32 k; mov.b32 k, 0xbf80bf80; fma.rn.bf16x2 %0, %2, k, %1; }",
                    CU2CL_BOTH_HALVES(cu2cl_bf16_sub, a, b))

//@ cu2cl_bf16_mul
CU2CL_DEFINE_NARROW(cu2cl_bf16_mul, ushort, "h",
                    "{ .reg .b16 k; mov.b16 k, 0x8000; fma.rn.bf16 %0, %1, %2, k; }",
                    cu2cl_bf16_rn(cu2cl_bf16_to_float(a) * cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_mul
CU2CL_DEFINE_NARROW(cu2cl_bf16x2_mul, uint, "r",
                    "{ .reg .b32 k; mov.b32 k, 0x80008000; fma.rn.bf16x2 %0, %1, %2, k; }",
                    CU2CL_BOTH_HALVES(cu2cl_bf16_mul, a, b))

//@ cu2cl_bf16_fma
CU2CL_DEFINE_NARROW_FMA(cu2cl_bf16_fma, ushort, "h", "bf16",
                        cu2cl_bf16_rn(cu2cl_odd_fma(cu2cl_bf16_to_float(a), cu2cl_bf16_to_float(b),
                                                    cu2cl_bf16_to_float(c))))

//@ cu2cl_bf16x2_fma
CU2CL_DEFINE_NARROW_FMA(cu2cl_bf16x2_fma, uint, "r", "bf16x2",
                        upsample(cu2cl_bf16_fma(a >> 16, b >> 16, c >> 16),
                                 cu2cl_bf16_fma(a, b, c)))

//@ CU2CL_DEFINE_ATOMIC_LOOP
#define CU2CL_DEFINE_ATOMIC_LOOP(name, T, space, swap, add)                                        \
  CU2CL_INLINE T name(volatile space T *p, T value) {                                              \
    T old, seen = swap(p, 0, 0);                                                                   \
    do {                                                                                           \
      old = seen;                                                                                  \
      seen = swap(p, old, add(old, value));                                                        \
    } while (seen != old);                                                                         \
    return old;                                                                                    \
  }

//@ CU2CL_DEFINE_ATOMIC_PTX
#define CU2CL_DEFINE_ATOMIC_PTX(name, T, space, kind, ptx)                                         \
  CU2CL_INLINE T name(volatile space T *p, T value) {                                              \
    T old;                                                                                         \
    __asm__ volatile("atom" ptx " %0, [%1], %2;"                                                   \
                     : "=" kind(old)                                                               \
                     : "l"((ulong)p), kind(value)                                                  \
                     : "memory");                                                                  \
    return old;                                                                                    \
  }

//@ cu2cl_f16_atomic_add_SPACE
#ifdef __NV_CL_C_VERSION
CU2CL_DEFINE_ATOMIC_PTX(cu2cl_f16_atomic_add_SPACE, ushort, __SPACE, "h",
                        CU2CL_PTX_SPACE ".add.noftz.f16")
#else
CU2CL_DEFINE_ATOMIC_LOOP(cu2cl_f16_atomic_add_SPACE, ushort, __SPACE,
                         cu2cl_atomic_cmpxchg_ushort_SPACE, cu2cl_f16_add)
#endif

//@ cu2cl_f16x2_atomic_add_SPACE
#ifdef __NV_CL_C_VERSION
CU2CL_DEFINE_ATOMIC_PTX(cu2cl_f16x2_atomic_add_SPACE, uint, __SPACE, "r",
                        CU2CL_PTX_SPACE ".add.noftz.f16x2")
#else
CU2CL_DEFINE_ATOMIC_LOOP(cu2cl_f16x2_atomic_add_SPACE, uint, __SPACE, atomic_cmpxchg,
                         cu2cl_f16x2_add)
#endif

//@ cu2cl_bf16_atomic_add_SPACE
CU2CL_DEFINE_ATOMIC_LOOP(cu2cl_bf16_atomic_add_SPACE, ushort, __SPACE,
                         cu2cl_atomic_cmpxchg_ushort_SPACE, cu2cl_bf16_add)

//@ cu2cl_bf16x2_atomic_add_SPACE
CU2CL_DEFINE_ATOMIC_LOOP(cu2cl_bf16x2_atomic_add_SPACE, uint, __SPACE, atomic_cmpxchg,
                         cu2cl_bf16x2_add)
