// MRG32k3a (L'Ecuyer, "Good parameters and implementations for combined multiple recursive random
// number generators"), in sequences of 2^127 numbers and subsequences of 2^76.
#pragma once

#include "common.h"
#include "jumps.h"

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  CU2CL_SPARE_NORMALS
} curandStateMRG32k3a_t;

namespace cu2cl {
namespace rng {

// One of the two recurrences. Its state is its last three values, from the oldest on.
template <int Which> struct MrgComponent {
  static constexpr unsigned Modulus = Which == 0 ? 4294967087u : 4294944443u;

  // 2^32 is little more than the modulus, so the high word folds into the low one.
  static __host__ __device__ unsigned reduce(unsigned long long Value) {
    Value = (Value >> 32) * (0 - Modulus) + (unsigned)Value;
    Value = (Value >> 32) * (0 - Modulus) + (unsigned)Value;
    return (unsigned)(Value < Modulus ? Value : Value - Modulus);
  }

  static __host__ __device__ unsigned times(unsigned Left, unsigned Right) {
    return reduce((unsigned long long)Left * Right);
  }

  static __host__ __device__ unsigned step(unsigned (&Last)[3]) {
    unsigned Negated = Modulus - Last[0];
    unsigned Next = reduce(Which == 0 ? 1403580ull * Last[1] + 810728ull * Negated
                                      : 527612ull * Last[2] + 1370589ull * Negated);
    Last[0] = Last[1];
    Last[1] = Last[2];
    return Last[2] = Next;
  }

  // Takes 2^Power steps.
  static __host__ __device__ void jump(unsigned (&Last)[3], int Power) {
    unsigned long long Sum[3] = {};
    for (int Term = 0; Term < 3; ++Term) {
      for (int Index = 0; Index < 3; ++Index)
        Sum[Index] += times(mrgJump(Power, 3 * Which + Term), Last[Index]);
      step(Last);
    }
    for (int Index = 0; Index < 3; ++Index)
      Last[Index] = reduce(Sum[Index]);
  }
};

// Takes Count * 2^Power steps.
CU2CL_RAND_API void jump(curandStateMRG32k3a_t *State, unsigned long long Count, int Power) {
  for (; Count != 0; Count >>= 1, ++Power)
    if (Count & 1) {
      MrgComponent<0>::jump(State->s1, Power);
      MrgComponent<1>::jump(State->s2, Power);
    }
}

// From 1 to the first modulus.
CU2CL_RAND_API unsigned nextMrg(curandStateMRG32k3a_t *State) {
  unsigned First = MrgComponent<0>::step(State->s1), Second = MrgComponent<1>::step(State->s2);
  return First - Second + (First > Second ? 0 : MrgComponent<0>::Modulus);
}

} // namespace rng
} // namespace cu2cl

CU2CL_RAND_API double curand_MRG32k3a(curandStateMRG32k3a_t *state) {
  return cu2cl::rng::nextMrg(state);
}

CU2CL_RAND_API unsigned curand(curandStateMRG32k3a_t *state) {
  return (unsigned)(curand_MRG32k3a(state) * 1.000000048662);
}

CU2CL_RAND_API void skipahead(unsigned long long n, curandStateMRG32k3a_t *state) {
  cu2cl::rng::jump(state, n, 0);
}

CU2CL_RAND_API void skipahead_subsequence(unsigned long long n, curandStateMRG32k3a_t *state) {
  cu2cl::rng::jump(state, n, 76);
}

CU2CL_RAND_API void skipahead_sequence(unsigned long long n, curandStateMRG32k3a_t *state) {
  cu2cl::rng::jump(state, n, 127);
}

CU2CL_RAND_API void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStateMRG32k3a_t *state) {
  unsigned Low = seed ? (unsigned)seed ^ 0x55555555u : 1;
  unsigned High = seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1;
  for (int Index = 0; Index < 3; ++Index) {
    state->s1[Index] = cu2cl::rng::MrgComponent<0>::times(Index == 1 ? High : Low, 12345);
    state->s2[Index] = cu2cl::rng::MrgComponent<1>::times(Index == 1 ? Low : High, 12345);
  }
  skipahead_subsequence(subsequence, state);
  skipahead(offset, state);
  cu2cl::rng::dropSpareNormals(state);
}
