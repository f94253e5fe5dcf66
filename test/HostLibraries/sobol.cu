// cuRAND's Sobol sequences: the direction vectors, the host API and the device API.
// RUN: cu2cl-nvcc -std=c++17 %s -lcurand -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <curand_kernel.h>

#include <cstring>

using Long = unsigned long long;

template <class T> void showBits(const T *Values, size_t Count) {
  Long Hash = 0;
  for (size_t At = 0; At < Count; ++At) {
    Long Bits = 0;
    memcpy(&Bits, &Values[At], sizeof(T));
    Hash = (Hash ^ Hash >> 29) * 1000003 + Bits;
  }
  printf(" %llu", Hash);
}

template <class T> void showSum(const T *Values, size_t Count) {
  double Sum = 0;
  for (size_t At = 0; At < Count; ++At)
    Sum += smallNumber(At) * Values[At];
  printf(" %.4e", Sum);
}

void fillArrays(curandRngType_t Type, unsigned Dimensions, Long Offset, bool OnHost) {
  curandGenerator_t Generator;
  CHECK((OnHost ? curandCreateGeneratorHost : curandCreateGenerator)(&Generator, Type));
  CHECK(curandSetQuasiRandomGeneratorDimensions(Generator, Dimensions));
  CHECK(curandSetGeneratorOffset(Generator, Offset));
  auto Fill = [&](auto Function, auto Element, size_t Points, auto... Parameters) {
    std::vector<decltype(Element)> Values(Points * Dimensions);
    Array<decltype(Element)> Out(Values);
    int Status = Function(Generator, OnHost ? Values.data() : Out.Data, Values.size(), Parameters...);
    if (!OnHost)
      Values = Out.read();
    if (Status != 0)
      printf(" status %d", Status);
    else if constexpr (sizeof...(Parameters) == 0)
      showBits(Values.data(), Values.size());
    else
      showSum(Values.data(), Values.size());
  };
  printf("\ntype %d, %u dimensions, offset %llu:", Type, Dimensions, Offset);
  Fill(curandGenerateNormal, 0.0f, 11, 1, 2);
  Fill(curandGenerate, 0u, 37);
  Fill(curandGenerateLongLong, 0ull, 37);
  Fill(curandGenerateUniform, 0.0f, 13);
  Fill(curandGenerateLogNormal, 0.0f, 10, 0, 0.5);
  Fill(curandGenerateUniformDouble, 0.0, 51);
  Fill(curandGenerateNormalDouble, 0.0, 9, 1, 2);
  Fill(curandGenerateLogNormalDouble, 0.0, 10, 0, 0.5);
  float Unwritten[1];
  printf(" %d %d %d %d", curandSetPseudoRandomGeneratorSeed(Generator, 1),
         curandSetGeneratorOrdering(Generator, CURAND_ORDERING_PSEUDO_DEFAULT),
         curandSetQuasiRandomGeneratorDimensions(Generator, 0), curandGenerateUniform(Generator, Unwritten, 1));
  CHECK(curandDestroyGenerator(Generator));
}

constexpr int Threads = 32, Draws = 4;

template <class State, class Word> __global__ void draw(Word *Directions, Word *Integers, double *Exact, double *Reals) {
  State Own;
  Integers += threadIdx.x * Draws, Exact += threadIdx.x * Draws, Reals += threadIdx.x * Draws;
  curand_init(Directions + threadIdx.x * 8 * sizeof(Word), (Word(1) << threadIdx.x) - 1, &Own);
  *Integers++ = curand(&Own);
  *Integers++ = curand(&Own);
  skipahead(Word(12345) * threadIdx.x, &Own);
  *Exact++ = curand_uniform(&Own);
  *Exact++ = curand_uniform_double(&Own);
  *Reals++ = curand_normal(&Own);
  *Reals++ = curand_normal_double(&Own);
  *Reals++ = curand_log_normal(&Own, 0, 0.5f);
  *Reals++ = curand_log_normal_double(&Own, 0, 0.5);
  *Integers++ = curand(&Own);
}

template <class State, class Word, size_t Width> void drawOnDevice(Word (*Vectors)[Width]) {
  printf("\nstate of %zu bytes:", sizeof(State));
  showBits(Vectors[0], 3667 * Width);
  Array<Word> Directions(std::vector<Word>(Vectors[0], Vectors[Threads]));
  Array<Word> Integers(std::vector<Word>(Threads * Draws, 0));
  Array<double> Exact(std::vector<double>(Threads * Draws, 0)), Reals(Exact.read());
  draw<State><<<1, Threads>>>(Directions.Data, Integers.Data, Exact, Reals);
  showBits(Integers.read().data(), Integers.Count);
  showBits(Exact.read().data(), Exact.Count);
  showSum(Reals.read().data(), Reals.Count);
}

int main() {
  for (bool OnHost : {true, false})
    for (curandRngType_t Type : {CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64}) {
      fillArrays(Type, 3, 0, OnHost);
      fillArrays(Type, 700, 3000000019, OnHost);
    }
  curandDirectionVectors32_t *Narrow;
  curandDirectionVectors64_t *Wide;
  CHECK(curandGetDirectionVectors32(&Narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  CHECK(curandGetDirectionVectors64(&Wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  drawOnDevice<curandStateSobol32_t>(Narrow);
  drawOnDevice<curandStateSobol64>(Wide);
  puts("");
}
