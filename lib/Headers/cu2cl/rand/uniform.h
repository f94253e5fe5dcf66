// Uniform numbers in (0, 1].
#pragma once

#include "mrg32k3a.h"
#include "philox.h"
#include "xorwow.h"

CU2CL_RAND_API float _curand_uniform(unsigned bits) {
  return bits * 2.3283064e-10f + 1.1641532e-10f;
}

CU2CL_RAND_API double _curand_uniform_double(unsigned bits) { return (bits + 1.0) / 4294967296.0; }

// With 53 random bits.
CU2CL_RAND_API double _curand_uniform_double_hq(unsigned low, unsigned high) {
  return ((double)(low ^ (unsigned long long)high << 21) + 0.5) / 9007199254740992.0;
}

CU2CL_RAND_API double curand_uniform_double(curandStateXORWOW_t *state) {
  unsigned Low = curand(state);
  return _curand_uniform_double_hq(Low, curand(state));
}

CU2CL_RAND_API double curand_uniform_double(curandStatePhilox4_32_10_t *state) {
  return _curand_uniform_double(curand(state));
}

CU2CL_RAND_API double curand_uniform_double(curandStateMRG32k3a_t *state) {
  return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}

CU2CL_RAND_API float curand_uniform(curandStateXORWOW_t *state) {
  return _curand_uniform(curand(state));
}

CU2CL_RAND_API float curand_uniform(curandStatePhilox4_32_10_t *state) {
  return _curand_uniform(curand(state));
}

CU2CL_RAND_API float curand_uniform(curandStateMRG32k3a_t *state) {
  return (float)curand_uniform_double(state);
}

CU2CL_RAND_API float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
  uint4 Bits = curand4(state);
  return make_float4(_curand_uniform(Bits.x), _curand_uniform(Bits.y), _curand_uniform(Bits.z),
                     _curand_uniform(Bits.w));
}

CU2CL_RAND_API double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
  uint4 Bits = curand4(state);
  return make_double2(_curand_uniform_double_hq(Bits.x, Bits.y),
                      _curand_uniform_double_hq(Bits.z, Bits.w));
}

CU2CL_RAND_API double4 curand_uniform4_double(curandStatePhilox4_32_10_t *state) {
  double2 First = curand_uniform2_double(state), Second = curand_uniform2_double(state);
  return make_double4(First.x, First.y, Second.x, Second.y);
}
