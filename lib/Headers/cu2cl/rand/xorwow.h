// XORWOW (Marsaglia, "Xorshift RNGs"), in subsequences of 2^67 numbers.
#pragma once

#include "common.h"
#include "jumps.h"

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  CU2CL_SPARE_NORMALS
} curandStateXORWOW_t, curandState_t, curandState;

namespace cu2cl {
namespace rng {

enum : unsigned { WeylStep = 362437 };

CU2CL_RAND_API void xorshift(unsigned (&Words)[5]) {
  unsigned Oldest = Words[0] ^ Words[0] >> 2;
  Words[0] = Words[1];
  Words[1] = Words[2];
  Words[2] = Words[3];
  Words[3] = Words[4];
  Words[4] ^= Words[4] << 4 ^ Oldest ^ Oldest << 1;
}

// Takes Count * 2^Power steps.
CU2CL_RAND_API void jump(unsigned (&Words)[5], unsigned long long Count, int Power) {
  for (; Count != 0; Count >>= 1, ++Power) {
    if (!(Count & 1))
      continue;
    unsigned Next[5] = {Words[0], Words[1], Words[2], Words[3], Words[4]}, Sum[5] = {};
    for (int Word = 0; Word < 5; ++Word) {
      unsigned Coefficients = xorwowJump(Power, Word);
      for (int Bit = 0; Bit < 32; ++Bit) {
        unsigned Mask = 0 - (Coefficients >> Bit & 1);
        for (int Index = 0; Index < 5; ++Index)
          Sum[Index] ^= Next[Index] & Mask;
        xorshift(Next);
      }
    }
    for (int Index = 0; Index < 5; ++Index)
      Words[Index] = Sum[Index];
  }
}

} // namespace rng
} // namespace cu2cl

CU2CL_RAND_API unsigned curand(curandStateXORWOW_t *state) {
  cu2cl::rng::xorshift(state->v);
  state->d += cu2cl::rng::WeylStep;
  return state->v[4] + state->d;
}

CU2CL_RAND_API void skipahead(unsigned long long n, curandStateXORWOW_t *state) {
  cu2cl::rng::jump(state->v, n, 0);
  state->d += cu2cl::rng::WeylStep * (unsigned)n;
}

CU2CL_RAND_API void skipahead_sequence(unsigned long long n, curandStateXORWOW_t *state) {
  cu2cl::rng::jump(state->v, n, 67);
}

CU2CL_RAND_API void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStateXORWOW_t *state) {
  unsigned Low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
  unsigned High = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  state->d = 6615241 + Low + High;
  state->v[0] = 123456789 + Low;
  state->v[1] = 362436069 ^ Low;
  state->v[2] = 521288629 + High;
  state->v[3] = 88675123 ^ High;
  state->v[4] = 5783321 + Low;
  skipahead_sequence(subsequence, state);
  skipahead(offset, state);
  cu2cl::rng::dropSpareNormals(state);
}
