// What the library's tests share: seeded numbers, arrays on both sides, and a count of failures.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

inline std::mt19937_64 Random(1);
inline int Checks, Failures;

inline void expectNear(const char *What, long long Index, long double Actual, long double Expected,
                       long double Tolerance) {
  ++Checks;
  bool IsRight = Actual == Expected || (Actual != Actual && Expected != Expected) ||
                 std::fabs(Actual - Expected) <= Tolerance;
  if (!IsRight && ++Failures <= 30)
    printf("%s at %lld: %.20Lg, expected %.20Lg\n", What, Index, Actual, Expected);
}

inline void expect(const char *What, long long Index, long double Actual, long double Expected) {
  expectNear(What, Index, Actual, Expected, 0);
}

inline int finish() {
  printf("%d failures in %d checks\n", Failures, Checks);
  return Failures != 0 || Checks == 0;
}

template <class Type> Type *upload(const std::vector<Type> &Host) {
  Type *Device;
  cudaMalloc(&Device, Host.size() * sizeof(Type));
  cudaMemcpy(Device, Host.data(), Host.size() * sizeof(Type), cudaMemcpyHostToDevice);
  return Device;
}

template <class Type> Type *zeros(size_t Count) { return upload(std::vector<Type>(Count)); }

template <class Type> std::vector<Type> download(const Type *Device, size_t Count) {
  std::vector<Type> Host(Count);
  expect("launch", 0, cudaGetLastError(), cudaSuccess);
  expect("copy", 0, cudaMemcpy(Host.data(), Device, Count * sizeof(Type), cudaMemcpyDeviceToHost),
         cudaSuccess);
  return Host;
}

inline std::vector<int> randomInts(size_t Count, int Low, int High) {
  std::vector<int> Values(Count);
  for (int &Value : Values)
    Value = Low + (int)(Random() % (High - Low + 1));
  return Values;
}

// The maps x -> Scale * x + Shift modulo 2^16. Composing them is associative but not commutative.
struct Affine {
  unsigned short Scale, Shift;
  __host__ __device__ Affine(int Seed = 0) : Scale(2 * Seed + 1), Shift(Seed * Seed) {}
  __host__ __device__ int code() const { return Scale * 32749 + Shift / 2; }
};

struct Compose {
  __host__ __device__ Affine operator()(Affine First, Affine Second) const {
    First.Shift = (unsigned)First.Shift * Second.Scale + Second.Shift;
    First.Scale = (unsigned)First.Scale * Second.Scale;
    return First;
  }
};

// References over Values[Begin, End).
inline int sumOf(const std::vector<int> &Values, int Begin, int End) {
  int Sum = 0;
  for (int Index = Begin; Index < End; ++Index)
    Sum += Values[Index];
  return Sum;
}

inline int composeOf(const std::vector<int> &Values, int Begin, int End, Affine Map = {}) {
  for (int Index = Begin; Index < End; ++Index)
    Map = Compose()(Map, Values[Index]);
  return Map.code();
}

// A test is a list of ROW(what a thread computes, what the host expects). These expand it in a
// kernel that has Out and Thread, and in a host loop that has Results and Thread.
#define STORE_ROW(Actual, ...) Out[Row++ * Threads + Thread] = (Actual);
#define CHECK_ROW(Actual, ...)                                                                     \
  expect(#Actual, Thread, Results[Row++ * Threads + Thread], (__VA_ARGS__));
#define COUNT_ROW(...) +1
