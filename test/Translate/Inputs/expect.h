// Checks that run in a kernel. Each that fails prints its line, and makes the program fail.

#include <cstdio>

struct Tally {
  int checks, failures, lines[16];
  long long found[16], wanted[16];
};
__managed__ Tally tally;

__device__ __noinline__ void expectAt(int line, long long found, long long wanted) {
  atomicAdd(&tally.checks, 1);
  if (found == wanted)
    return;
  int slot = atomicAdd(&tally.failures, 1) % 16;
  tally.lines[slot] = line;
  tally.found[slot] = found;
  tally.wanted[slot] = wanted;
}
#define EXPECT(found, wanted) expectAt(__LINE__, found, wanted)

/// The exit status.
inline int finish() {
  cudaError_t error = cudaDeviceSynchronize();
  if (error != cudaSuccess)
    return printf("%s\n", cudaGetErrorString(error)), 1;
  for (int i = 0; i < tally.failures && i < 16; ++i)
    printf("line %d: %lld, not %lld\n", tally.lines[i], tally.found[i], tally.wanted[i]);
  return tally.failures != 0 || tally.checks == 0;
}
