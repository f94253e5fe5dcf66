// How a quasi-random generator fills an array. The host and the device run the same code.

#ifndef CU2CL_LIBRARIES_RAND_KERNELS_SOBOL_H
#define CU2CL_LIBRARIES_RAND_KERNELS_SOBOL_H

#include "Request.h"

namespace cu2cl::libraries {

/// The variant is two for 64-bit words, plus one for doubles.
extern const char *const RandSobolImages[];
CU2CL_KERNEL fillSobol(Request Wanted, Index Points, unsigned long long First,
                       const void *Directions, void *Out);

/// The array holds `Points` numbers of one dimension, and then those of the next.
template <class Word, class Real>
__host__ __device__ void fillSobolElement(const Request &Wanted, Index Points,
                                          unsigned long long First, const void *Directions,
                                          Index At, void *Out) {
  const Word *Own = static_cast<const Word *>(Directions) + At / Points * Index(8 * sizeof(Word));
  Word Point = rng::sobolPoint(Own, Word(First + At % Points));
  auto *Reals = static_cast<Real *>(Out);
  if (Wanted.Kind == Bits || Wanted.Kind == LongBits)
    static_cast<Word *>(Out)[At] = Point;
  else if constexpr (sizeof(Real) == sizeof(double))
    Reals[At] = Wanted.isNormal() ? shaped(Wanted, rng::quasiNormalDouble(Point))
                                  : rng::quasiUniformDouble(Point);
  else
    Reals[At] =
        Wanted.isNormal() ? shaped(Wanted, rng::quasiNormal(Point)) : rng::quasiUniform(Point);
}

} // namespace cu2cl::libraries

#endif
