// Every atomic, in each scope and memory, against the same updates in sequence on the host. The
// updates are chosen so that their order does not matter.
// RUN: cu2cl-nvcc -arch=sm_90 %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <cstring>

template <class T> struct Cells {
  T add, sub, low, high, all, any, parity, slot, evicted, counted;
};

struct State {
  float4 quad;
  float2 pair;
  Cells<int> i;
  Cells<unsigned> u;
  Cells<i64> l;
  Cells<u64> ul;
  Cells<float> f;
  Cells<double> d;
  unsigned inc, dec, tickets;
  unsigned short halves[2];
};

template <class T, class F> T replace(T *cell, F update) {
  T old = *cell;
  *cell = update(old);
  return old;
}

#ifdef __CUDA_ARCH__
#define ATOMIC(name, cell, value, ...)                                                             \
  (Scope == 0   ? name(cell, value)                                                                \
   : Scope == 1 ? name##_block(cell, value)                                                        \
                : name##_system(cell, value))
#else
#define ATOMIC(name, cell, value, ...) replace(cell, [&](auto old) { return __VA_ARGS__; })
#endif

// Adds through compare-and-swap, from a first guess that is mostly wrong.
template <int Scope, class T> __host__ __device__ void count(T *cell, T step) {
#ifdef __CUDA_ARCH__
  for (T guess = 0, seen;; guess = seen) {
    T next = guess + step;
    if constexpr (Scope == 0 || sizeof(T) == 2)
      seen = atomicCAS(cell, guess, next);
    else
      seen = Scope == 1 ? atomicCAS_block(cell, guess, next) : atomicCAS_system(cell, guess, next);
    if (seen == guess)
      return;
  }
#else
  *cell += step;
#endif
}

template <int Scope, class T> __host__ __device__ void update(Cells<T> &c, T v) {
  constexpr bool Integer = std::is_integral<T>::value;
  if constexpr (!std::is_same<T, i64>::value)
    ATOMIC(atomicAdd, &c.add, v, old + v);
  if constexpr (Integer && sizeof(T) == 4)
    ATOMIC(atomicSub, &c.sub, v, old - v);
  if constexpr (Integer) {
    ATOMIC(atomicMin, &c.low, v, std::min(old, v));
    ATOMIC(atomicMax, &c.high, v, std::max(old, v));
    ATOMIC(atomicAnd, &c.all, v | 0x5a0, old & (v | 0x5a0));
    ATOMIC(atomicOr, &c.any, v & T(0x70f00000ff0), old | (v & T(0x70f00000ff0)));
    ATOMIC(atomicXor, &c.parity, v, old ^ v);
  }
  if constexpr (!std::is_same<T, i64>::value && !std::is_same<T, double>::value) {
    T evicted = ATOMIC(atomicExch, &c.slot, v, v);
    ATOMIC(atomicAdd, &c.evicted, evicted, old + evicted);
  }
  if constexpr (Integer && !std::is_same<T, i64>::value)
    count<Scope>(&c.counted, v);
}

template <int Scope> __host__ __device__ void updateAll(State &s, int thread) {
  int v = thread * 397 % 1013 - 300;
  update<Scope, int>(s.i, v);
  update<Scope, unsigned>(s.u, v);
  update<Scope, i64>(s.l, v * 0x100000007LL);
  update<Scope, u64>(s.ul, v * 0x100000007LL);
  update<Scope, float>(s.f, v * 0.25f);
  update<Scope, double>(s.d, v * 1048577.5);
  unsigned up = ATOMIC(atomicInc, &s.inc, 36u, old >= 36 ? 0 : old + 1);
  unsigned down = ATOMIC(atomicDec, &s.dec, 22u, old == 0 || old > 22 ? 22 : old - 1);
  ATOMIC(atomicAdd, &s.tickets, up + 1000 * down, old + up + 1000 * down);
  count<Scope, unsigned short>(&s.halves[thread % 2], v);
}

// CUDA adds vectors in global memory only.
template <int Scope> __host__ __device__ void updateVectors(State &s, float v) {
  ATOMIC(atomicAdd, &s.pair, make_float2(v, 1), make_float2(old.x + v, old.y + 1));
  ATOMIC(atomicAdd, &s.quad, make_float4(v, 1, 2, -v),
         make_float4(old.x + v, old.y + 1, old.z + 2, old.w - v));
}

constexpr int Threads = 100, Blocks = 8;

// State 0 is updated by all blocks, and states 1 and 2 by one: in global and in shared memory.
__global__ void run(State *states) {
  __shared__ State shared;
  int t = threadIdx.x, thread = blockIdx.x * Threads + t;
  if (t == 0 && blockIdx.x == 0)
    shared = states[2];
  __syncthreads();
  if (thread % 2) {
    updateAll<0>(states[0], thread);
    updateVectors<0>(states[0], thread);
  } else {
    updateAll<2>(states[0], thread);
    updateVectors<2>(states[0], thread);
  }
  if (blockIdx.x == 0) {
    updateAll<1>(states[1], t);
    updateVectors<1>(states[1], t);
    updateAll<0>(shared, t);
  }
  __syncthreads();
  if (t == 0 && blockIdx.x == 0)
    states[2] = shared;
}

template <class T> void expectSame(Cells<T> got, Cells<T> want, int state) {
  for (Cells<T> *cells : {&got, &want})
    cells->evicted += cells->slot, cells->slot = 0;
  EXPECT(memcmp(&got, &want, sizeof got) == 0, "%s in state %d", __PRETTY_FUNCTION__, state);
}

int main() {
  State start = {};
  start.i.all = start.u.all = start.l.all = start.ul.all = start.u.low = start.ul.low = -1;
  start.inc = start.dec = 1000;
  State *device = upload(std::vector<State>(3, start));
  run<<<Blocks, Threads>>>(device);
  std::vector<State> states = download(device, 3);
  for (int k = 0; k < 3; ++k) {
    State want = start, got = states[k];
    for (int thread = 0; thread < (k == 0 ? Blocks : 1) * Threads; ++thread) {
      updateAll<0>(want, thread);
      if (k != 2)
        updateVectors<0>(want, thread);
    }
    expectSame(got.i, want.i, k), expectSame(got.u, want.u, k), expectSame(got.l, want.l, k);
    expectSame(got.ul, want.ul, k), expectSame(got.f, want.f, k), expectSame(got.d, want.d, k);
    EXPECT(memcmp(&got.quad, &want.quad, 24) == 0, "vectors in state %d", k);
    EXPECT(got.inc == want.inc && got.dec == want.dec && got.tickets == want.tickets, "wrap %d", k);
    EXPECT(memcmp(got.halves, want.halves, 4) == 0, "halves in state %d", k);
  }
  return failures != 0;
}
