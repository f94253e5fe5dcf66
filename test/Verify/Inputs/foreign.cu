// Kernels that Foreign.cpp also runs on the host.

struct Range {
  const int *begin, *end;
};
struct Sampled {
  cudaTextureObject_t tex;
  size_t count;
};

namespace {
__device__ int bias;
}
__managed__ int total;
__device__ int twice(int x) { return 2 * x; }
__device__ int (*steps[1])(int) = {twice};

static __global__ void sum(Range range, const int *fromOne, int *out) {
  total = fromOne[1] + bias;
  for (const int *p = range.begin; p != range.end; ++p) total += *p;
  *out = steps[0](total);
}

__global__ void claim(int *owner, int *won, float *scaled) {
  won[threadIdx.x] = atomicCAS(owner, -1, (int)threadIdx.x) == -1;
  scaled[threadIdx.x] = threadIdx.x * 0.1f + 0.7f;
}

__global__ void serial(int *out) {
  static int next = 5;
  *out = next++;
}

__global__ void fetch(Sampled in, float *out) { *out = tex1Dfetch<float>(in.tex, in.count); }

__global__ void lose(int *count) { *count += 1; }
