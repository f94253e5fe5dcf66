// The math functions that CUDA adds to host code. Any C++ compiler can read this file.

#ifndef CU2CL_HOST_MATH_H
#define CU2CL_HOST_MATH_H

#include <math.h>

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

// These compute in long double, which leaves room for their rounding errors.
namespace cu2cl {
namespace host {

constexpr long double Pi = 3.14159265358979323846264338327950288L;
constexpr long double Root2 = 1.41421356237309504880168872420969808L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }

inline long double sinpi(long double x) {
  long double turn = remainderl(x, 2);
  if (fabsl(turn) > 0.5L)
    turn = copysignl(1, turn) - turn;
  return turn == 0 ? copysignl(0, x) : sinl(Pi * turn);
}

inline long double cospi(long double x) { return sinl(Pi * (0.5L - fabsl(remainderl(x, 2)))); }

inline long double erfcx(long double x) {
  if (x < 12)
    return expl(x * x) * erfcl(x);
  long double fraction = x;
  for (int k = 16; k > 0; --k)
    fraction = x + 0.5L * k / fraction;
  return 1 / (sqrtl(Pi) * fraction);
}

// Newton's method on log(erfc(x)), which is concave, for 0 < y <= 0.5.
inline long double erfcinvTail(long double y) {
  long double x = sqrtl(-logl(y));
  for (int step = 0; step < 7; ++step)
    x += (logl(erfcx(x)) - x * x - logl(y)) * erfcx(x) * sqrtl(Pi) / 2;
  return x;
}

inline long double erfinv(long double y) {
  if (fabsl(y) >= 0.5L)
    return copysignl(fabsl(y) == 1 ? HUGE_VALL : erfcinvTail(1 - fabsl(y)), y);
  long double x = y;
  for (int step = 0; step < 5 && y != 0; ++step)
    x -= (erfl(x) - y) * expl(x * x) * sqrtl(Pi) / 2;
  return x;
}

inline long double erfcinv(long double y) {
  return y == 0 ? HUGE_VALL : y < 0.5L ? erfcinvTail(y) : erfinv(1 - y);
}

inline long double normcdf(long double x) { return erfcl(-x / Root2) / 2; }
inline long double normcdfinv(long double y) { return 0 - Root2 * erfcinv(2 * y); }

} // namespace host
} // namespace cu2cl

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
