// The start of every generated program, which builds as CUDA and as plain C++.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <initializer_list>

#ifdef __CUDACC__
inline void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  fprintf(stderr, "error: %s\n", cudaGetErrorName(status));
  exit(1);
}

inline void collect(unsigned *host, unsigned *device, size_t words) {
  require(cudaGetLastError());
  require(cudaMemcpy(host, device, words * sizeof *host, cudaMemcpyDeviceToHost));
  require(cudaFree(device));
}
#else
#define __global__
#define __device__
#define __constant__
#define __shared__ static
#endif

/// Runs one thread on zeroed memory, and returns the first word.
template <void (*kernel)(unsigned *)> unsigned runOneThread() {
  unsigned host[64] = {};
#ifdef __CUDACC__
  unsigned *device;
  require(cudaMalloc(&device, sizeof host));
  require(cudaMemset(device, 0, sizeof host));
  kernel<<<1, 1>>>(device);
  collect(host, device, 1);
#else
  kernel(host);
#endif
  return host[0];
}

struct Case {
  long seed;
  unsigned (*result)();
};

inline int runCases(std::initializer_list<Case> cases, char **seeds) {
  for (; *seeds; ++seeds)
    for (const Case &known : cases)
      if (known.seed == atol(*seeds))
        printf("%u\n", known.result());
  return 0;
}
