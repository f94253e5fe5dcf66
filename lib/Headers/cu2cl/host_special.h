// The special functions that CUDA has and libm lacks, for the host.

#ifndef CU2CL_HOST_SPECIAL_H
#define CU2CL_HOST_SPECIAL_H

#include <math.h>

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

#endif
