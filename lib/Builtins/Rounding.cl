// Conversions, and arithmetic in a given rounding mode.

//@ cu2cl_float2long
static inline long cu2cl_float2long(float x) { return isnan(x) ? LONG_MIN : convert_long_sat(x); }

//@ cu2cl_float2ulong
static inline ulong cu2cl_float2ulong(float x) {
  return isnan(x) ? 1UL << 63 : convert_ulong_sat(x);
}

//@ cu2cl_double2int
static inline int cu2cl_double2int(double x) { return isnan(x) ? INT_MIN : convert_int_sat(x); }

//@ cu2cl_double2uint
static inline uint cu2cl_double2uint(double x) { return isnan(x) ? 1u << 31 : convert_uint_sat(x); }

//@ cu2cl_double2long
static inline long cu2cl_double2long(double x) { return isnan(x) ? LONG_MIN : convert_long_sat(x); }

//@ cu2cl_double2ulong
static inline ulong cu2cl_double2ulong(double x) {
  return isnan(x) ? 1UL << 63 : convert_ulong_sat(x);
}

//@ cu2cl_fadd_rn
// Never fused with a neighbouring operation.
static inline float cu2cl_fadd_rn(float a, float b) {
#ifdef __NV_CL_C_VERSION
  __asm__("add.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
#else
#pragma OPENCL FP_CONTRACT OFF
  return a + b;
#endif
}

//@ cu2cl_fmul_rn
// Never fused with a neighbouring operation.
static inline float cu2cl_fmul_rn(float a, float b) {
#ifdef __NV_CL_C_VERSION
  __asm__("mul.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
#else
#pragma OPENCL FP_CONTRACT OFF
  return a * b;
#endif
}

//@ cu2cl_dadd_rn
// Never fused with a neighbouring operation.
static inline double cu2cl_dadd_rn(double a, double b) {
#ifdef __NV_CL_C_VERSION
  __asm__("add.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
  return a;
#else
#pragma OPENCL FP_CONTRACT OFF
  return a + b;
#endif
}

//@ cu2cl_dmul_rn
// Never fused with a neighbouring operation.
static inline double cu2cl_dmul_rn(double a, double b) {
#ifdef __NV_CL_C_VERSION
  __asm__("mul.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
  return a;
#else
#pragma OPENCL FP_CONTRACT OFF
  return a * b;
#endif
}

//@ cu2cl_fdiv_rn
static inline float cu2cl_fdiv_rn(float a, float b) {
#ifdef __NV_CL_C_VERSION
  __asm__("div.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
#else
  return a / b;
#endif
}

//@ cu2cl_ddiv_rn
static inline double cu2cl_ddiv_rn(double a, double b) { return a / b; }

//@ cu2cl_fsqrt_rn
static inline float cu2cl_fsqrt_rn(float x) {
#ifdef __NV_CL_C_VERSION
  __asm__("sqrt.rn.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return sqrt(x);
#endif
}

//@ cu2cl_dsqrt_rn
static inline double cu2cl_dsqrt_rn(double x) { return sqrt(x); }

//@ cu2cl_frsqrt_rn
static inline float cu2cl_frsqrt_rn(float x) {
  if (!(x > 0 && x < INFINITY))
    return rsqrt(x);
  int exponent;
  float m = frexp(x, &exponent);
  m = exponent & 1 ? 2 * m : m;
  // One third-order step, from a residual 1 - m * r * r that is computed in twice the precision.
  float r = rsqrt(m), high = cu2cl_fmul_rn(m, r), low = fma(m, r, -high);
  float residual = fma(-low, r, fma(-high, r, 1.0f));
  return ldexp(fma(fma(0.375f, residual, 0.5f), r * residual, r), -(exponent >> 1));
}

//@ CU2CL_TO_ZERO
#define CU2CL_TO_ZERO 0

//@ CU2CL_UP
#define CU2CL_UP 1

//@ CU2CL_DOWN
#define CU2CL_DOWN (-1)

//@ CU2CL_PTX_DIRECTED
// Replaces `a` by the result of a PTX instruction, with the rounding modifier for `direction`.
#define CU2CL_PTX_DIRECTED(direction, op, operands, reg, a, b, c)                                  \
  if (direction == CU2CL_UP)                                                                       \
    __asm__(op ".rp" operands : "+" reg(a) : reg(b), reg(c));                                      \
  else if (direction == CU2CL_DOWN)                                                                \
    __asm__(op ".rm" operands : "+" reg(a) : reg(b), reg(c));                                      \
  else                                                                                             \
    __asm__(op ".rz" operands : "+" reg(a) : reg(b), reg(c))

//@ CU2CL_DEFINE_DIRECTED
// Defines P##fma, P##div and P##sqrt, which round a T in a given direction.
#ifdef __NV_CL_C_VERSION
#define CU2CL_DEFINE_DIRECTED(T, P, digits, type, reg)                                             \
  static inline T P##fma(int direction, T a, T b, T c) {                                           \
    CU2CL_PTX_DIRECTED(direction, "fma", type " %0, %0, %1, %2;", reg, a, b, c);                   \
    return a;                                                                                      \
  }                                                                                                \
  static inline T P##div(int direction, T a, T b) {                                                \
    CU2CL_PTX_DIRECTED(direction, "div", type " %0, %0, %1;", reg, a, b, b);                       \
    return a;                                                                                      \
  }                                                                                                \
  static inline T P##sqrt(int direction, T a) {                                                    \
    CU2CL_PTX_DIRECTED(direction, "sqrt", type " %0, %0;", reg, a, a, a);                          \
    return a;                                                                                      \
  }
#else
// Each rounds to nearest, finds on which side the exact result lies, and steps there if it must.
// P##excess has the sign of a * b + c - r, for finite values. It scales the terms to near 1, keeps
// a negligible term just large enough to count, and sums them without error.
#define CU2CL_DEFINE_DIRECTED(T, P, digits, type, reg)                                             \
  static inline T P##excess(T a, T b, T c, T r) {                                                  \
    int ea, eb, ec;                                                                                \
    T ma = frexp(a, &ea), mb = frexp(b, &eb), mc = frexp(c, &ec), high = fma(ma, mb, (T)0);        \
    int top = high == 0 ? ec : c == 0 ? ea + eb : max(ea + eb, ec), least = -2 * digits - 8;       \
    int shift = max(ea + eb - top, least);                                                         \
    T terms[4] = {ldexp(fma(ma, mb, -high), shift), ldexp(high, shift),                            \
                  ldexp(mc, max(ec - top, least)), -ldexp(r, -top)};                               \
    for (int i = 1; i < 4; ++i)                                                                    \
      for (int j = 0; j < i; ++j) {                                                                \
        T sum = terms[i] + terms[j], part = sum - terms[i];                                        \
        terms[j] = (terms[i] - (sum - part)) + (terms[j] - part);                                  \
        terms[i] = sum;                                                                            \
      }                                                                                            \
    return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] + terms[0];              \
  }                                                                                                \
  static inline T P##step(int direction, T r, T excess) {                                          \
    if (direction == CU2CL_TO_ZERO)                                                                \
      return excess * sign(r) < 0 ? nextafter(r, copysign((T)0, r)) : r;                           \
    return excess * direction > 0 ? nextafter(r, direction * (T)INFINITY) : r;                     \
  }                                                                                                \
  static inline T P##fma(int direction, T a, T b, T c) {                                           \
    /* A sum that cancels exactly is -0 when rounding down. */                                     \
    T r = direction == CU2CL_DOWN ? -fma(-a, b, -c) : fma(a, b, c);                                \
    if (!isfinite(a) || !isfinite(b) || !isfinite(c))                                              \
      return r;                                                                                    \
    return P##step(direction, r, isinf(r) ? -r : P##excess(a, b, c, r));                           \
  }                                                                                                \
  static inline T P##div(int direction, T a, T b) {                                                \
    T r = a / b;                                                                                   \
    if (!isfinite(a) || !isfinite(b) || b == 0)                                                    \
      return r;                                                                                    \
    return P##step(direction, r, isinf(r) ? -r : P##excess(-r, b, a, 0) * sign(b));                \
  }                                                                                                \
  static inline T P##sqrt(int direction, T a) {                                                    \
    T r = sqrt(a);                                                                                 \
    return isfinite(r) ? P##step(direction, r, P##excess(-r, r, a, 0)) : r;                        \
  }
#endif

//@ cu2cl_ffma
CU2CL_DEFINE_DIRECTED(float, cu2cl_f, FLT_MANT_DIG, ".f32", "f")

//@ cu2cl_fdiv
// Defined with cu2cl_ffma.

//@ cu2cl_fsqrt
// Defined with cu2cl_ffma.

//@ cu2cl_fadd
static inline float cu2cl_fadd(int direction, float a, float b) {
  return cu2cl_ffma(direction, a, 1, b);
}

//@ cu2cl_fmul
// Adds the zero that leaves the sign of a zero product alone.
static inline float cu2cl_fmul(int direction, float a, float b) {
  return cu2cl_ffma(direction, a, b, direction == CU2CL_DOWN ? 0.0f : -0.0f);
}

//@ cu2cl_dfma
CU2CL_DEFINE_DIRECTED(double, cu2cl_d, DBL_MANT_DIG, ".f64", "d")

//@ cu2cl_ddiv
// Defined with cu2cl_dfma.

//@ cu2cl_dsqrt
// Defined with cu2cl_dfma.

//@ cu2cl_dadd
static inline double cu2cl_dadd(int direction, double a, double b) {
  return cu2cl_dfma(direction, a, 1, b);
}

//@ cu2cl_dmul
// Adds the zero that leaves the sign of a zero product alone.
static inline double cu2cl_dmul(int direction, double a, double b) {
  return cu2cl_dfma(direction, a, b, direction == CU2CL_DOWN ? 0.0f : -0.0f);
}
