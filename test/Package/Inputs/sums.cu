// Shared memory, a barrier, a warp operation, an atomic and a struct passed by value.
struct Line {
  char slope;
  int offset;
};

extern "C" __global__ void sums(int *total, Line line) {
  __shared__ int values[64];
  values[threadIdx.x] = line.slope * threadIdx.x + line.offset;
  __syncthreads();
  int sum = values[63 - threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0)
    atomicAdd(&total[threadIdx.x / 32], sum);
}
