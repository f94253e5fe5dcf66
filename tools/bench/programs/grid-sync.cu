// A diffusion whose steps are separated by grid-wide syncs, in one cooperative launch.
#include "bench.h"

#include <cooperative_groups.h>

constexpr int Threads = 256;

__global__ void diffuse(float *From, float *To, int Count, int Steps) {
  cooperative_groups::grid_group Grid = cooperative_groups::this_grid();
  for (int Step = 0; Step < Steps; ++Step) {
    for (int Index = Grid.thread_rank(); Index < Count; Index += Grid.size())
      To[Index] = 0.25f * From[max(Index - 1, 0)] + 0.5f * From[Index] +
                  0.25f * From[min(Index + 1, Count - 1)];
    Grid.sync();
    float *Old = From;
    From = To;
    To = Old;
  }
}

int main() {
  int Count = scaled(1 << 20, 1 << 12), Steps = scaled(500, 10), Multiprocessors;
  float *From = randomFloats(Count), *To = zeros<float>(Count);
  check(cudaDeviceGetAttribute(&Multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  void *Arguments[] = {&From, &To, &Count, &Steps};
  benchmark(From, Count, [&] {
    check(cudaLaunchCooperativeKernel((void *)diffuse, 4 * Multiprocessors, Threads, Arguments));
  });
}
