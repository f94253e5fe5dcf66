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

//@ cu2cl_fdiv_rn
static inline float cu2cl_fdiv_rn(float a, float b) {
#if ON(ptx)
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
#if ON(ptx)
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
// Runs a PTX instruction with the rounding modifier for `direction`.
#if ON(ptx)
#define CU2CL_PTX_DIRECTED(direction, instruction, rest, ...)                                      \
  if (direction == CU2CL_UP)                                                                       \
    __asm__(instruction ".rp" rest : __VA_ARGS__);                                                 \
  else if (direction == CU2CL_DOWN)                                                                \
    __asm__(instruction ".rm" rest : __VA_ARGS__);                                                 \
  else                                                                                             \
    __asm__(instruction ".rz" rest : __VA_ARGS__)
#endif
