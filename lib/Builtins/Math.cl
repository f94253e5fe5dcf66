// Elementary functions that OpenCL C lacks, or defines differently.

//@ cu2cl_powi
static inline double cu2cl_powi(double x, int n) { return n == 2 ? x * x : pow(x, (double)n); }

//@ cu2cl_fast_pow
static inline float cu2cl_fast_pow(float x, float y) {
  return y == 2.0f ? x * x : native_exp2(y * native_log2(x));
}

//@ cu2cl_fast_sincos_SPACE
// Stores the sine and returns the cosine.
CU2CL_INLINE float cu2cl_fast_sincos_SPACE(float x, __SPACE float *sine) {
  *sine = native_sin(x);
  return native_cos(x);
}
