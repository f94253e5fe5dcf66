// Device arrays of small numbers, and fingerprints that rounding does not change.
#pragma once

#include <cuComplex.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <vector>

#define CHECK(Call) check(Call, #Call)

inline void check(int Status, const char *Call) {
  if (Status != 0) {
    printf("%s gave %d\n", Call, Status);
    exit(1);
  }
}

template <class T>
constexpr bool IsComplex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;
template <class T>
using RealOf =
    std::conditional_t<std::is_same_v<T, double> || std::is_same_v<T, cuDoubleComplex>, double, float>;

template <class T> T number(double Re, double Im = 0) {
  if constexpr (IsComplex<T>)
    return {RealOf<T>(Re), RealOf<T>(Im)};
  else if constexpr (std::is_arithmetic_v<T>)
    return T(Re);
  else
    return T(float(Re));
}

/// From -3 to 3.
inline int smallNumber(unsigned At) { return int((At * 2654435761u >> 13) * 40503u >> 7 & 0xffff) % 7 - 3; }

template <class T> std::vector<T> pattern(size_t Count, unsigned Seed, double Scale = 1) {
  std::vector<T> Values(Count);
  for (size_t At = 0; At < Count; ++At)
    Values[At] = number<T>(Scale * smallNumber(Seed * 7919 + 2 * At),
                           Scale * smallNumber(Seed * 7919 + 2 * At + 1));
  return Values;
}

/// The numbers are multiples of 1/256, but for rounding.
template <class T> unsigned fingerprint(const std::vector<T> &Values) {
  unsigned Hash = 0;
  auto Add = [&](double Part) { Hash = Hash * 1000003 + unsigned(std::llround(Part * 256)); };
  for (const T &Value : Values)
    if constexpr (IsComplex<T>)
      Add(Value.x), Add(Value.y);
    else if constexpr (std::is_arithmetic_v<T>)
      Add(Value);
    else
      Add(float(Value));
  return Hash % 99991;
}

template <class T> class Array {
public:
  Array(const std::vector<T> &Values) : Count(Values.size()) {
    CHECK(cudaMalloc(&Data, Count * sizeof(T)));
    CHECK(cudaMemcpy(Data, Values.data(), Count * sizeof(T), cudaMemcpyHostToDevice));
  }
  Array(size_t Count, unsigned Seed, double Scale = 1) : Array(pattern<T>(Count, Seed, Scale)) {}
  Array(const Array &) = delete;
  ~Array() { cudaFree(Data); }

  operator T *() const { return Data; }

  std::vector<T> read() const {
    std::vector<T> Values(Count);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(Values.data(), Data, Count * sizeof(T), cudaMemcpyDeviceToHost));
    return Values;
  }

  void show() const { printf(" %u", fingerprint(read())); }

  T *Data;
  size_t Count;
};

/// Starts the line of results for one function.
inline void line(const char *Name) { printf("\n%s:", Name); }

/// The one of four functions that takes T.
template <class T, class S, class D, class C, class Z> auto forType(S OfS, D OfD, C OfC, Z OfZ) {
  if constexpr (std::is_same_v<T, float>)
    return OfS;
  else if constexpr (std::is_same_v<T, double>)
    return OfD;
  else if constexpr (std::is_same_v<T, cuComplex>)
    return OfC;
  else
    return OfZ;
}

template <class T> cudaDataType dataType() {
  return forType<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);
}
