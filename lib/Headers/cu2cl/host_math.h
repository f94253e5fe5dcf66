// The math functions that CUDA adds to host code. Any C++ compiler can read this file.

#ifndef CU2CL_HOST_MATH_H
#define CU2CL_HOST_MATH_H

#include "host_special.h"

// A template loses ties, to the program's own function and to one that a newer libm declares.
#define CU2CL_HOST_FUNCTION template <int = 0> inline

#define CU2CL_EXTREMES(Result, A, B)                                                               \
  CU2CL_HOST_FUNCTION Result(min)(A a, B b) {                                                      \
    return (Result)b < (Result)a ? (Result)b : (Result)a;                                          \
  }                                                                                                \
  CU2CL_HOST_FUNCTION Result(max)(A a, B b) {                                                      \
    return (Result)a < (Result)b ? (Result)b : (Result)a;                                          \
  }
#define CU2CL_INTEGER_EXTREMES(T)                                                                  \
  CU2CL_EXTREMES(signed T, signed T, signed T)                                                     \
  CU2CL_EXTREMES(unsigned T, unsigned T, unsigned T)                                               \
  CU2CL_EXTREMES(unsigned T, signed T, unsigned T)                                                 \
  CU2CL_EXTREMES(unsigned T, unsigned T, signed T)
#define CU2CL_REAL_EXTREMES(Result, A, B)                                                          \
  CU2CL_HOST_FUNCTION Result(min)(A a, B b) { return Result(fmin(a, b)); }                         \
  CU2CL_HOST_FUNCTION Result(max)(A a, B b) { return Result(fmax(a, b)); }
#define CU2CL_NAMED_EXTREMES(Prefix, T)                                                            \
  CU2CL_HOST_FUNCTION T Prefix##min(T a, T b) { return b < a ? b : a; }                            \
  CU2CL_HOST_FUNCTION T Prefix##max(T a, T b) { return a < b ? b : a; }

CU2CL_INTEGER_EXTREMES(int)
CU2CL_INTEGER_EXTREMES(long)
CU2CL_INTEGER_EXTREMES(long long)
CU2CL_REAL_EXTREMES(float, float, float)
CU2CL_REAL_EXTREMES(double, double, double)
CU2CL_REAL_EXTREMES(double, float, double)
CU2CL_REAL_EXTREMES(double, double, float)
CU2CL_NAMED_EXTREMES(u, unsigned)
CU2CL_NAMED_EXTREMES(ll, long long)
CU2CL_NAMED_EXTREMES(ull, unsigned long long)

#define CU2CL_ADDED(Name)                                                                          \
  CU2CL_HOST_FUNCTION double Name(double x) { return double(cu2cl::host::Name(x)); }               \
  CU2CL_HOST_FUNCTION float Name(float x) { return float(cu2cl::host::Name(x)); }                  \
  CU2CL_HOST_FUNCTION float Name##f(float x) { return float(cu2cl::host::Name(x)); }

CU2CL_ADDED(cospi)
CU2CL_ADDED(erfcinv)
CU2CL_ADDED(erfcx)
CU2CL_ADDED(erfinv)
CU2CL_ADDED(normcdf)
CU2CL_ADDED(normcdfinv)
CU2CL_ADDED(rcbrt)
CU2CL_ADDED(rsqrt)
CU2CL_ADDED(sinpi)

#define CU2CL_SINCOSPI(Name, T)                                                                    \
  CU2CL_HOST_FUNCTION void Name(T x, T *sine, T *cosine) {                                         \
    *sine = T(cu2cl::host::sinpi(x));                                                              \
    *cosine = T(cu2cl::host::cospi(x));                                                            \
  }
CU2CL_SINCOSPI(sincospi, double)
CU2CL_SINCOSPI(sincospi, float)
CU2CL_SINCOSPI(sincospif, float)

// The float overloads of what libm has only under two names.
CU2CL_HOST_FUNCTION float exp10(float x) { return exp10f(x); }
CU2CL_HOST_FUNCTION float j0(float x) { return j0f(x); }
CU2CL_HOST_FUNCTION float j1(float x) { return j1f(x); }
CU2CL_HOST_FUNCTION float jn(int n, float x) { return jnf(n, x); }
CU2CL_HOST_FUNCTION float y0(float x) { return y0f(x); }
CU2CL_HOST_FUNCTION float y1(float x) { return y1f(x); }
CU2CL_HOST_FUNCTION float yn(int n, float x) { return ynf(n, x); }
CU2CL_HOST_FUNCTION void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

#undef CU2CL_ADDED
#undef CU2CL_EXTREMES
#undef CU2CL_HOST_FUNCTION
#undef CU2CL_INTEGER_EXTREMES
#undef CU2CL_NAMED_EXTREMES
#undef CU2CL_REAL_EXTREMES
#undef CU2CL_SINCOSPI

#endif
