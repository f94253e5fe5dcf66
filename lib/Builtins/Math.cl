// Integer powers, and the fast approximations.

//@ cu2cl_powi
static inline double cu2cl_powi(double x, int n) { return n == 2 ? x * x : pow(x, (double)n); }

//@ CU2CL_NATIVE
#if ON(native-math)
#define CU2CL_NATIVE(native, precise) native
#else
// The native_ functions may be far less accurate than CUDA's fast ones.
#define CU2CL_NATIVE(native, precise) precise
#endif

//@ cu2cl_fast_cos
#define cu2cl_fast_cos CU2CL_NATIVE(native_cos, cos)

//@ cu2cl_fast_exp
#define cu2cl_fast_exp CU2CL_NATIVE(native_exp, exp)

//@ cu2cl_fast_exp10
#define cu2cl_fast_exp10 CU2CL_NATIVE(native_exp10, exp10)

//@ cu2cl_fast_exp2
#define cu2cl_fast_exp2 CU2CL_NATIVE(native_exp2, exp2)

//@ cu2cl_fast_log
#define cu2cl_fast_log CU2CL_NATIVE(native_log, log)

//@ cu2cl_fast_log10
#define cu2cl_fast_log10 CU2CL_NATIVE(native_log10, log10)

//@ cu2cl_fast_log2
#define cu2cl_fast_log2 CU2CL_NATIVE(native_log2, log2)

//@ cu2cl_fast_sin
#define cu2cl_fast_sin CU2CL_NATIVE(native_sin, sin)

//@ cu2cl_fast_tan
#define cu2cl_fast_tan CU2CL_NATIVE(native_tan, tan)

//@ cu2cl_fast_divide
static inline float cu2cl_fast_divide(float a, float b) {
  return CU2CL_NATIVE(native_divide(a, b), a / b);
}

//@ cu2cl_fast_pow
static inline float cu2cl_fast_pow(float x, float y) {
  return y == 2.0f ? x * x : cu2cl_fast_exp2(y * cu2cl_fast_log2(x));
}

//@ cu2cl_fast_sincos_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE float cu2cl_fast_sincos_SPACE(float x, __SPACE float *sine) {
  *sine = cu2cl_fast_sin(x);
  return cu2cl_fast_cos(x);
}
