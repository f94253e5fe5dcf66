// What a call of cuRAND's host API asks for.

#ifndef CU2CL_LIBRARIES_RAND_KERNELS_REQUEST_H
#define CU2CL_LIBRARIES_RAND_KERNELS_REQUEST_H

#include "Common/Parameters.h"
#include "curand_kernel.h"

namespace cu2cl::libraries {

enum Distribution { Bits, LongBits, Uniform, Normal, LogNormal, Poisson };

struct Request {
  Index Count;
  /// The bits of two floats or two doubles.
  unsigned long long Mean, Deviation;
  Distribution Kind;

  __host__ __device__ bool isNormal() const { return Kind == Normal || Kind == LogNormal; }
};

template <class Real> __host__ __device__ Real parameterOf(unsigned long long Word) {
  if constexpr (sizeof(Real) == sizeof(double)) {
    rng::DoubleBits Number;
    Number.Bits = Word;
    return Number.Value;
  } else {
    unsigned Low = Word;
    float Number;
    __builtin_memcpy(&Number, &Low, sizeof Number);
    return Number;
  }
}

template <class Real> __host__ __device__ Real shaped(const Request &Wanted, Real Standard) {
  Real Number = parameterOf<Real>(Wanted.Mean) + parameterOf<Real>(Wanted.Deviation) * Standard;
  return Wanted.Kind == LogNormal ? exp(Number) : Number;
}

} // namespace cu2cl::libraries

#endif
