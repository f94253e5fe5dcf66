// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"), in
// subsequences of 2^66 numbers.
#pragma once

#include "common.h"

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  // How many numbers of `output` are used up.
  unsigned STATE;
  CU2CL_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

CU2CL_RAND_API uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int Round = 0; Round < 10; ++Round) {
    unsigned long long Left = 0xd2511f53ull * counter.x, Right = 0xcd9e8d57ull * counter.z;
    counter = make_uint4((unsigned)(Right >> 32) ^ counter.y ^ key.x, (unsigned)Right,
                         (unsigned)(Left >> 32) ^ counter.w ^ key.y, (unsigned)Left);
    key.x += 0x9e3779b9u;
    key.y += 0xbb67ae85u;
  }
  return counter;
}

namespace cu2cl {
namespace rng {

// Adds a number of 128 bits to the counter.
CU2CL_RAND_API void advance(curandStatePhilox4_32_10_t *State, unsigned long long Low,
                            unsigned long long High) {
  uint4 Old = State->ctr;
  unsigned long long Sum = ((unsigned long long)Old.y << 32 | Old.x) + Low;
  High += ((unsigned long long)Old.w << 32 | Old.z) + (Sum < Low);
  State->ctr =
      make_uint4((unsigned)Sum, (unsigned)(Sum >> 32), (unsigned)High, (unsigned)(High >> 32));
  State->output = curand_Philox4x32_10(State->ctr, State->key);
}

} // namespace rng
} // namespace cu2cl

CU2CL_RAND_API unsigned curand(curandStatePhilox4_32_10_t *state) {
  uint4 Four = state->output;
  unsigned Used = state->STATE;
  state->STATE = (Used + 1) % 4;
  if (Used == 3)
    cu2cl::rng::advance(state, 1, 0);
  return Used == 0 ? Four.x : Used == 1 ? Four.y : Used == 2 ? Four.z : Four.w;
}

CU2CL_RAND_API uint4 curand4(curandStatePhilox4_32_10_t *state) {
  uint4 Old = state->output;
  cu2cl::rng::advance(state, 1, 0);
  uint4 New = state->output;
  switch (state->STATE) {
  case 1:
    return make_uint4(Old.y, Old.z, Old.w, New.x);
  case 2:
    return make_uint4(Old.z, Old.w, New.x, New.y);
  case 3:
    return make_uint4(Old.w, New.x, New.y, New.z);
  default:
    return Old;
  }
}

CU2CL_RAND_API void skipahead(unsigned long long n, curandStatePhilox4_32_10_t *state) {
  unsigned Used = state->STATE + (unsigned)(n % 4);
  state->STATE = Used % 4;
  cu2cl::rng::advance(state, n / 4 + Used / 4, 0);
}

CU2CL_RAND_API void skipahead_sequence(unsigned long long n, curandStatePhilox4_32_10_t *state) {
  cu2cl::rng::advance(state, 0, n);
}

CU2CL_RAND_API void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStatePhilox4_32_10_t *state) {
  state->ctr = make_uint4(0, 0, 0, 0);
  state->key = make_uint2((unsigned)seed, (unsigned)(seed >> 32));
  state->STATE = (unsigned)(offset % 4);
  cu2cl::rng::advance(state, offset / 4, subsequence);
  cu2cl::rng::dropSpareNormals(state);
}
