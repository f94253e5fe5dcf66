// Divergence that is easy to miss, and threads that must do nothing while others exchange values.
// RUN: cu2cl-nvcc -arch=sm_80 %s -o %t && %t

#include "Inputs/expect.h"

#include <cstring>

constexpr unsigned All = ~0u;

// Each use gets a loop of its own, which runs `count` times with a warp operation inside.
#define EXPECT_ROUNDS(count, wanted)                                                               \
  {                                                                                                \
    int rounds = 0;                                                                                \
    for (int i = 0; i < (count); ++i)                                                              \
      rounds += __shfl_xor_sync(All, 1, 1);                                                        \
    EXPECT(rounds, wanted);                                                                        \
  }

// In the second warp each count is one higher, though no assignment to it names threadIdx.
__global__ void hiddenCounts() {
  const int warp = threadIdx.x / 32;
  int branched = 1, shortCircuit = 1, jumped = 1, counted = 1, row[2] = {1, 1};
  if (warp)
    branched = 2;
  warp && (shortCircuit = 2);
  if (!warp)
    goto skip;
  jumped = 2;
skip:
  while (counted <= warp)
    ++counted;
  row[warp] = 2;
  EXPECT_ROUNDS(branched, 1 + warp)
  EXPECT_ROUNDS(shortCircuit, 1 + warp)
  EXPECT_ROUNDS(jumped, 1 + warp)
  EXPECT_ROUNDS(counted, 1 + warp)
  EXPECT_ROUNDS(row[1], 1 + warp)

  int pointed = 1, *pointer = &pointed, copied = 0, exponent, fromPtx;
  *pointer += warp;
  memcpy(&copied, &warp, 2);
  frexpf(1 + 2 * warp, &exponent);
  asm("mov.u32 %0, %%tid.x;" : "=r"(fromPtx));
  EXPECT_ROUNDS(pointed, 1 + warp)
  EXPECT_ROUNDS(copied, warp)
  EXPECT_ROUNDS(exponent, 1 + warp)
  EXPECT_ROUNDS(fromPtx / 32, warp)
}

// These differ between threads only by how often a loop ran.
__global__ void tripCounts() {
  const int t = threadIdx.x;
  int power = 1, entered = 1, searched = 1;
  while (power < t)
    power *= 2;
  for (int i = 0; i < t / 2; ++i)
    entered = 3;
  for (int i = 0; i < 4; ++i) {
    if (i == t)
      break;
    searched = 3;
  }
  __syncthreads();
  EXPECT(power, t < 2 ? 1 : 1 << (32 - __clz(t - 1)));
  EXPECT(entered, t < 2 ? 1 : 3);
  EXPECT(searched, t ? 3 : 1);
}

__device__ int firstSeen(int value) {
  for (int i = 0; i < 4; ++i)
    if (__any_sync(All, value == i))
      return i;
  return -1;
}

__global__ void idleThreads(const int *seven) {
  const int t = threadIdx.x, warp = t / 32;
  if (const int *p = warp ? nullptr : seven)
    EXPECT(__shfl_sync(All, *p + 64 / (1 - warp), 1), 71);
  EXPECT(warp ? __shfl_sync(All, t, 1) : __shfl_sync(All, -t, 2), warp ? 33 : -2);
  switch (t % 4) {
  case 0:
    EXPECT(__ballot_sync(0x11111111, true), 0x11111111);
    break;
  case 1:
    EXPECT(__shfl_xor_sync(0x22222222, t, 4), t ^ 4);
  case 2:
    EXPECT(__ballot_sync(0x66666666, t % 4 == 2), 0x44444444);
    break;
  default:
    EXPECT(__match_any_sync(0x88888888, t / 8), 0x88u << (t % 32 / 8 * 8));
  }
  EXPECT(firstSeen(2 * warp + 1), 2 * warp + 1);
  int calls = 0;
  if (t % 2)
    EXPECT(__shfl_sync(0xaaaaaaaa, ++calls + t, 1), 32 * warp + 2);
  EXPECT(calls, t % 2);
  if (t >= 48)
    return;
  EXPECT(__syncthreads_count(true), 48);
  EXPECT(__syncthreads_and(t < 48), true);
}

// A scan that counts on lockstep, in a block whose rows are narrower than a warp.
__global__ void lockstepScan() {
  __shared__ int storage[64];
  volatile int *sums = storage;
  const int t = threadIdx.y * 8 + threadIdx.x;
  sums[t] = 1;
  for (int distance = 1; distance < 32; distance *= 2)
    if (t % 32 >= distance)
      sums[t] += sums[t - distance];
  EXPECT(sums[t], t % 32 + 1);
}

// The same through global memory.
__device__ int partialSums[32];
__global__ void lockstepInGlobalMemory() {
  volatile int *sums = partialSums;
  sums[threadIdx.x] = 1;
  for (int distance = 16; distance; distance /= 2)
    if (threadIdx.x < distance)
      sums[threadIdx.x] += sums[threadIdx.x + distance];
  if (threadIdx.x == 0)
    EXPECT(sums[0], 32);
}

// The lane that holds the lock must not wait for those that want it.
__device__ void lock(int *mutex) {
  while (atomicCAS(mutex, 0, 1)) {
  }
}
__global__ void volatileUnderLock() {
  __shared__ int mutex;
  __shared__ volatile int count;
  if (threadIdx.x == 0)
    count = mutex = 0;
  __syncthreads();
  lock(&mutex);
  count = count + 1;
  __threadfence_block();
  atomicExch(&mutex, 0);
  __syncthreads();
  EXPECT(count, 64);
}

// Only the leader sets what all pass to the shuffle.
__device__ int tickets, pairs;
__global__ void unsetOperands(int stride) {
  const int lane = threadIdx.x % 32;
  if (threadIdx.x % stride == 0) {
    unsigned mask = __activemask();
    int leader = __ffs(mask) - 1, first, row[2];
    if (lane == leader)
      first = atomicAdd(&tickets, __popc(mask));
    EXPECT(__shfl_sync(mask, first, leader) < 22, true);
    if (lane == leader)
      row[1] = atomicAdd(&pairs, 1);
    EXPECT(__shfl_sync(mask, row[1], leader) < 2, true);
  }
  __syncthreads();
  EXPECT(tickets * 10 + pairs, 222);
}

// The same for parts of objects, and for any function that takes them.
__device__ int setters;
__global__ void unsetParts(int count) {
  struct {
    float x, y;
  } point;
  float row[2];
  if (threadIdx.x < count)
    point.x = atomicAdd(&setters, 1), row[1] = atomicAdd(&setters, 1);
  float sum = fmaxf(point.x, 9) + sqrtf(row[1]);
  if (threadIdx.x < count)
    EXPECT(sum >= 9, true);
  __syncthreads();
  EXPECT(setters, 2 * count);
}

__device__ int warpSum(int value) {
  for (int distance = 16; distance; distance /= 2)
    value += __shfl_xor_sync(All, value, distance);
  return value;
}
__device__ int activeLanes() { return __popc(__activemask()); }

// Threads on the two sides of a branch wait for each other.
__global__ void crossingWaits(unsigned mask) {
  __shared__ int sent[64];
  const int t = threadIdx.x, lane = t % 32;
  int got;
  if (t % 2)
    got = __shfl_xor_sync(mask, 2 * t, 1);
  else
    got = 1000 + __shfl_xor_sync(mask, 3 * t, 1);
  EXPECT(got, t % 2 ? 3 * (t - 1) : 1000 + 2 * (t + 1));

  if (lane % 3 == 0)
    got = warpSum(100);
  else if (lane % 3 == 1)
    warpSum(1), got = -1;
  else
    got = warpSum(0);
  EXPECT(got, lane % 3 == 1 ? -1 : 1111);

  if (lane < 5)
    EXPECT(activeLanes() <= 5, true);
  else
    EXPECT(activeLanes() <= 27, true);

  if (t < 32) {
    sent[t] = 1;
    __syncthreads();
    got = sent[t + 32];
  } else {
    sent[t] = 2;
    __syncthreads();
    got = sent[t - 32];
  }
  EXPECT(got, t < 32 ? 2 : 1);
}

__managed__ int seven = 7;

int main() {
  hiddenCounts<<<1, 64>>>();
  tripCounts<<<1, 16>>>();
  idleThreads<<<1, 64>>>(&seven);
  lockstepScan<<<1, dim3(8, 8)>>>();
  lockstepInGlobalMemory<<<1, 32>>>();
  volatileUnderLock<<<1, 64>>>();
  unsetOperands<<<1, 64>>>(3);
  unsetParts<<<1, 64>>>(3);
  crossingWaits<<<1, 64>>>(All);
  return finish();
}
