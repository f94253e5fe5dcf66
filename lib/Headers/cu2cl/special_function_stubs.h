// C++17's special functions are a third of the time that it takes to read the prelude, and only the
// host can call them. So the device side skips libstdc++'s definitions, and gets declarations.

#ifndef CU2CL_SPECIAL_FUNCTION_STUBS_H
#define CU2CL_SPECIAL_FUNCTION_STUBS_H

#if defined(__CUDA_ARCH__) && defined(__GLIBCXX__) && __cplusplus >= 201703L
#define _GLIBCXX_BITS_SPECFUN_H

// Programs rely on what the skipped header includes: std::min, std::pair, std::numeric_limits.
#include <bits/stl_algobase.h>
#include <limits>

// The arguments after the name are the orders, which take no part in promotion.
#define CU2CL_STUB(Name, ...)                                                                      \
  template <class... T>                                                                            \
  common_type_t<conditional_t<is_integral_v<T>, double, T>...> Name(__VA_ARGS__ T...);             \
  template <class... T> float Name##f(T...);                                                       \
  template <class... T> long double Name##l(T...);

namespace std {
CU2CL_STUB(assoc_laguerre, unsigned, unsigned, )
CU2CL_STUB(assoc_legendre, unsigned, unsigned, )
CU2CL_STUB(beta, )
CU2CL_STUB(comp_ellint_1, )
CU2CL_STUB(comp_ellint_2, )
CU2CL_STUB(comp_ellint_3, )
CU2CL_STUB(cyl_bessel_i, )
CU2CL_STUB(cyl_bessel_j, )
CU2CL_STUB(cyl_bessel_k, )
CU2CL_STUB(cyl_neumann, )
CU2CL_STUB(ellint_1, )
CU2CL_STUB(ellint_2, )
CU2CL_STUB(ellint_3, )
CU2CL_STUB(expint, )
CU2CL_STUB(hermite, unsigned, )
CU2CL_STUB(laguerre, unsigned, )
CU2CL_STUB(legendre, unsigned, )
CU2CL_STUB(riemann_zeta, )
CU2CL_STUB(sph_bessel, unsigned, )
CU2CL_STUB(sph_legendre, unsigned, unsigned, )
CU2CL_STUB(sph_neumann, unsigned, )
} // namespace std

#undef CU2CL_STUB
#endif

#endif
