// cuRAND's sequences: of the host API across calls, offsets and orderings, and of the device API.
// RUN: cu2cl-nvcc -std=c++17 %s -lcurand -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <curand_kernel.h>

template <class T> void show(const std::vector<T> &Values) {
  if constexpr (std::is_integral_v<T>) {
    printf(" %u", fingerprint(Values));
  } else {
    double Sum = 0;
    for (size_t At = 0; At < Values.size(); ++At)
      Sum += smallNumber(At) * Values[At];
    printf(" %.4e", Sum);
  }
}

void fillArrays(curandRngType_t Type, curandOrdering_t Ordering, unsigned long long Offset, bool OnHost) {
  curandGenerator_t Generator;
  CHECK((OnHost ? curandCreateGeneratorHost : curandCreateGenerator)(&Generator, Type));
  CHECK(curandSetPseudoRandomGeneratorSeed(Generator, 0x123456789abcull));
  CHECK(curandSetGeneratorOrdering(Generator, Ordering));
  CHECK(curandSetGeneratorOffset(Generator, Offset));
  auto Fill = [&](auto Function, auto Element, size_t Count, auto... Parameters) {
    std::vector<decltype(Element)> Values(Count);
    if (OnHost) {
      CHECK(Function(Generator, Values.data(), Count, Parameters...));
    } else {
      Array<decltype(Element)> Out(Values);
      CHECK(Function(Generator, Out, Count, Parameters...));
      Values = Out.read();
    }
    show(Values);
  };
  printf("\ntype %d, ordering %d, offset %llu:", Type, Ordering, Offset);
  Fill(curandGenerate, 0u, 300001);
  Fill(curandGenerateUniform, 0.0f, 1003);
  Fill(curandGenerateNormal, 0.0f, 9002, 1, 2);
  Fill(curandGenerateLogNormal, 0.0f, 1002, 0, 0.5);
  Fill(curandGenerateUniformDouble, 0.0, 5001);
  Fill(curandGenerateNormalDouble, 0.0, 9002, 1, 2);
  Fill(curandGenerateLogNormalDouble, 0.0, 1002, 0, 0.5);
  Fill(curandGenerate, 0u, 7);
  CHECK(curandDestroyGenerator(Generator));
}

constexpr int Threads = 32, Draws = 16;

template <class State> __global__ void draw(unsigned *Integers, double *Reals) {
  State Own;
  Integers += threadIdx.x * Draws, Reals += threadIdx.x * Draws;
  curand_init(77 + (1ull << 40), 1ull << threadIdx.x, 5 + (3ull << threadIdx.x), &Own);
  *Integers++ = curand(&Own);
  skipahead(1ull << 2 * threadIdx.x, &Own);
  *Reals++ = curand_uniform(&Own);
  skipahead_sequence(threadIdx.x + 0ull, &Own);
  *Reals++ = curand_normal(&Own);
  *Reals++ = curand_log_normal(&Own, 0, 0.5f);
  *Reals++ = curand_uniform_double(&Own);
  *Reals++ = curand_normal_double(&Own);
  *Reals++ = curand_normal_double(&Own);
  *Reals++ = curand_log_normal_double(&Own, 0, 0.5);
  *Reals++ = curand_normal2(&Own).y;
  *Integers++ = curand_poisson(&Own, 6.5);
  *Integers++ = curand_poisson(&Own, 5000);
  if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
    *Reals++ = curand_uniform4(&Own).w + curand_normal4(&Own).z;
    *Reals++ = curand_log_normal4(&Own, 0, 0.5f).w;
    *Integers++ = curand_poisson4(&Own, 3).z;
    *Integers++ = curand4(&Own).y;
  }
  *Integers++ = curand(&Own);
}

template <class State> void drawOnDevice() {
  Array<unsigned> Integers(std::vector<unsigned>(Threads * Draws));
  Array<double> Reals(std::vector<double>(Threads * Draws));
  draw<State><<<1, Threads>>>(Integers, Reals);
  printf("\nstate of %zu bytes:", sizeof(State));
  show(Integers.read());
  show(Reals.read());
}

int main() {
  for (bool OnHost : {true, false}) {
    for (curandRngType_t Type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A})
      fillArrays(Type, CURAND_ORDERING_PSEUDO_DEFAULT, OnHost ? 0 : 123456789013, OnHost);
    fillArrays(CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_SEEDED, 5, OnHost);
    fillArrays(CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_LEGACY, 5, OnHost);
  }
  drawOnDevice<curandStateXORWOW_t>();
  drawOnDevice<curandStatePhilox4_32_10_t>();
  drawOnDevice<curandStateMRG32k3a_t>();
  puts("");
}
