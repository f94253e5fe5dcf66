// Sobol's quasi-random sequence in Gray code order (Antonov and Saleev), one dimension to a state.
#pragma once

#include "../host_special.h"
#include "normal.h"

namespace cu2cl {
namespace rng {

template <class Word> CU2CL_RAND_API Word sobolPoint(const Word *Directions, Word Index) {
  Word Point = 0;
  for (Word Gray = Index ^ Index >> 1; Gray != 0; Gray >>= 1, ++Directions)
    if (Gray & 1)
      Point ^= *Directions;
  return Point;
}

// The bit in which the Gray codes of Index and the next number differ.
template <class Word> CU2CL_RAND_API int grayBit(Word Index) {
  return __builtin_ctzll(~Index | 1ull << (8 * sizeof(Word) - 1));
}

template <class Word> CU2CL_RAND_API unsigned highBits(Word Point) {
  return (unsigned)(Point >> (8 * sizeof(Word) - 32));
}

template <class Word> CU2CL_RAND_API float quasiUniform(Word Point) {
  return _curand_uniform(highBits(Point));
}

CU2CL_RAND_API double quasiUniformDouble(unsigned Point) { return _curand_uniform_double(Point); }

CU2CL_RAND_API double quasiUniformDouble(unsigned long long Point) {
  return ((double)(Point >> 11) + 0.5) / 9007199254740992.0;
}

template <class Real> CU2CL_RAND_API Real inverseNormal(Real Probability) {
#ifdef __CUDA_ARCH__
  return normcdfinv(Probability);
#else
  return (Real)host::normcdfinv(Probability);
#endif
}

// Box and Muller's pairs would spoil the even spread, so each point is inverted alone. The upper
// half mirrors the lower, where probabilities keep their digits.
template <class Word> CU2CL_RAND_API float quasiNormal(Word Point) {
  bool IsUpper = highBits(Point) > 1u << 31;
  return (IsUpper ? -1 : 1) * inverseNormal(quasiUniform(IsUpper ? ~Point : Point));
}

CU2CL_RAND_API double quasiNormalDouble(unsigned Point) {
  bool IsUpper = Point > 1u << 31;
  return (IsUpper ? -1 : 1) * inverseNormal(((IsUpper ? ~Point : Point) + 0.5) / 4294967296.0);
}

CU2CL_RAND_API double quasiNormalDouble(unsigned long long Point) {
  bool IsUpper = Point > 1ull << 63;
  return (IsUpper ? -1 : 1) * inverseNormal(quasiUniformDouble(IsUpper ? ~Point : Point));
}

} // namespace rng
} // namespace cu2cl

#define CU2CL_SOBOL(Name, Word)                                                                    \
  typedef struct Name {                                                                            \
    Word i, x, c;                                                                                  \
    Word direction_vectors[8 * sizeof(Word)];                                                      \
  } Name##_t;                                                                                      \
  CU2CL_RAND_API void skipahead(Word n, Name *state) {                                             \
    state->i += n;                                                                                 \
    state->x = cu2cl::rng::sobolPoint(state->direction_vectors, state->i);                         \
  }                                                                                                \
  CU2CL_RAND_API void curand_init(const Word *direction_vectors, Word offset, Name *state) {       \
    for (unsigned Bit = 0; Bit < 8 * sizeof(Word); ++Bit)                                          \
      state->direction_vectors[Bit] = direction_vectors[Bit];                                      \
    state->i = state->c = 0;                                                                       \
    skipahead(offset, state);                                                                      \
  }                                                                                                \
  CU2CL_RAND_API Word curand(Name *state) {                                                        \
    Word Point = state->x;                                                                         \
    state->x ^= state->direction_vectors[cu2cl::rng::grayBit(state->i++)];                         \
    return Point;                                                                                  \
  }                                                                                                \
  CU2CL_RAND_API float curand_uniform(Name *state) {                                               \
    return cu2cl::rng::quasiUniform(curand(state));                                                \
  }                                                                                                \
  CU2CL_RAND_API double curand_uniform_double(Name *state) {                                       \
    return cu2cl::rng::quasiUniformDouble(curand(state));                                          \
  }                                                                                                \
  CU2CL_RAND_API float curand_normal(Name *state) {                                                \
    return cu2cl::rng::quasiNormal(curand(state));                                                 \
  }                                                                                                \
  CU2CL_RAND_API double curand_normal_double(Name *state) {                                        \
    return cu2cl::rng::quasiNormalDouble(curand(state));                                           \
  }                                                                                                \
  CU2CL_RAND_API float curand_log_normal(Name *state, float mean, float stddev) {                  \
    return cu2cl::rng::logNormal(curand_normal(state), mean, stddev);                              \
  }                                                                                                \
  CU2CL_RAND_API double curand_log_normal_double(Name *state, double mean, double stddev) {        \
    return cu2cl::rng::logNormal(curand_normal_double(state), mean, stddev);                       \
  }                                                                                                \
  unsigned curand_poisson(Name *state, double lambda) = delete;

CU2CL_SOBOL(curandStateSobol32, unsigned)
CU2CL_SOBOL(curandStateSobol64, unsigned long long)
#undef CU2CL_SOBOL
