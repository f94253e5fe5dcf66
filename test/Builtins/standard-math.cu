// The functions of <cmath>, against libm in long double. The bounds are those of CUDA's guide.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/rows.h"

#define REAL1(name, single, twice)                                                                 \
  ULPS(float, allowed(single), name##f(x), name##l(x));                                            \
  ULPS(float, allowed(single), std::name(x), name##l(x));                                          \
  ULPS(double, allowed(twice), name(X), name##l(X))
#define REAL2(name, single, twice)                                                                 \
  ULPS(float, allowed(single), name##f(x, y), name##l(x, y));                                      \
  ULPS(float, allowed(single), std::name(x, y), name##l(x, y));                                    \
  ULPS(double, allowed(twice), name(X, Y), name##l(X, Y))
// The host's function is exact too. `...` are the arguments for float, and `doubles` for double.
#define SAME(name, doubles, ...)                                                                   \
  EXACT(name##f(__VA_ARGS__), name##f(__VA_ARGS__));                                               \
  EXACT(std::name(__VA_ARGS__), name##f(__VA_ARGS__));                                             \
  EXACT(name doubles, name doubles)
#define CLASS(name)                                                                                \
  EXACT(name(x), std::name(x));                                                                    \
  EXACT(std::name(X), std::name(X))
#define RELATION(name)                                                                             \
  EXACT(name(x, y), std::name(x, y));                                                              \
  EXACT(std::name(X, Y), std::name(X, Y))
#define TO_INTEGER(T, name, round)                                                                 \
  EXACT(name##f(x), T(saturated(round(x))));                                                       \
  EXACT(name(x), T(saturated(round(x))));                                                          \
  EXACT(name(X), T(saturated(round(X))))

// These functions are the driver's, and OpenCL asks less of them than CUDA does.
int allowed(int ulps) { return ulps == 0 ? 0 : ulps + 2; }

i64 saturated(Real x) { return x >= 0x1p63L ? LLONG_MAX : x > -0x1p63L ? i64(x) : LLONG_MIN; }

// lgamma has zeros on the negative axis, near which only its absolute error is small.
Real lgammaSlack(Real x, Real epsilon) { return x < 0 && x > -24 ? 64 * epsilon : 0; }

__host__ __device__ void inexact(Cursor &cursor, float x, float y, double X, double Y, int n) {
  REAL1(acos, 2, 2), REAL1(acosh, 4, 3), REAL1(asin, 2, 2), REAL1(asinh, 3, 3);
  REAL1(atan, 2, 2), REAL1(atanh, 3, 2), REAL1(cbrt, 1, 1), REAL1(cos, 2, 2);
  REAL1(cosh, 2, 1), REAL1(erf, 2, 2), REAL1(erfc, 4, 5), REAL1(exp, 2, 1);
  REAL1(exp2, 2, 1), REAL1(expm1, 1, 1), REAL1(log, 1, 1), REAL1(log10, 2, 1);
  REAL1(log1p, 1, 1), REAL1(log2, 1, 1), REAL1(sin, 2, 2), REAL1(sinh, 3, 2);
  REAL1(tan, 4, 2), REAL1(tanh, 2, 1), REAL1(tgamma, 5, 10);
  REAL2(atan2, 3, 2), REAL2(hypot, 3, 2), REAL2(pow, 4, 2);
  NEAR(float, 6, lgammaSlack(x, FLT_EPSILON), lgammaf(x), lgammal(x));
  NEAR(float, 6, lgammaSlack(x, FLT_EPSILON), lgamma(x), lgammal(x));
  NEAR(double, 4, lgammaSlack(X, DBL_EPSILON), lgamma(X), lgammal(X));
  ULPS(double, 2, pow(x, n), powl(x, n));
  ULPS(double, 2, pow(X, n), powl(X, n));

  // Integers and mixed arguments are computed in double.
  ULPS(double, 0, sqrt(n), sqrtl(n));
  ULPS(double, 0, std::fmod(x, Y), fmodl(x, Y));
  ULPS(double, 0, fdim(X, n), fdim(X, double(n)));
  ULPS(double, 0, fmax(n, y), fmaxl(n, y));
}

__host__ __device__ void rows(Cursor &cursor, Inputs in) {
  float x = in.x, y = in.y, z = in.z, part;
  double X = in.X, Y = in.Y, Z = in.Z, Part;
  int n = int(in.a % 19) - 9, shift = int(in.b % 600) - 300, small = int(in.c) / 2, exponent;
  long far = in.A, wide = i64(in.B) / 2;
  inexact(cursor, x, y, X, Y, n);

  SAME(ceil, (X), x), SAME(floor, (X), x), SAME(trunc, (X), x), SAME(round, (X), x);
  SAME(rint, (X), x), SAME(nearbyint, (X), x), SAME(logb, (X), x), SAME(sqrt, (X), x);
  SAME(fabs, (X), x), SAME(copysign, (X, Y), x, y), SAME(fdim, (X, Y), x, y);
  SAME(fmod, (X, Y), x, y), SAME(nextafter, (X, Y), x, y), SAME(fma, (X, Y, Z), x, y, z);
  REAL2(fmax, 0, 0), REAL2(fmin, 0, 0), REAL2(remainder, 0, 0);
  SAME(ldexp, (X, shift), x, shift), SAME(scalbn, (X, shift), x, shift);
  SAME(scalbln, (X, far), x, far);
  SAME(frexp, (X, &exponent), x, &exponent);
  EXACT(isfinite(X) ? exponent : 0, isfinite(X) ? exponent : 0);
  SAME(modf, (X, &Part), x, &part);
  EXACT(part, part), EXACT(Part, Part);
  ULPS(float, 0, remquof(x, y, &exponent), remainderl(x, y));
  ULPS(float, 0, remquo(x, y, &exponent), remainderl(x, y));
  ULPS(double, 0, remquo(X, Y, &exponent), remainderl(X, Y));
  EXACT((remquo(n * 7.0, 3.0, &exponent), exponent % 8), int(rint(n * 7.0 / 3)) % 8);

  EXACT(ilogbf(x), isnan(x) ? INT_MIN : ilogbl(x));
  EXACT(ilogb(x), isnan(x) ? INT_MIN : ilogbl(x));
  EXACT(ilogb(X), isnan(X) ? INT_MIN : ilogbl(X));
  TO_INTEGER(long, lrint, rintl), TO_INTEGER(i64, llrint, rintl);
  TO_INTEGER(long, lround, roundl), TO_INTEGER(i64, llround, roundl);
  EXACT(nanf(""), NAN), EXACT(nan(""), double(NAN));

  CLASS(isfinite), CLASS(isinf), CLASS(isnan), CLASS(signbit), CLASS(abs);
#ifdef __CU2CL__ // nvcc has these only on the host.
  CLASS(isnormal), CLASS(fpclassify);
  RELATION(isgreater), RELATION(isgreaterequal), RELATION(isless), RELATION(islessequal);
  RELATION(islessgreater), RELATION(isunordered);
#endif
  EXACT(abs(small), small < 0 ? -small : small);
  EXACT(abs(wide), wide < 0 ? -wide : wide), EXACT(labs(wide), wide < 0 ? -wide : wide);
  EXACT(std::abs(i64(wide)), labs(wide) + 0LL), EXACT(llabs(wide), labs(wide) + 0LL);
}
