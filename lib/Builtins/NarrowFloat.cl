// Half precision (f16) and bfloat16 (bf16), held as bit patterns. The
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
#if ON(ptx)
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
#if ON(ptx)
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
#if ON(sm_80)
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

//@ CU2CL_HALF
#if ON(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CU2CL_HALF(type, bits) as_##type(bits)
#endif

//@ CU2CL_DEFINE_F16
// An operation on a and b, of the type T that holds the bits of the type H.
#if ON(sm_53)
#define CU2CL_DEFINE_F16(name, T, H, kind, ptx, operator, portable)                                \
  static inline T name(T a, T b) {                                                                 \
    __asm__(ptx " %0, %0, %1;" : "+" kind(a) : kind(b));                                           \
    return a;                                                                                      \
  }
#elif ON(half)
#define CU2CL_DEFINE_F16(name, T, H, kind, ptx, operator, portable)                                \
  static inline T name(T a, T b) {                                                                 \
    _Pragma("OPENCL FP_CONTRACT OFF") return as_##T(CU2CL_HALF(H, a) operator CU2CL_HALF(H, b));   \
  }
#else
#define CU2CL_DEFINE_F16(name, T, H, kind, ptx, operator, portable)                                \
  static inline T name(T a, T b) { return portable; }
#endif

//@ CU2CL_DEFINE_F16_FMA
#if ON(sm_53)
#define CU2CL_DEFINE_F16_FMA(name, T, H, kind, format, portable)                                   \
  static inline T name(T a, T b, T c) {                                                            \
    __asm__("fma.rn." format " %0, %0, %1, %2;" : "+" kind(a) : kind(b), kind(c));                 \
    return a;                                                                                      \
  }
#elif ON(half)
#define CU2CL_DEFINE_F16_FMA(name, T, H, kind, format, portable)                                   \
  static inline T name(T a, T b, T c) {                                                            \
    return as_##T(fma(CU2CL_HALF(H, a), CU2CL_HALF(H, b), CU2CL_HALF(H, c)));                      \
  }
#else
#define CU2CL_DEFINE_F16_FMA(name, T, H, kind, format, portable)                                   \
  static inline T name(T a, T b, T c) { return portable; }
#endif

//@ CU2CL_BOTH_HALVES
#define CU2CL_BOTH_HALVES(f, a, b) upsample(f(a >> 16, b >> 16), f(a, b))

//@ cu2cl_f16x2_widen
static inline float2 cu2cl_f16x2_widen(uint pair) {
  ushort2 bits = as_ushort2(pair);
  return vload_half2(0, (const half *)&bits);
}

//@ cu2cl_f16x2_narrow
static inline uint cu2cl_f16x2_narrow(float2 values) {
  ushort2 bits;
  vstore_half2_rte(values, 0, (half *)&bits);
  return as_uint(bits);
}

//@ cu2cl_bf16x2_widen
static inline float2 cu2cl_bf16x2_widen(uint pair) {
  return as_float2((uint2)(pair << 16, pair & 0xffff0000));
}

//@ cu2cl_bf16x2_narrow
static inline uint cu2cl_bf16x2_narrow(float2 values) {
  return upsample(cu2cl_bf16_rn(values.y), cu2cl_bf16_rn(values.x));
}

//@ cu2cl_may_round_twice
// Rounding twice errs only from an inexact float halfway between two halves, which ends in 12 zeros.
static inline bool cu2cl_may_round_twice(float a, float b, float c, float sum) {
  return !(as_uint(sum) & 0xfff) & ((sum - c != a * b) | (sum - a * b != c));
}

//@ cu2cl_f16x2_emulate_fma
static inline uint cu2cl_f16x2_emulate_fma(float2 a, float2 b, float2 c) {
  float2 sum = fma(a, b, c);
  // One test of both keeps the usual path short.
  if (!(as_uint(sum.x) & 0xfff) | !(as_uint(sum.y) & 0xfff))
    if (cu2cl_may_round_twice(a.x, b.x, c.x, sum.x) | cu2cl_may_round_twice(a.y, b.y, c.y, sum.y))
      sum = (float2)(cu2cl_odd_fma(a.x, b.x, c.x), cu2cl_odd_fma(a.y, b.y, c.y));
  return cu2cl_f16x2_narrow(sum);
}

//@ cu2cl_f16_add
CU2CL_DEFINE_F16(cu2cl_f16_add, ushort, half, "h", "add.f16", +,
                 cu2cl_f16_rn(cu2cl_f16_to_float(a) + cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_add
CU2CL_DEFINE_F16(cu2cl_f16x2_add, uint, half2, "r", "add.f16x2", +,
                 cu2cl_f16x2_narrow(cu2cl_f16x2_widen(a) + cu2cl_f16x2_widen(b)))

//@ cu2cl_f16_sub
CU2CL_DEFINE_F16(cu2cl_f16_sub, ushort, half, "h", "sub.f16", -,
                 cu2cl_f16_rn(cu2cl_f16_to_float(a) - cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_sub
CU2CL_DEFINE_F16(cu2cl_f16x2_sub, uint, half2, "r", "sub.f16x2", -,
                 cu2cl_f16x2_narrow(cu2cl_f16x2_widen(a) - cu2cl_f16x2_widen(b)))

//@ cu2cl_f16_mul
CU2CL_DEFINE_F16(cu2cl_f16_mul, ushort, half, "h", "mul.f16", *,
                 cu2cl_f16_rn(cu2cl_f16_to_float(a) * cu2cl_f16_to_float(b)))

//@ cu2cl_f16x2_mul
CU2CL_DEFINE_F16(cu2cl_f16x2_mul, uint, half2, "r", "mul.f16x2", *,
                 cu2cl_f16x2_narrow(cu2cl_f16x2_widen(a) * cu2cl_f16x2_widen(b)))

//@ cu2cl_f16_fma
CU2CL_DEFINE_F16_FMA(cu2cl_f16_fma, ushort, half, "h", "f16",
                     cu2cl_f16_rn(cu2cl_odd_fma(cu2cl_f16_to_float(a), cu2cl_f16_to_float(b),
                                                cu2cl_f16_to_float(c))))

//@ cu2cl_f16x2_fma
CU2CL_DEFINE_F16_FMA(cu2cl_f16x2_fma, uint, half2, "r", "f16x2",
                     cu2cl_f16x2_emulate_fma(cu2cl_f16x2_widen(a), cu2cl_f16x2_widen(b),
                                             cu2cl_f16x2_widen(c)))

//@ cu2cl_bf16_fma
static inline ushort cu2cl_bf16_fma(ushort a, ushort b, ushort c) {
#if ON(sm_80)
  __asm__("fma.rn.bf16 %0, %0, %1, %2;" : "+h"(a) : "h"(b), "h"(c));
  return a;
#else
  return cu2cl_bf16_rn(
      cu2cl_odd_fma(cu2cl_bf16_to_float(a), cu2cl_bf16_to_float(b), cu2cl_bf16_to_float(c)));
#endif
}

//@ cu2cl_bf16x2_fma
static inline uint cu2cl_bf16x2_fma(uint a, uint b, uint c) {
#if ON(sm_80)
  __asm__("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
  return a;
#else
  return upsample(cu2cl_bf16_fma(a >> 16, b >> 16, c >> 16), cu2cl_bf16_fma(a, b, c));
#endif
}

//@ CU2CL_DEFINE_BF16
// An operation on a and b. The one instruction that there is multiplies and adds.
#if ON(sm_80)
#define CU2CL_DEFINE_BF16(name, T, fused, portable) static inline T name(T a, T b) { return fused; }
#else
#define CU2CL_DEFINE_BF16(name, T, fused, portable) static inline T name(T a, T b) { return portable; }
#endif

//@ cu2cl_bf16_add
CU2CL_DEFINE_BF16(cu2cl_bf16_add, ushort, cu2cl_bf16_fma(a, 0x3f80, b),
                  cu2cl_bf16_rn(cu2cl_bf16_to_float(a) + cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_add
CU2CL_DEFINE_BF16(cu2cl_bf16x2_add, uint, cu2cl_bf16x2_fma(a, 0x3f803f80, b),
                  CU2CL_BOTH_HALVES(cu2cl_bf16_add, a, b))

//@ cu2cl_bf16_sub
CU2CL_DEFINE_BF16(cu2cl_bf16_sub, ushort, cu2cl_bf16_fma(b, 0xbf80, a),
                  cu2cl_bf16_rn(cu2cl_bf16_to_float(a) - cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_sub
CU2CL_DEFINE_BF16(cu2cl_bf16x2_sub, uint, cu2cl_bf16x2_fma(b, 0xbf80bf80, a),
                  CU2CL_BOTH_HALVES(cu2cl_bf16_sub, a, b))

//@ cu2cl_bf16_mul
CU2CL_DEFINE_BF16(cu2cl_bf16_mul, ushort, cu2cl_bf16_fma(a, b, 0x8000),
                  cu2cl_bf16_rn(cu2cl_bf16_to_float(a) * cu2cl_bf16_to_float(b)))

//@ cu2cl_bf16x2_mul
CU2CL_DEFINE_BF16(cu2cl_bf16x2_mul, uint, cu2cl_bf16x2_fma(a, b, 0x80008000),
                  CU2CL_BOTH_HALVES(cu2cl_bf16_mul, a, b))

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
#if ON(sm_70)
CU2CL_DEFINE_ATOMIC_PTX(cu2cl_f16_atomic_add_SPACE, ushort, __SPACE, "h",
                        CU2CL_PTX_SPACE ".add.noftz.f16")
#else
CU2CL_DEFINE_ATOMIC_LOOP(cu2cl_f16_atomic_add_SPACE, ushort, __SPACE,
                         cu2cl_atomic_cmpxchg_ushort_SPACE, cu2cl_f16_add)
#endif

//@ cu2cl_f16x2_atomic_add_SPACE
#if ON(sm_60)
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
