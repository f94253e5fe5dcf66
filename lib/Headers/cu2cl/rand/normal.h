// Normal and log-normal numbers, by Box and Muller's transform.
#pragma once

#include "uniform.h"

namespace cu2cl {
namespace rng {

CU2CL_RAND_API float2 boxMuller(float Uniform, float Angle) {
  float Radius = sqrtf(-2 * logf(Uniform));
#ifdef __CUDA_ARCH__
  return make_float2(Radius * __sinf(Angle), Radius * __cosf(Angle));
#else
  return make_float2(Radius * sinf(Angle), Radius * cosf(Angle));
#endif
}

CU2CL_RAND_API float2 boxMuller(unsigned First, unsigned Second) {
  const float Step = 2.3283064e-10f * 6.2831855f;
  return boxMuller(_curand_uniform(First), Second * Step + Step / 2);
}

CU2CL_RAND_API double2 boxMuller(double Uniform, double Turns) {
  double Radius = sqrt(-2 * log(Uniform));
#ifdef __CUDA_ARCH__
  return make_double2(Radius * sinpi(2 * Turns), Radius * cospi(2 * Turns));
#else
  double Angle = 6.283185307179586 * Turns;
  return make_double2(Radius * sin(Angle), Radius * cos(Angle));
#endif
}

union DoubleBits {
  double Value;
  unsigned long long Bits;
};

} // namespace rng
} // namespace cu2cl

template <class State> CU2CL_RAND_API float2 curand_normal2(State *state) {
  unsigned First = curand(state);
  return cu2cl::rng::boxMuller(First, curand(state));
}

CU2CL_RAND_API float2 curand_normal2(curandStateMRG32k3a_t *state) {
  float First = curand_uniform(state);
  return cu2cl::rng::boxMuller(First, curand_uniform(state) * 6.2831855f);
}

CU2CL_RAND_API float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
  uint4 Bits = curand4(state);
  float2 First = cu2cl::rng::boxMuller(Bits.x, Bits.y);
  float2 Second = cu2cl::rng::boxMuller(Bits.z, Bits.w);
  return make_float4(First.x, First.y, Second.x, Second.y);
}

template <class State> CU2CL_RAND_API double2 curand_normal2_double(State *state) {
  double First = curand_uniform_double(state);
  return cu2cl::rng::boxMuller(First, curand_uniform_double(state));
}

CU2CL_RAND_API double2 curand_normal2_double(curandStatePhilox4_32_10_t *state) {
  double2 Uniform = curand_uniform2_double(state);
  return cu2cl::rng::boxMuller(Uniform.x, Uniform.y);
}

CU2CL_RAND_API double4 curand_normal4_double(curandStatePhilox4_32_10_t *state) {
  double2 First = curand_normal2_double(state), Second = curand_normal2_double(state);
  return make_double4(First.x, First.y, Second.x, Second.y);
}

namespace cu2cl {
namespace rng {

// A spare number serves only the distribution that left it.
enum Spare { NoSpare, SpareNormal, SpareLogNormal };

CU2CL_RAND_API float logNormal(float Normal, float Mean, float Deviation) {
  return expf(Mean + Deviation * Normal);
}

CU2CL_RAND_API double logNormal(double Normal, double Mean, double Deviation) {
  return exp(Mean + Deviation * Normal);
}

template <class State> CU2CL_RAND_API float useSpare(State *Generator) {
  Generator->boxmuller_flag = NoSpare;
  return Generator->boxmuller_extra;
}

template <class State> CU2CL_RAND_API float keepSecond(State *Generator, Spare Kind, float2 Pair) {
  Generator->boxmuller_flag = Kind;
  Generator->boxmuller_extra = Pair.y;
  return Pair.x;
}

template <class State> CU2CL_RAND_API double useSpareDouble(State *Generator) {
  DoubleBits Kept;
  Kept.Bits = Generator->boxmuller_extra_bits;
  Generator->boxmuller_flag_double = NoSpare;
  return Kept.Value;
}

template <class State>
CU2CL_RAND_API double keepSecond(State *Generator, Spare Kind, double2 Pair) {
  DoubleBits Kept = {Pair.y};
  Generator->boxmuller_flag_double = Kind;
  Generator->boxmuller_extra_bits = Kept.Bits;
  return Pair.x;
}

} // namespace rng
} // namespace cu2cl

template <class State> CU2CL_RAND_API float curand_normal(State *state) {
  using namespace cu2cl::rng;
  if (state->boxmuller_flag == SpareNormal)
    return useSpare(state);
  return keepSecond(state, SpareNormal, curand_normal2(state));
}

template <class State> CU2CL_RAND_API double curand_normal_double(State *state) {
  using namespace cu2cl::rng;
  if (state->boxmuller_flag_double == SpareNormal)
    return useSpareDouble(state);
  return keepSecond(state, SpareNormal, curand_normal2_double(state));
}

template <class State>
CU2CL_RAND_API float2 curand_log_normal2(State *state, float mean, float stddev) {
  using cu2cl::rng::logNormal;
  float2 Normal = curand_normal2(state);
  return make_float2(logNormal(Normal.x, mean, stddev), logNormal(Normal.y, mean, stddev));
}

template <class State>
CU2CL_RAND_API double2 curand_log_normal2_double(State *state, double mean, double stddev) {
  using cu2cl::rng::logNormal;
  double2 Normal = curand_normal2_double(state);
  return make_double2(logNormal(Normal.x, mean, stddev), logNormal(Normal.y, mean, stddev));
}

template <class State>
CU2CL_RAND_API float curand_log_normal(State *state, float mean, float stddev) {
  using namespace cu2cl::rng;
  if (state->boxmuller_flag == SpareLogNormal)
    return useSpare(state);
  return keepSecond(state, SpareLogNormal, curand_log_normal2(state, mean, stddev));
}

template <class State>
CU2CL_RAND_API double curand_log_normal_double(State *state, double mean, double stddev) {
  using namespace cu2cl::rng;
  if (state->boxmuller_flag_double == SpareLogNormal)
    return useSpareDouble(state);
  return keepSecond(state, SpareLogNormal, curand_log_normal2_double(state, mean, stddev));
}

CU2CL_RAND_API float4 curand_log_normal4(curandStatePhilox4_32_10_t *state, float mean,
                                         float stddev) {
  float2 First = curand_log_normal2(state, mean, stddev);
  float2 Second = curand_log_normal2(state, mean, stddev);
  return make_float4(First.x, First.y, Second.x, Second.y);
}

CU2CL_RAND_API double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *state, double mean,
                                                 double stddev) {
  double2 First = curand_log_normal2_double(state, mean, stddev);
  double2 Second = curand_log_normal2_double(state, mean, stddev);
  return make_double4(First.x, First.y, Second.x, Second.y);
}
