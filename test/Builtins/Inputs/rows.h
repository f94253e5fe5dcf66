// Runs many rows in one kernel, and compares each result with a reference from the host.
//
// A test defines `rows`, out of EXACT, ULPS and NEAR. On the device these evaluate their call; on
// the host, their reference, whose type must be the call's.

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

using u64 = unsigned long long;
using i64 = long long;
using Real = long double;

struct Inputs {
  float x, y, z;
  double X, Y, Z;
  unsigned a, b, c;
  u64 A, B;
};

struct Result {
  double real;
  u64 integer;
  int type;
};

template <class T> __host__ __device__ inline Result resultOf(T value) {
  if constexpr (std::is_floating_point<T>::value)
    return {value, 0, 100 + sizeof(T)};
  else
    return {0, u64(value), int(10 * std::is_signed<T>::value + sizeof(T))};
}

struct Cursor {
  Result *next;
  const Inputs *in;
};

#ifdef __CUDA_ARCH__
#define EXACT(call, ...) (*cursor.next++ = resultOf(call))
#define NEAR(T, ulps, absolute, call, ...) EXACT(call)
#else
#define EXACT(call, ...) checkExact(cursor, #call, resultOf(__VA_ARGS__))
#define NEAR(T, ulps, absolute, call, ...) checkNear<T>(cursor, #call, __VA_ARGS__, ulps, absolute)
#endif
#define ULPS(T, ulps, call, ...) NEAR(T, ulps, 0, call, __VA_ARGS__)

__host__ __device__ void rows(Cursor &cursor, Inputs in);

static std::map<std::string, int> failures;

inline void report(const Cursor &cursor, const char *call, Result got, Result want, double ulps) {
  const Inputs &in = *cursor.in;
  if (failures[call + std::to_string(want.type)]++ < 2)
    printf("%s: %a %llx (type %d), not %a %llx (type %d), %.1f ulps\n"
           "  xyz %a %a %a XYZ %a %a %a abc %x %x %x AB %llx %llx\n",
           call, got.real, got.integer, got.type, want.real, want.integer, want.type, ulps, in.x,
           in.y, in.z, in.X, in.Y, in.Z, in.a, in.b, in.c, in.A, in.B);
}

inline void checkExact(Cursor &cursor, const char *call, Result want) {
  Result got = *cursor.next++;
  bool same = std::isnan(want.real)
                  ? std::isnan(got.real)
                  : got.real == want.real && std::signbit(got.real) == std::signbit(want.real);
  if (!same || got.integer != want.integer || got.type != want.type)
    report(cursor, call, got, want, 0);
}

// As in CUDA's tables, the error is counted from the correctly rounded result.
template <class T>
void checkNear(Cursor &cursor, const char *call, Real exact, double ulps, Real absolute) {
  using Limits = std::numeric_limits<T>;
  Result got = *cursor.next++, want = resultOf(T(exact));
  auto finite = [](Real v) {
    return std::isinf(v) ? copysignl(ldexpl(1, Limits::max_exponent), v) : v;
  };
  Real error = fabsl(finite(got.real) - finite(want.real));
  Real ulp = ldexpl(Limits::epsilon(), ilogbl(fmaxl(fabsl(finite(want.real)), Limits::min())));
  bool close = std::isnan(exact) ? std::isnan(got.real) : error <= fmaxl(ulps * ulp, absolute);
  if (!close || got.type != want.type)
    report(cursor, call, got, want, double(error / ulp));
}

template <class T> T randomReal(std::mt19937_64 &random, int kind) {
  using Limits = std::numeric_limits<T>;
  Real unit = ldexpl(random(), -64), sign = random() % 3 ? 1 : -1;
  int range = Limits::max_exponent - Limits::min_exponent + Limits::digits;
  switch (kind % 8) {
  case 0:
    return T(sign * unit);
  case 1:
    return T(sign * unit * 2);
  case 2:
    return T(sign * unit * 9);
  case 3:
    return T(sign * unit * 120);
  case 4:
    return T(sign * (random() % 64) / 4);
  case 5:
    return T(sign * (1 - ldexpl(unit, -int(random() % Limits::digits))));
  case 6:
    return T(sign * ldexpl(unit, int(random() % 100) - 30));
  default:
    return T(sign * ldexpl(unit, Limits::max_exponent - int(random() % range)));
  }
}

// First every pair of special values, then random ones. Every third sum x * y + z nearly cancels.
template <class T> void fillReals(std::mt19937_64 &random, int index, T &x, T &y, T &z) {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0,
                       -T(0),
                       1,
                       -1,
                       0.5,
                       2,
                       -2.5,
                       3,
                       Limits::infinity(),
                       -Limits::infinity(),
                       Limits::quiet_NaN(),
                       Limits::max(),
                       Limits::lowest(),
                       Limits::min(),
                       Limits::denorm_min(),
                       -Limits::denorm_min()};
  bool edge = index < 256;
  x = edge ? special[index % 16] : randomReal<T>(random, index);
  y = edge ? special[index / 16] : randomReal<T>(random, index / 8);
  z = edge ? special[random() % 16] : index % 3 ? randomReal<T>(random, index / 64) : -x * y;
}

inline u64 randomBits(std::mt19937_64 &random) {
  const u64 bytes[] = {0, 0, 1, 0x7f, 0x80, 0xff, 0xff};
  u64 bits = 0;
  for (int i = 0; i < 8; ++i)
    bits = bits << 8 | bytes[random() % 7];
  const u64 kinds[] = {bits, random(), random() >> random() % 64, random() << random() % 64};
  return random() % 50 ? kinds[random() % 4] : 0;
}

#ifndef SAMPLES
#define SAMPLES 2048
#endif
constexpr int MaxRows = 320;

__global__ void evaluate(const Inputs *inputs, Result *results) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  Cursor cursor = {results + i * MaxRows, nullptr};
  rows(cursor, inputs[i]);
}

int main() {
  std::mt19937_64 random(5);
  std::vector<Inputs> inputs(SAMPLES);
  for (int i = 0; i < SAMPLES; ++i) {
    Inputs &in = inputs[i];
    fillReals(random, i, in.x, in.y, in.z);
    fillReals(random, i, in.X, in.Y, in.Z);
    in.a = randomBits(random), in.b = randomBits(random), in.c = randomBits(random);
    in.A = randomBits(random), in.B = randomBits(random);
  }
  std::vector<Result> results(SAMPLES * MaxRows);
  Inputs *deviceInputs;
  Result *deviceResults;
  cudaMalloc(&deviceInputs, SAMPLES * sizeof(Inputs));
  cudaMalloc(&deviceResults, results.size() * sizeof(Result));
  cudaMemcpy(deviceInputs, inputs.data(), SAMPLES * sizeof(Inputs), cudaMemcpyHostToDevice);
  evaluate<<<SAMPLES, 1>>>(deviceInputs, deviceResults);
  cudaMemcpy(results.data(), deviceResults, results.size() * sizeof(Result),
             cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError())
    return printf("%s\n", cudaGetErrorString(error)), 1;
  for (int i = 0; i < SAMPLES; ++i) {
    Cursor cursor = {&results[i * MaxRows], &inputs[i]};
    rows(cursor, inputs[i]);
    if (cursor.next - &results[i * MaxRows] > MaxRows)
      return printf("too many rows\n"), 1;
  }
  printf("%zu rows failed\n", failures.size());
  return !failures.empty();
}
