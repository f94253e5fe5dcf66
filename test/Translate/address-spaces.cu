// Pointers into global, shared, constant and private memory, wherever a program can keep them.
// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/expect.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>

__constant__ int bank[4] = {30, 31, 32, 33};
__device__ const int baked[4] = {40, 41, 42, 43};
__device__ int counters[4] = {50, 51, 52, 53};

struct Link {
  const int *target;
  Link *next;
};
extern __device__ Link last;
__device__ Link first = {counters + 2, &last};
__device__ Link last = {&counters[1], nullptr};
__device__ const char *greetings[] = {"hello", "hi"};
__device__ int *const fixedPointer = &counters[3];
__device__ int &alias = counters[1];
__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__constant__ int (*operations[])(int) = {twice, square};

__device__ void initialisers(int t) {
  EXPECT(*first.target + *first.next->target + !first.next->next, 52 + 51 + 1);
  EXPECT(greetings[t % 2][1], t % 2 ? 'i' : 'e');
  EXPECT(*fixedPointer + alias, 53 + 51);
  EXPECT(operations[t % 2](5), t % 2 ? 25 : 10);
}

__device__ void tables(int *global, int *shared, int t) {
  int own[4] = {20, 21, 22, 23};
  std::array<const int *, 6> all = {global, shared, own, bank, baked, counters};
  const int *p = all[t % 6], *end = p + 4;
  int sum = 0;
  while (p < end)
    sum += *p++;
  EXPECT(sum, t % 6 * 40 + 6);
  EXPECT(p[-1] + (p - all[t % 6]) + *(p -= 2u), t % 6 * 20 + 9);
  EXPECT((p == shared + 2) + 2 * (own + 2 == p) + 4 * (p != bank + 2), t % 6 == 3 ? 0 : t % 6 < 3 ? 4 + t % 6 : 4);
  EXPECT(uintptr_t(p) % sizeof(int), 0);
  const int *maybe = t % 2 ? nullptr : p;
  EXPECT(maybe ? *maybe : -1, t % 2 ? -1 : t % 6 * 10 + 2);
  EXPECT(std::max(shared[1], bank[t % 4]) + std::min(own[0], global[1]), 31 + t % 4);

  Link tail = {own, nullptr}, middle = {shared, &tail}, head = {bank, &middle};
  sum = 0;
  for (const Link *link = &head; link; link = link->next)
    sum += link->target[1];
  EXPECT(sum, 63);
}

struct Shape {
  const int *data;
  __device__ virtual int at(int i) const { return data[i]; }
};
struct Mirrored : Shape {
  __device__ int at(int i) const override { return data[3 - i]; }
};
__shared__ const int *published;
__device__ void publish(const int *p) { published = p; }
__device__ int readContext(void *context) { return *static_cast<Link *>(context)->target; }

__device__ void throughMemory(int *global, int *shared, const int **slots, int t) {
  __shared__ const int *rows[2];
  __shared__ alignas(Mirrored) char storage[sizeof(Mirrored)];
  if (t == 0) {
    rows[0] = global, rows[1] = shared;
    publish(shared + 1);
    (new (storage) Mirrored)->data = shared;
  }
  slots[t] = t % 2 ? shared : global;
  __syncthreads();
  EXPECT(rows[t % 2][2] + *published, t % 2 * 10 + 13);
  EXPECT(slots[t ^ 1][3], t % 2 ? 3 : 13);
  Shape plain;
  plain.data = bank;
  const Shape *shape = t % 2 ? &plain : reinterpret_cast<Mirrored *>(storage);
  EXPECT(shape->at(1), t % 2 ? 31 : 12);

  Link link = {t % 2 ? shared : &t}, copy;
  EXPECT(readContext(&link), t % 2 ? 10 : t);
  memcpy(&copy, &link, sizeof link);
  union {
    const int *pointer;
    uintptr_t bits;
  } both = {copy.target};
  both.bits += t % 2 * sizeof(int);
  EXPECT(*both.pointer, t % 2 ? 11 : t);
  auto *across = reinterpret_cast<int *>(__shfl_xor_sync(~0u, uintptr_t(shared + t % 4), 1));
  EXPECT(*across, 10 + (t ^ 1) % 4);
}

struct Particle {
  float2 position;
  unsigned char flags : 3;
  int hits[2];
  __device__ Particle &step() { return position.y += 1, ++flags, *this; }
};

__device__ void updates(Particle *global, int t) {
  __shared__ Particle shared[32];
  __shared__ int total;
  Particle own;
  Particle &p = t % 3 == 0 ? global[t] : t % 3 == 1 ? shared[t] : own;
  p = {{1, 2}, 7, {3, 4}};
  p.step().step().hits[t % 2] *= 5;
  float sine, &cosine = p.position.x;
  sincosf(0, &sine, &cosine);
  EXPECT(p.position.x * 1000 + p.position.y * 100 + p.flags * 10 + p.hits[t % 2]--, 1425 + t % 2 * 5);
  auto read = [&, copy = p] { return copy.hits[1] + (&p == shared + t); };
  EXPECT(read(), (t % 2 ? 19 : 4) + (t % 3 == 1));
  total = 0;
  __syncthreads();
  atomicAdd(t % 4 ? &total : &global[32].hits[0], 1);
  __syncthreads();
  EXPECT(total * 100 + global[32].hits[0], 2408);
}

template <class T> struct Carved {
  __device__ operator T *() {
    extern __shared__ unsigned char raw[];
    return reinterpret_cast<T *>(raw);
  }
};
template <int Tag> __device__ int ticket() {
  static int issued = 100 * Tag;
  return atomicAdd(&issued, 1);
}

__device__ void dynamicShared(int t) {
  extern __shared__ short grid[][4];
  char *letters = Carved<char>();
  auto *reals = reinterpret_cast<double *>(uintptr_t(letters + 33 + 7) & ~uintptr_t(7));
  int **pointers = reinterpret_cast<int **>(reals + 32), *numbers = (int *)&pointers[32];
  letters[t] = char(t), reals[t] = t / 2.0, numbers[t] = -t, pointers[t] = numbers + (31 - t);
  __syncthreads();
  EXPECT(grid[1][1] + reals[t ^ 1] * 2 + *pointers[t], 0x0b0a + (t ^ 1) + t - 31);
  EXPECT(ticket<1>() / 100 + ticket<2>() / 100, 3);
}

__device__ __noinline__ int storeBoth(int *whole, float *real) {
  *whole = 1;
  *real = 2;
  return *whole;
}
struct Halves {
  short low, high;
};

__device__ void punning(float *global, int t) {
  __shared__ __align__(16) float tile[32][4];
  float *mine = global + 4 * t;
  EXPECT(storeBoth(reinterpret_cast<int *>(mine), mine), 0x40000000);
  void *erased = mine;
  EXPECT(storeBoth(static_cast<int *>(erased), mine), 0x40000000);
  tile[t][1] = 5;
  reinterpret_cast<int4 *>(tile)[t] = make_int4(0, 0x3f800000, 0, 0);
  EXPECT(tile[t][1], 1);
  reinterpret_cast<Halves &>(tile[t][1]).high += 0x80;
  EXPECT(tile[t][1], 2);
}

__global__ void run(int *global, const int **slots, Particle *particles, float *reals) {
  __shared__ int shared[4];
  int t = threadIdx.x;
  if (t < 4)
    global[t] = t, shared[t] = 10 + t;
  __syncthreads();
  initialisers(t);
  tables(global, shared, t);
  throughMemory(global, shared, slots, t);
  updates(particles, t);
  dynamicShared(t);
  punning(reals, t);
}

template <class T> T *zeros(int count) {
  T *memory;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

int main() {
  run<<<1, 32, 1024>>>(zeros<int>(4), zeros<const int *>(32), zeros<Particle>(33), zeros<float>(128));
  return finish();
}
