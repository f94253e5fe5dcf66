// What nvcc takes from GCC, or does not check.
// RUN: cu2cl-nvcc --extended-lambda %s -o %t && %t
// RUN: %translation > /dev/null

#include "Inputs/expect.h"

static constexpr int warpSize = 32;

#ifdef __CUDA_ARCH__
#define ANYWHERE __host__ __device__
__device__ inline int side() { return 1; }
#else
#define ANYWHERE
inline int side() { return 2; }
#endif
ANYWHERE int twice(int x) { return 2 * x; }

struct Late;
template <int N> __device__ int neverUsed(Late *late) { return late->values[N]; }
template <class T> struct Holder {
  __device__ int neverUsed(Late *late) { return late->values[0]; }
  __device__ T used() { return 3; }
};
struct Late {
  int values[2];
};

template <class T> __host__ __device__ T *advance(T *pointer) { return pointer + 2; }

__device__ int first(int x, ...) { return x; }

extern "C"__global__ void run(void *bytes, int n) {
  EXPECT(gridDim.y * 100 + blockDim.x * 10 + blockDim.y, 321);
  EXPECT(twice(side()) + Holder<int>().used() + warpSize, 37);
  EXPECT(*(char *)(bytes + n) + *(char *)(1 + bytes) * 10, 13);
  EXPECT(advance(bytes) - bytes + 10 * ((char *)advance((int *)bytes) - (char *)bytes), 82);
  bytes += n;
  bytes -= 1;
  EXPECT(*(char *)bytes + *(char *)(bytes - 1) * 10, 12);
  EXPECT(bytes > 0, true);
  int m = n;
  const int result = first(m, ++n, 2.5);
  EXPECT(result * 10 + n, 34);
}

template <class T> __global__ void typed(T value) { EXPECT(value, 2); }

int main(int count, char **) {
  char given[count + 3] = {0, 1, 2, 3}, zeros[count][count + 1] = {{0}};
  int rest[count + 1] = {7}, next = rest[1];
  void *memory;
  cudaMalloc(&memory, 32);
  cudaMemcpy(memory + 16, given, sizeof given, cudaMemcpyHostToDevice);
  run<<<{1, 3}, {2}, {0}, {}>>>(memory + 16, 3);
  typed<<<1, 1>>>(side());
  return finish() || zeros[0][1] || rest[0] != 7 || next;
}
