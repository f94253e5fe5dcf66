// Each kind of parameter, and names that mean something to Python, to C or to the generated code.
#include <cassert>
#include <cuda_fp16.h>

struct Base {
  __host__ __device__ Base() {}
  double wide;
  char narrow;
};
struct Derived : Base {
  char in_padding;
};
struct __attribute__((packed)) Packed {
  char tag;
  int number;
};
union Word {
  float real;
  unsigned char bytes[4];
};
struct alignas(32) Texture {
  bool restrict;
  unsigned low : 3, high : 9;
  __half small;
  float3 three;
  short2 grid[2][2];
  Packed packed;
  Word word;
  Derived derived;
};

__global__ void lambda(double *self, Texture grid, bool block, float2 shared, long long launch) {
  double all[] = {double(grid.restrict), double(grid.high), __half2float(grid.small), grid.three.z,
                  double(grid.grid[1][0].y), double(grid.packed.number), grid.word.real,
                  double(grid.derived.in_padding), double(block), shared.y, double(launch)};
  for (int i = 0; i < 11; ++i)
    self[i] = all[i];
}

struct Ray {
  char tag;
  union {
    struct {
      float x, y, z;
    };
    float all[3];
  };
  struct {
    alignas(16) short steps;
  };
};

__global__ void advance(Ray dir, Ray *out) {
  dir.all[0] += dir.y * dir.steps;
  *out = dir;
}

__constant__ float weights[4] = {1, 2};
__device__ int module = 7;

template <class T> __global__ void __launch_bounds__(64) weigh(T *out) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = tile[3 - threadIdx.x];
  atomicAdd(&module, 1);
}
template __global__ void weigh(int *);
template __global__ void weigh(float *);

__global__ void set(int *k, int np) { *k = np; }
__global__ void set(float *k, float cl_mem) { *k = cl_mem; }

__global__ void kernel(int *_out) { *_out = 6; }

__global__ void check(int bytes) {
  assert(bytes > 0);
  char *volatile block = new char[bytes];
  delete[] block;
}

struct Node {
  const Node *next;
  int value;
};
__device__ Node chain[2] = {{&chain[1], 10}, {nullptr, 20}};

__global__ void follow(Node first, int *out) {
  *out = first.next->value + chain[0].next->value;
}

texture<float, 2> photo;

__global__ void brighten(cudaSurfaceObject_t canvas) {
  float level = surf2Dread<float>(canvas, 4 * threadIdx.x, threadIdx.y);
  surf2Dwrite(level + tex2D(photo, threadIdx.x + 1.0f, 0.5f), canvas, 4 * threadIdx.x, threadIdx.y);
}

__global__ void cube(cudaTextureObject_t sky, float *out) { *out = texCubemap<float>(sky, 1, 0, 0); }

// What ends a string or a comment: """ \" */ ??/ é \
//
