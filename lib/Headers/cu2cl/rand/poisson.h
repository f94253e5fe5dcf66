// Poisson numbers.
#pragma once

#include "normal.h"

namespace cu2cl {
namespace rng {

// Knuth's method: how many uniform numbers it takes to bring e^Mean down to 1.
template <class State> CU2CL_RAND_API unsigned smallPoisson(State *Generator, float Mean) {
  unsigned Count = 0;
  for (float Product = expf(Mean); (Product *= curand_uniform(Generator)) > 1;)
    ++Count;
  return Count;
}

// Hoermann, "The transformed rejection method for generating Poisson random variables".
template <class State> CU2CL_RAND_API unsigned rejectionPoisson(State *Generator, double Mean) {
  double B = 0.931 + 2.53 * sqrt(Mean), A = -0.059 + 0.02483 * B;
  double Scale = 1.1239 + 1.1328 / (B - 3.4), Squeeze = 0.9277 - 3.6224 / (B - 2);
  while (true) {
    double U = curand_uniform_double(Generator) - 0.5, V = curand_uniform_double(Generator);
    double Margin = 0.5 - fabs(U), Count = floor((2 * A / Margin + B) * U + Mean + 0.43);
    if (Margin >= 0.07 && V <= Squeeze)
      return (unsigned)Count;
    if (Count >= 0 && (Margin >= 0.013 || V <= Margin) &&
        log(V * Scale / (A / (Margin * Margin) + B)) <=
            Count * log(Mean) - Mean - lgamma(Count + 1))
      return (unsigned)Count;
  }
}

} // namespace rng
} // namespace cu2cl

template <class State> CU2CL_RAND_API unsigned curand_poisson(State *state, double lambda) {
  if (lambda > 4000)
    return (unsigned)(sqrt(lambda) * curand_normal_double(state) + lambda + 0.5);
  return lambda >= 64 ? cu2cl::rng::rejectionPoisson(state, lambda)
                      : cu2cl::rng::smallPoisson(state, (float)lambda);
}

CU2CL_RAND_API uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double lambda) {
  unsigned Counts[4];
  for (unsigned &Count : Counts)
    Count = curand_poisson(state, lambda);
  return make_uint4(Counts[0], Counts[1], Counts[2], Counts[3]);
}
