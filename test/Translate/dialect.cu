// Where NVIDIA's GPUs define what C++ leaves open, and kernel arguments of every shape.
// RUN: cu2cl-nvcc --extended-lambda %s -o %t && %t | FileCheck %s --match-full-lines

#include "Inputs/expect.h"

#include <alloca.h>
#include <climits>

__device__ unsigned lowBits(int count) { return (1u << count) - 1; }

__device__ void shiftsAndConversions(int n) {
  EXPECT(lowBits(n + 29), ~0u);
  EXPECT(-n >> (n + 40), -1);
  unsigned long long wide = 5;
  wide <<= n + 61;
  EXPECT(wide, 0);
  unsigned seen = 0;
  for (int bit = 30; bit <= 32; ++bit)
    seen += 0x80000000u >> bit;
  EXPECT(seen, 3);
  EXPECT(1u << (n - 4) % 32, 0);
  for (unsigned bit = 1; bit > 0; bit -= 2) {
    EXPECT(1u << bit, bit == 1 ? 2 : 0);
    if (bit != 1)
      break;
  }
  int count = 1;
  [&] { count += 29 + n; }();
  EXPECT(8u >> count, 0);
  EXPECT(int(1e10f * n), INT_MAX);
  EXPECT(unsigned(-1.5 * n), 0);
  EXPECT(int(0.f / (n - 3)), 0);
  int sum = 1;
  sum += -1e10 * n;
  EXPECT(sum, INT_MIN);
}

__device__ int sumOfSquares(int count) {
  int *squares = static_cast<int *>(alloca(count * sizeof(int))), sum = 0;
  for (int i = 0; i < count; ++i)
    squares[i] = i * i;
  sum = count > 1 ? sumOfSquares(count - 1) : 0;
  return sum + squares[count - 1];
}

__device__ void stackAndHeap(int n) {
  // Together these would not fit in the heap.
  for (int round = 0; round < 20; ++round)
    [=] { static_cast<volatile char *>(alloca(n << 18))[n] = 1; }();
  EXPECT(sumOfSquares(n + 1), 14);
  EXPECT(malloc(size_t(n) << 40) == nullptr, true);
}

__device__ int dimension(dim3 shape) { return shape.x + shape.z; }
__device__ unsigned component(const uint3 &index, int which) { return (&index.x)[which]; }

__device__ void indices() {
  auto [x, y, z] = threadIdx;
  EXPECT(dimension(blockDim) + component(blockIdx, 1) + x + y + z, 2);
  long long before = blockIdx.x * blockDim.x + threadIdx.x - 1;
  EXPECT(before, 0xffffffff);
  EXPECT(threadIdx.x - warpSize > 0, true);
}

enum class Mode : char { Slow, Fast };
struct Nothing {};
struct Settings {
  bool enabled[3];
  Mode mode;
  const int *rows[2];
  union {
    bool flag;
    float weight;
  };
  unsigned level : 3;
  float3 origin;
};
struct Owner {
  int *data;
  int size;
  Owner(int *data, int size) : data(data), size(size) {}
  __host__ __device__ Owner(const Owner &other) : data(other.data), size(other.size) {}
  __host__ __device__ ~Owner() {}
};

template <class F, class... Rest>
__global__ void arguments(bool yes, Nothing, Settings settings, char2 pair, const Owner owner,
                          double4 wide, decltype(nullptr), F function, Rest... rest) {
  EXPECT(yes + settings.enabled[2] + int(settings.mode) + settings.level, 8);
  EXPECT(settings.rows[1][1] + settings.weight + settings.origin.z, 8 + 1.5 + 4.5);
  settings.rows[0] = &owner.size;
  EXPECT(*settings.rows[0] + owner.data[0] + pair.y + wide.w, 2 + 7 - 2 + 4);
  EXPECT(function((rest + ...)), 8 + 6);
}

__device__ const char *nameOf(int n) { return n > 2 ? "many" : "few"; }

__global__ void run(int n) {
  shiftsAndConversions(n);
  stackAndHeap(n);
  indices();
  char word[] = "abc";
  word[1] += n;
  // CHECK: 3 4 many|  aec|ae|100%
  printf("%d %d %s|%5s|%.2s|100%%\n", n, n + 1, nameOf(n), word, word);
  // CHECK-NEXT: -3 18446744073709551613 253 1.500000 c 1 0x1f
  printf("%lld %zu %hhu %lf %c %d %#x\n", -1ll * n, size_t(-n), -n, n / 2.f, 'a' + 2, n > 2, 31);
  // CHECK-NEXT: [   3] [1.50]
  printf("[%*d] [%.*f]\n", 4, n, 2, n / 2.0);
}

int main() {
  int *data;
  cudaMallocManaged(&data, 2 * sizeof(int));
  data[0] = 7, data[1] = 8;
  Settings settings = {{false, false, true}, Mode::Fast, {nullptr, data}, {}, 5, {0, 0, 4.5f}};
  settings.weight = 1.5f;
  arguments<<<1, 1>>>(true, {}, settings, {1, -2}, Owner(data, 2), {1, 2, 3, 4}, nullptr,
                      [=] __device__(float x) { return x + data[1]; }, char(1), 2.f, 3ll);
  run<<<1, 1>>>(3);
  return finish();
}
