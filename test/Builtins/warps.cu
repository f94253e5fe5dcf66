// Shuffles, votes, matches, reductions and barriers, against loops over the lanes on the host. The
// blocks have three dimensions, end in a partial warp, and lose threads before the first exchange.
// RUN: cu2cl-nvcc -arch=sm_80 %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <functional>

constexpr int MaxRows = 96;

struct Thread {
  int id, count;
  u64 *next;

  __host__ __device__ static bool present(int id) { return id / 8 % 7 != 5; }
  __host__ __device__ static u64 value(int id) {
    return (id * id / 3 % 11 - 3) * 0x100000001ULL + id / 16;
  }

  __host__ __device__ unsigned warp() const {
    unsigned mask = 0;
    for (int lane = 0; lane < 32; ++lane)
      mask |= unsigned((id & ~31) + lane < count && present((id & ~31) + lane)) << lane;
    return mask;
  }

  // Folds the threads of this warp that are in `mask`.
  template <class T, class F> T fold(unsigned mask, T start, F step) const {
    for (int lane = 0; lane < 32; ++lane)
      if (mask >> lane & 1)
        start = step(start, (id & ~31) + lane);
    return start;
  }

  template <class F> unsigned where(unsigned mask, F holds) const {
    return fold(mask, 0u,
                [&](unsigned bits, int t) { return bits | unsigned(holds(t)) << t % 32; });
  }

  int inBlock(bool (*holds)(int)) const {
    int total = 0;
    for (int t = 0; t < count; ++t)
      total += holds(t);
    return total;
  }

  void expect(const char *call, u64 want) {
    EXPECT(*next == want, "%s in thread %d of %d: %llx, not %llx", call, id, count, *next, want);
    ++next;
  }
};

#ifdef __CUDA_ARCH__
#define ROW(call, ...) (*me.next++ = i64(call))
#else
#define ROW(call, ...) me.expect(#call, i64(__VA_ARGS__))
#endif
#define AT(thread) T(i64(Thread::value(thread)))
#define WHERE(mask, ...) me.where(mask, [&](int t) { return __VA_ARGS__; })
#define FOLD(mask, start, ...) me.fold(mask, start, [&](T s, int t) { return __VA_ARGS__; })

#ifdef __CU2CL__
#define OLD_ROW ROW
#else // nvcc no longer has the forms without _sync.
#define OLD_ROW(...)
#endif
#define SHUFFLE(name, lane, width, source)                                                         \
  ROW(name##_sync(mask, v, lane, width), AT(source));                                              \
  OLD_ROW(name(v, lane, width), AT(source))

// Threads are present in groups of 8, so exchanges within such a group are defined.
template <class T> __host__ __device__ void exchange(Thread &me) {
  int id = me.id;
  [[maybe_unused]] unsigned mask = me.warp();
  [[maybe_unused]] T v = AT(id);
  [[maybe_unused]] int same;
  SHUFFLE(__shfl, id * 3 - 50, 8, (id & ~7) + ((id * 3 - 50) & 7));
  SHUFFLE(__shfl_up, 3, 8, id % 8 >= 3 ? id - 3 : id);
  SHUFFLE(__shfl_down, 1, 4, id % 4 < 3 ? id + 1 : id);
  SHUFFLE(__shfl_xor, 5, 4, id & 4 ? id ^ 5 : id);
  ROW(__match_any_sync(mask, v), WHERE(mask, AT(t) == v));
  ROW(__match_all_sync(mask, T(id / 48), &same), WHERE(mask, t / 48 != id / 48) ? 0 : mask);
  ROW(same, !WHERE(mask, t / 48 != id / 48));
}

// Odd and even lanes work apart.
template <class T> __host__ __device__ void reduce(Thread &me) {
  [[maybe_unused]] unsigned mask = me.warp() & 0x55555555u << me.id % 2;
  [[maybe_unused]] T v = AT(me.id);
  ROW(__reduce_add_sync(mask, v), FOLD(mask, T(0), s + AT(t)));
  ROW(__reduce_min_sync(mask, v), FOLD(mask, v, std::min(s, AT(t))));
  ROW(__reduce_max_sync(mask, v), FOLD(mask, v, std::max(s, AT(t))));
  if constexpr (std::is_unsigned<T>::value) {
    ROW(__reduce_and_sync(mask, v | 9), FOLD(mask, ~0u, s & (AT(t) | 9)));
    ROW(__reduce_or_sync(mask, v & 0x37), FOLD(mask, 0u, s | (AT(t) & 0x37)));
    ROW(__reduce_xor_sync(mask, v), FOLD(mask, 0u, s ^ AT(t)));
  }
}

__host__ __device__ void vote(Thread &me) {
  int id = me.id;
  [[maybe_unused]] unsigned mask = me.warp();
  ROW(__activemask(), mask);
  ROW(__ballot_sync(mask, id * id & 12), WHERE(mask, (t * t & 12) != 0));
  ROW(__any_sync(mask, id == 33), WHERE(mask, t == 33) != 0);
  ROW(__all_sync(mask, id - 33), WHERE(mask, t == 33) == 0);
  ROW(__uni_sync(mask, id > 50), WHERE(mask, (t > 50) != (id > 50)) == 0);
  OLD_ROW(__ballot(id & 6), WHERE(mask, (t & 6) != 0));
  OLD_ROW(__any(id == 70), WHERE(mask, t == 70) != 0);
  OLD_ROW(__all(id != 70), WHERE(mask, t == 70) == 0);
}

template <int Part> __host__ __device__ void rows(Thread &me) {
  int id = me.id;
  if constexpr (Part == 0) {
    ROW(__syncthreads_count(id % 3), me.inBlock([](int t) { return t % 3 != 0; }));
    ROW(!__syncthreads_and(id - 70), me.count > 70);
    ROW(!__syncthreads_or(id == 70), me.count <= 70);
    ROW(__shfl_sync(me.count - (id & ~31) < 32 ? 0xff : ~0u, id, 3), (id & ~31) + 3);
  }
  if (!Thread::present(id))
    return;
  if constexpr (Part == 0)
    vote(me), reduce<int>(me), reduce<unsigned>(me);
  else if constexpr (Part == 1)
    exchange<int>(me), exchange<float>(me), exchange<double>(me);
  else
    exchange<unsigned>(me), exchange<long>(me), exchange<unsigned long>(me), exchange<i64>(me),
        exchange<u64>(me);
}

template <int Part> __global__ void run(u64 *results) {
  int id = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  Thread me = {id, int(blockDim.x * blockDim.y * blockDim.z), results + id * MaxRows};
  rows<Part>(me);
}

template <int Part> void check(dim3 block) {
  int count = block.x * block.y * block.z;
  u64 *device = upload(std::vector<u64>(count * MaxRows));
  run<Part><<<1, block>>>(device);
  std::vector<u64> results = download(device, count * MaxRows);
  for (int id = 0; id < count; ++id) {
    Thread me = {id, count, &results[id * MaxRows]};
    rows<Part>(me);
  }
}

int main() {
  check<0>(dim3(12, 5, 6)); // 360 threads: the last warp has 8.
  check<0>(dim3(32, 32));
  check<1>(dim3(6, 4, 3));
  check<2>(dim3(6, 4, 3));
  return failures != 0;
}
