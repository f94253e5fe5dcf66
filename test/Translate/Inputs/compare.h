// Runs each CASE on the host and in a kernel, and compares what the two `see`. Its `n` is 3, which
// no compiler knows. To look at one case, define ONLY as its position, counted from 0.

#include <cstdio>

#define BOTH __host__ __device__

struct Trace {
  int count;
  long long values[1024];
};
static Trace hostTrace;
__device__ Trace deviceTrace;

BOTH inline long long see(long long value) {
#ifdef __CUDA_ARCH__
  return deviceTrace.values[deviceTrace.count++ % 1024] = value;
#else
  return hostTrace.values[hostTrace.count++ % 1024] = value;
#endif
}

template <int Position> struct Case {
  static constexpr bool Exists = false;
};
#define CASE_AT(position, name)                                                                    \
  BOTH void name(int n);                                                                           \
  template <> struct Case<position> {                                                              \
    static constexpr bool Exists = true;                                                           \
    static const char *title() { return #name; }                                                   \
    BOTH static void run(int n) { name(n); }                                                       \
  };                                                                                               \
  BOTH void name(int n)
#define CASE(name) CASE_AT(__COUNTER__, name)

template <int Position> constexpr bool isChosen() {
#ifdef ONLY
  return Position == ONLY;
#else
  return true;
#endif
}

template <int Position> __device__ void runOnDevice(int chosen, int n) {
  if constexpr (Case<Position>::Exists) {
    if constexpr (isChosen<Position>())
      if (chosen == Position)
        return Case<Position>::run(n);
    runOnDevice<Position + 1>(chosen, n);
  }
}
template <int First> __global__ void runCase(int chosen, int n) { runOnDevice<First>(chosen, n); }

inline bool agrees(const char *title) {
  static Trace found;
  cudaError_t error = cudaMemcpyFromSymbol(&found, deviceTrace, sizeof found);
  if (error != cudaSuccess)
    return printf("%s: %s\n", title, cudaGetErrorString(error)), false;
  for (int i = 0; i < found.count && i < hostTrace.count; ++i)
    if (found.values[i] != hostTrace.values[i])
      return printf("%s: value %d is %lld, not %lld\n", title, i, found.values[i],
                    hostTrace.values[i]),
             false;
  if (found.count != hostTrace.count || !found.count)
    return printf("%s: %d values, not %d\n", title, found.count, hostTrace.count), false;
  return true;
}

/// The exit status.
template <int Position = 0> int compareCases() {
  if constexpr (!Case<Position>::Exists) {
    return Position == 0;
  } else {
    bool right = true;
    if (isChosen<Position>()) {
      hostTrace.count = 0;
      cudaMemcpyToSymbol(deviceTrace, &hostTrace, sizeof hostTrace.count);
      runCase<0><<<1, 1>>>(Position, 3);
      Case<Position>::run(3);
      right = agrees(Case<Position>::title());
    }
    return compareCases<Position + 1>() | !right;
  }
}
