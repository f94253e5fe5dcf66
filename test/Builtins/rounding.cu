// Conversions and arithmetic in each rounding mode, against the host's unit in that mode.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/rows.h"

#include <cfenv>

// Keeps the compiler from moving a computation across a change of mode.
template <class T> T late(T value) {
  volatile T copy = value;
  return copy;
}

template <class F> auto inMode(int mode, F compute) {
  fesetround(mode);
  auto result = late(compute());
  fesetround(FE_TONEAREST);
  return result;
}

template <class T> T saturated(Real whole, T ifNaN) {
  using Limits = std::numeric_limits<T>;
  return isnan(whole) ? ifNaN : T(fminl(fmaxl(whole, Limits::min()), Limits::max()));
}

template <class To, class From> To bitsAs(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

#define ROUNDED(mode, call, ...) EXACT(call, inMode(mode, [&] { return __VA_ARGS__; }))
#define ARITHMETIC(mode, r, p, x, y)                                                               \
  ROUNDED(mode, __##p##add_##r(x, y), late(x) + y);                                                \
  ROUNDED(mode, __##p##sub_##r(x, y), late(x) - y);                                                \
  ROUNDED(mode, __##p##mul_##r(x, y), late(x) * y);                                                \
  ROUNDED(mode, __##p##div_##r(x, y), late(x) / y);                                                \
  ROUNDED(mode, __##p##rcp_##r(x), 1 / late(x));                                                   \
  ROUNDED(mode, __##p##sqrt_##r(x), sqrt(late(x)))
#define MODE(mode, r, round)                                                                       \
  ARITHMETIC(mode, r, f, x, y);                                                                    \
  ARITHMETIC(mode, r, d, X, Y);                                                                    \
  ROUNDED(mode, __fmaf_##r(x, y, z), fmaf(late(x), y, z));                                         \
  ROUNDED(mode, __fmaf_ieee_##r(x, y, z), fmaf(late(x), y, z));                                    \
  ROUNDED(mode, __fma_##r(X, Y, Z), fma(late(X), Y, Z));                                           \
  ROUNDED(mode, __double2float_##r(X), float(late(X)));                                            \
  ROUNDED(mode, __int2float_##r(in.a), float(late<Real>(int(in.a))));                              \
  ROUNDED(mode, __uint2float_##r(in.a), float(late<Real>(in.a)));                                  \
  ROUNDED(mode, __ll2float_##r(in.A), float(late<Real>(i64(in.A))));                               \
  ROUNDED(mode, __ull2float_##r(in.A), float(late<Real>(in.A)));                                   \
  ROUNDED(mode, __ll2double_##r(in.A), double(late<Real>(i64(in.A))));                             \
  ROUNDED(mode, __ull2double_##r(in.A), double(late<Real>(in.A)));                                 \
  EXACT(__float2int_##r(x), saturated(round(x), 0));                                               \
  EXACT(__float2uint_##r(x), saturated(round(x), 0u));                                             \
  EXACT(__float2ll_##r(x), saturated(round(x), LLONG_MIN));                                        \
  EXACT(__float2ull_##r(x), saturated(round(x), 1ULL << 63));                                      \
  EXACT(__double2int_##r(X), saturated(round(X), INT_MIN));                                        \
  EXACT(__double2uint_##r(X), saturated(round(X), 1u << 31));                                      \
  EXACT(__double2ll_##r(X), saturated(round(X), LLONG_MIN));                                       \
  EXACT(__double2ull_##r(X), saturated(round(X), 1ULL << 63))

__host__ __device__ void rows(Cursor &cursor, Inputs in) {
  float x = in.x, y = in.y, z = in.z;
  double X = in.X, Y = in.Y, Z = in.Z;
  MODE(FE_TONEAREST, rn, rintl);
  MODE(FE_TOWARDZERO, rz, truncl);
  MODE(FE_UPWARD, ru, ceill);
  MODE(FE_DOWNWARD, rd, floorl);

  // A fused sum would differ where z cancels the rounded product.
  EXACT(__fmul_rn(x, y) + z, late(x * y) + z);
  EXACT(__dadd_rn(X * Y, Z), late(X * Y) + Z);
  EXACT(__frsqrt_rn(x), float(1 / sqrtl(x)));
  EXACT(__int2double_rn(in.a), double(int(in.a)));
  EXACT(__uint2double_rn(in.a), double(in.a));

  EXACT(__float_as_int(x), bitsAs<int>(x));
  EXACT(__float_as_uint(x), bitsAs<unsigned>(x));
  EXACT(__int_as_float(in.a), bitsAs<float>(in.a));
  EXACT(__uint_as_float(in.a), bitsAs<float>(in.a));
  EXACT(__double_as_longlong(X), bitsAs<i64>(X));
  EXACT(__longlong_as_double(in.A), bitsAs<double>(in.A));
  EXACT(__double2hiint(X), int(bitsAs<u64>(X) >> 32));
  EXACT(__double2loint(X), int(bitsAs<u64>(X)));
  EXACT(__hiloint2double(in.a, in.b), bitsAs<double>(u64(in.a) << 32 | in.b));
}
