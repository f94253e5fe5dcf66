// Elementary functions that OpenCL C lacks, or defines differently.

//@ cu2cl_powi
static inline double cu2cl_powi(double x, int n) { return n == 2 ? x * x : pow(x, (double)n); }

//@ cu2cl_fast_pow
static inline float cu2cl_fast_pow(float x, float y) {
  return y == 2.0f ? x * x : native_exp2(y * native_log2(x));
}

//@ cu2cl_ilogbf
static inline int cu2cl_ilogbf(float x) { return x == 0 || isnan(x) ? INT_MIN : ilogb(x); }

//@ cu2cl_ilogb
static inline int cu2cl_ilogb(double x) { return x == 0 || isnan(x) ? INT_MIN : ilogb(x); }

//@ cu2cl_fpclassifyf
// The values are the host's FP_NAN, FP_INFINITE, FP_ZERO, FP_NORMAL and FP_SUBNORMAL.
static inline int cu2cl_fpclassifyf(float x) {
  return isnan(x) ? 0 : isinf(x) ? 1 : x == 0 ? 2 : isnormal(x) ? 4 : 3;
}

//@ cu2cl_fpclassify
// The values are the host's FP_NAN, FP_INFINITE, FP_ZERO, FP_NORMAL and FP_SUBNORMAL.
static inline int cu2cl_fpclassify(double x) {
  return isnan(x) ? 0 : isinf(x) ? 1 : x == 0 ? 2 : isnormal(x) ? 4 : 3;
}

//@ cu2cl_sincosf_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE float cu2cl_sincosf_SPACE(float x, __SPACE float *sine) {
  float cosine;
  *sine = sincos(x, &cosine);
  return cosine;
}

//@ cu2cl_sincos_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE double cu2cl_sincos_SPACE(double x, __SPACE double *sine) {
  double cosine;
  *sine = sincos(x, &cosine);
  return cosine;
}

//@ cu2cl_fast_sincos_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE float cu2cl_fast_sincos_SPACE(float x, __SPACE float *sine) {
  *sine = native_sin(x);
  return native_cos(x);
}

//@ cu2cl_sincospif_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE float cu2cl_sincospif_SPACE(float x, __SPACE float *sine) {
  *sine = sinpi(x);
  return cospi(x);
}

//@ cu2cl_sincospi_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE double cu2cl_sincospi_SPACE(double x, __SPACE double *sine) {
  *sine = sinpi(x);
  return cospi(x);
}

//@ cu2cl_normf_SPACE
CU2CL_INLINE float cu2cl_normf_SPACE(int count, const __SPACE float *values) {
  float norm = 0;
  for (int i = 0; i < count; ++i)
    norm = hypot(norm, values[i]);
  return norm;
}

//@ cu2cl_norm_SPACE
CU2CL_INLINE double cu2cl_norm_SPACE(int count, const __SPACE double *values) {
  double norm = 0;
  for (int i = 0; i < count; ++i)
    norm = hypot(norm, values[i]);
  return norm;
}
