// Slow, plain definitions of the functions that libm lacks.

#include <math.h>

namespace reference {

using Real = long double;
const Real Pi = acosl(-1);

inline Real rsqrt(Real x) { return 1 / sqrtl(x); }
inline Real rcbrt(Real x) { return 1 / cbrtl(x); }

inline Real sinpi(Real x) {
  Real whole = rintl(x);
  return sinl(Pi * (x - whole)) * (fmodl(whole, 2) != 0 ? -1 : 1);
}
inline Real cospi(Real x) { return sinpi(0.5L - fabsl(remainderl(x, 2))); }

// The positive x at which `reached` turns true.
template <class Reached> Real bisect(Reached reached) {
  Real low = ldexpl(1, -1100), high = 30;
  for (int step = 0; step < 76; ++step) {
    Real middle = sqrtl(low * high);
    (reached(middle) ? high : low) = middle;
  }
  return high;
}

inline Real erfcinv(Real y);

inline Real erfinv(Real y) {
  if (!(fabsl(y) <= 0.5L))
    return isnan(y) ? y : copysignl(erfcinv(1 - fabsl(y)), y);
  return copysignl(bisect([&](Real x) { return erfl(x) >= fabsl(y); }), y);
}

inline Real erfcinv(Real y) {
  if (!(y < 0.5L))
    return erfinv(1 - y);
  return y < 0 ? NAN : y == 0 ? INFINITY : bisect([&](Real x) { return erfcl(x) <= y; });
}

inline Real erfcx(Real x) {
  if (!(x > 100))
    return x < -100 ? INFINITY : expl(x * x) * (1 + fmal(x, x, -(x * x))) * erfcl(x);
  Real sum = 0, term = 1;
  for (int k = 1; k < 10; term *= -(2 * k++ - 1) / (2 * x * x))
    sum += term;
  return sum / (x * sqrtl(Pi));
}

inline Real normcdf(Real x) { return erfcl(-x / sqrtl(2)) / 2; }
inline Real normcdfinv(Real y) { return -sqrtl(2) * erfcinv(2 * y); }

inline Real besselI(int order, Real x) {
  if (!(fabsl(x) < 800))
    return (order ? x : fabsl(x)) * INFINITY;
  Real sum = 0, term = order ? x / 2 : 1;
  for (int k = 1; sum + term != sum; ++k) {
    sum += term;
    term *= x * x / (4 * k * (k + order));
  }
  return sum;
}

inline Real norm(Real a, Real b, Real c, Real d) { return hypotl(hypotl(a, b), hypotl(c, d)); }

} // namespace reference
