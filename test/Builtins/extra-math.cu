// CUDA's own math functions, against long double references. The bounds are those of CUDA's guide,
// or OpenCL's where a row is just the driver's function.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/references.h"
#include "Inputs/rows.h"

#define REAL1(name, single, twice, exact)                                                          \
  ULPS(float, single, name##f(x), exact(x));                                                       \
  ULPS(float, single, name(x), exact(x));                                                          \
  ULPS(double, twice, name(X), exact(X))
#define ADDED(name, single, twice) REAL1(name, single, twice, reference::name)
#define PAIR(T, ulps, name, x, sine, cosine)                                                       \
  {                                                                                                \
    [[maybe_unused]] T s, c;                                                                       \
    ULPS(T, ulps, (name(x, &s, &c), s), sine(x));                                                  \
    ULPS(T, ulps, c, cosine(x));                                                                   \
  }
// Beyond 8, only the absolute error is bounded.
#define BESSEL(name)                                                                               \
  NEAR(float, 9, fabsf(x) < 8 ? 0 : 2.2e-6, name##f(x), name##l(x));                               \
  NEAR(float, 9, fabsf(x) < 8 ? 0 : 2.2e-6, name(x), name##l(x));                                  \
  NEAR(double, 7, fabs(X) < 8 ? 0 : 5e-12, name(X), name##l(X))
#define OF_ORDER(name)                                                                             \
  NEAR(float, 9 + 2.5 * n, 2.2e-6, name##f(n, x), name##l(n, x));                                  \
  NEAR(float, 9 + 2.5 * n, 2.2e-6, name(n, x), name##l(n, x));                                     \
  NEAR(double, 9 + 2.5 * n, 5e-12, name(n, X), name##l(n, X))
#define NORMS(T, f, ulps, x, y, z)                                                                 \
  {                                                                                                \
    [[maybe_unused]] T all[] = {x, y, z, y};                                                       \
    ULPS(T, ulps, norm3d##f(x, y, z), reference::norm(x, y, z, 0));                                \
    ULPS(T, ulps, norm4d##f(x, y, z, y), reference::norm(x, y, z, y));                             \
    ULPS(T, ulps, norm##f(4, all), reference::norm(x, y, z, y));                                   \
    ULPS(T, 2, rhypot##f(x, y), 1 / hypotl(x, y));                                                 \
    ULPS(T, 2, rnorm3d##f(x, y, z), 1 / reference::norm(x, y, z, 0));                              \
    ULPS(T, 2, rnorm4d##f(x, y, z, y), 1 / reference::norm(x, y, z, y));                           \
    ULPS(T, ulps, rnorm##f(4, all), 1 / reference::norm(x, y, z, y));                              \
  }

__host__ __device__ void fast(Cursor &cursor, unsigned bits) {
  float angle = (bits % 6145) / 1024.0f - 3, positive = angle + 3.25f;
  [[maybe_unused]] float s, c;
  NEAR(float, 0, 0x1p-21, __sinf(angle), sinl(angle));
  NEAR(float, 0, 0x1p-21, __cosf(angle), cosl(angle));
  NEAR(float, 0, 0x1p-21, (__sincosf(angle, &s, &c), s), sinl(angle));
  NEAR(float, 0, 0x1p-21, c, cosl(angle));
  NEAR(float, 0, 0x1p-19, __tanf(angle / 4), tanl(angle / 4));
  NEAR(float, 0, 0x1p-11, __tanhf(angle), tanhl(angle));
  ULPS(float, 5, __expf(angle), expl(angle));
  ULPS(float, 10, __exp10f(angle), exp10l(angle));
  NEAR(float, 3, 0x1p-21, __logf(positive), logl(positive));
  NEAR(float, 2, 0x1p-22, __log2f(positive), log2l(positive));
  NEAR(float, 3, 0x1p-23, __log10f(positive), log10l(positive));
  ULPS(float, 16, __powf(positive, angle), powl(positive, angle));
  ULPS(float, 2, __fdividef(angle, positive), Real(angle) / positive);
}

__host__ __device__ void rows(Cursor &cursor, Inputs in) {
  [[maybe_unused]] float x = in.x, y = in.y, z = in.z;
  [[maybe_unused]] double X = in.X, Y = in.Y, Z = in.Z;
  int n = in.a % 20;
  fast(cursor, in.b);

  REAL1(exp10, 2, 1, exp10l);
  ADDED(cospi, 4, 4), ADDED(sinpi, 4, 4), ADDED(rsqrt, 2, 1), ADDED(rcbrt, 1, 1);
  ADDED(erfinv, 2, 5), ADDED(erfcinv, 4, 6), ADDED(erfcx, 4, 4);
  ADDED(normcdf, 5, 5), ADDED(normcdfinv, 5, 8);
  PAIR(float, 2, sincosf, x, sinl, cosl)
  PAIR(float, 2, sincos, x, sinl, cosl)
  PAIR(double, 4, sincos, X, sinl, cosl)
  PAIR(float, 4, sincospif, x, reference::sinpi, reference::cospi)
  PAIR(float, 4, sincospi, x, reference::sinpi, reference::cospi)
  PAIR(double, 4, sincospi, X, reference::sinpi, reference::cospi)
  NORMS(float, f, 3, x, y, z)
  NORMS(double, , 2, X, Y, Z)

#define I0(x) reference::besselI(0, x)
#define I1(x) reference::besselI(1, x)
  REAL1(cyl_bessel_i0, 6, 6, I0), REAL1(cyl_bessel_i1, 6, 6, I1);
  BESSEL(j0), BESSEL(j1), BESSEL(y0), BESSEL(y1), OF_ORDER(jn), OF_ORDER(yn);
  EXACT(jnf(-1 - n, x), NAN), EXACT(yn(-1 - n, X), double(NAN));

  EXACT(fdividef(x, y), x / y);
  ULPS(float, 0, __saturatef(x), x > 1 ? 1 : x > 0 ? x : 0);
  EXACT(!__finitef(x), !std::isfinite(x)), EXACT(!__finite(X), !std::isfinite(X));
  EXACT(!__isinff(x), !std::isinf(x)), EXACT(!__isinf(X), !std::isinf(X));
  EXACT(!__isnanf(x), !std::isnan(x)), EXACT(!__isnan(X), !std::isnan(X));
  EXACT(!__signbitf(x), !std::signbit(x)), EXACT(!__signbit(X), !std::signbit(X));
}
