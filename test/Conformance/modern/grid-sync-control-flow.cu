// grid.sync() in functions, branches, a switch and nested loops, with structs, doubles, pointers to
// private and shared memory, dynamic shared memory and shuffles kept across it.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

constexpr int kBlocks = 5, kThreads = 64, kCount = kBlocks * kThreads;

struct State {
  double weight;
  int2 pair;
  unsigned char flags[3];
};

// Every thread gets the value of one in another block.
__device__ unsigned exchange(unsigned *cells, unsigned value, int distance) {
  cg::grid_group grid = cg::this_grid();
  cells[grid.thread_rank()] = value;
  grid.sync();
  unsigned other = cells[(grid.thread_rank() + distance) % grid.size()];
  grid.sync();
  return other;
}

__global__ void branches(unsigned *cells, unsigned *out, int rounds) {
  unsigned id = blockIdx.x * kThreads + threadIdx.x, value = id;
  for (int round = 0; round < rounds; ++round) {
    if (round == 2) continue;
    switch (round % 3) {
    case 0: value += exchange(cells, value, 70);
    case 1: value ^= exchange(cells, value * 3, 131); break;
    default:
      int left = round;
      do value = value * 5 + exchange(cells, value, 65 + left); while (--left > 3);
    }
    if (round == 6) goto done;
    if (round % 2) value += exchange(cells, value, 200) + exchange(cells, id, 64);
    else value = ~value;
  }
  value += 1000;
done:
  out[id] = exchange(cells, value, 99);
}

__global__ void pointers(unsigned *cells, unsigned *out, int rounds) {
  extern __shared__ unsigned ring[];
  __shared__ unsigned halves[2][kThreads];
  unsigned t = threadIdx.x, own[2] = {t, 7}, *chosen = &own[t % 2];
  unsigned *from = halves[0], *to = halves[1], *either = t % 3 ? ring + t : out + blockIdx.x * kThreads + t;
  State state = {0.5, {1, 2}, {3, 4, 5}};
  from[t] = blockIdx.x + t, *either = 1;
  for (int round = 0; round < rounds; ++round) {
    *chosen += exchange(cells, from[t], 77);
    to[t] = from[kThreads - 1 - t] + __shfl_xor_sync(~0u, *chosen, 5);
    *either += own[0] + 3 * own[1];
    state.weight = state.weight * 2 + t;
    state.pair = {state.pair.y, state.pair.x + round};
    ++state.flags[round % 3];
    unsigned *old = from;
    from = to, to = old;
  }
  cg::this_grid().sync();
  out[blockIdx.x * kThreads + t] = *either + from[(t + 1) % kThreads] + unsigned(state.weight) + state.pair.x + state.flags[t % 3];
}

// The last warp of each block leaves early, and the loop ends when the data says so.
__global__ void converges(unsigned *cells, unsigned *out, int) {
  __shared__ unsigned total;
  unsigned id = blockIdx.x * kThreads + threadIdx.x, steps = 0;
  out[id] = 0;
  if (threadIdx.x >= 32) return;
  if (id == 0) cells[0] = 0;
  if (threadIdx.x == 0) total = 0;
  cg::grid_group grid = cg::this_grid();
  for (bool again = true; again; ++steps) {
    grid.sync();
    atomicAdd(cells, id % 4), atomicAdd(&total, steps);
    grid.sync();
    again = *(volatile unsigned *)cells < 1500;
  }
  out[id] = steps * 1000 + total + grid.is_valid();
}

int main() {
  unsigned *cells, *out, host[kCount];
  cudaMalloc(&cells, sizeof host), cudaMalloc(&out, sizeof host);
  for (auto kernel : {branches, pointers, converges})
    for (int rounds : {0, 4, 9}) {
      void *arguments[] = {&cells, &out, &rounds};
      cudaLaunchCooperativeKernel((void *)kernel, kBlocks, kThreads, arguments, 4 * kThreads);
      if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;
      unsigned sum = 0;
      for (unsigned value : host) sum = sum * 31 + value;
      printf("%d rounds: %u\n", rounds, sum);
    }
  int rounds = 1;
  void *arguments[] = {&cells, &out, &rounds};
  puts(cudaGetErrorName(cudaLaunchCooperativeKernel((void *)branches, 1 << 20, kThreads, arguments)));
}
