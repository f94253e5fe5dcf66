// What the tests with kernels of their own share.

#include <cstdio>
#include <vector>

using u64 = unsigned long long;
using i64 = long long;

static int failures;

#define EXPECT(condition, ...)                                                                     \
  do {                                                                                             \
    if (!(condition) && failures++ < 20) {                                                         \
      printf("line %d: ", __LINE__);                                                               \
      printf(__VA_ARGS__);                                                                         \
      printf("\n");                                                                                \
    }                                                                                              \
  } while (0)

template <class T> T *upload(const std::vector<T> &values) {
  T *device;
  cudaMalloc(&device, values.size() * sizeof(T));
  cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

template <class T> std::vector<T> download(const T *device, size_t count) {
  std::vector<T> values(count);
  cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  cudaError_t error = cudaGetLastError();
  EXPECT(error == cudaSuccess, "%s", cudaGetErrorString(error));
  return values;
}
