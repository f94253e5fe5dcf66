// Hinted loads and stores, fences, __syncwarp and the clock.
// RUN: cu2cl-nvcc -arch=sm_80 %s -o %t && %t

#include "Inputs/check.h"

#include <cstring>

constexpr int Slot = 16, Hints = 6;

// Copies one T through each hint.
template <class T> __device__ void copy(const char *from, char *&to) {
  const T *source = reinterpret_cast<const T *>(from) + 1;
  auto next = [&] { return reinterpret_cast<T *>((to += Slot) - Slot); };
  *next() = __ldg(source);
  __stcg(next(), __ldcg(source));
  __stwt(next(), __ldcv(source));
  __stwb(next(), __ldca(source));
  __stcs(next(), __ldcs(source));
  *next() = __ldlu(source);
}

template <class... T> __global__ void copyAll(const char *from, char *to) {
  (copy<T>(from, to), ...);
}

template <class... T> void checkCopies() {
  std::vector<char> bytes(2 * Slot);
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = char(0x81 + 3 * i);
  size_t total = sizeof...(T) * Hints * Slot, at = 0;
  char *device = upload(std::vector<char>(total));
  copyAll<T...><<<1, 1>>>(upload(bytes), device);
  std::vector<char> copies = download(device, total);
  for (size_t size : {sizeof(T)...})
    for (int hint = 0; hint < Hints; ++hint, at += Slot)
      EXPECT(memcmp(&copies[at], &bytes[size], size) == 0, "slot %zu", at / Slot);
}

// Each block publishes a sum. The last to finish must see them all.
__global__ void publish(int *sums, unsigned *done, int *total) {
  __shared__ int values[32];
  values[threadIdx.x] = blockIdx.x + threadIdx.x;
  if (__cvta_generic_to_shared(values + 3) - __cvta_generic_to_shared(values) != 12 ||
      __cvta_generic_to_global(sums + 1) - __cvta_generic_to_global(sums) != 4)
    values[threadIdx.x] = 0;
  __threadfence_block();
  __syncwarp();
  if (threadIdx.x != 0)
    return;
  sums[blockIdx.x] = values[31];
  if (blockIdx.x % 2)
    __threadfence();
  else
    __threadfence_system();
  if (atomicAdd(done, 1) == gridDim.x - 1)
    for (unsigned block = 0; block < gridDim.x; ++block)
      *total += __ldcg(sums + block);
}

__global__ void spin(int *ticks) {
  long long start = clock64();
  while (clock64() - start < 10000)
    __nanosleep(100);
  for (clock_t before = clock(); clock() == before;)
    continue;
  *ticks = 1;
}

__constant__ int fixed[1];

__global__ void spaces(int *found) {
  __shared__ int shared;
  int own;
  const void *places[] = {found, &shared, &own, fixed};
  const void *p = places[threadIdx.x];
  found[threadIdx.x] = __isGlobal(p) + 2 * __isShared(p) + 4 * __isLocal(p) + 8 * __isConstant(p) +
                       16 * __isShared(&shared);
}

int main() {
  int *found = upload(std::vector<int>(4));
  spaces<<<1, 4>>>(found);
  EXPECT(download(found, 4) == std::vector<int>({17, 18, 20, 24}), "the tests of address spaces");

  checkCopies<char, signed char, unsigned char, short, unsigned short, int, unsigned, long,
              unsigned long, i64, u64, float, double, char2, uchar2, char4, uchar4, short2, ushort2,
              short4, ushort4, int2, uint2, float2, int4, uint4, float4, longlong2, ulonglong2,
              double2>();
  int *results = upload(std::vector<int>(2));
  publish<<<200, 32>>>(upload(std::vector<int>(200)), upload(std::vector<unsigned>(1)), results);
  spin<<<1, 1>>>(results + 1);
  std::vector<int> got = download(results, 2);
  EXPECT(got[0] == 199 * 100 + 31 * 200, "the last block saw %d", got[0]);
  EXPECT(got[1] == 1, "the clock stood still");
  return failures != 0;
}
