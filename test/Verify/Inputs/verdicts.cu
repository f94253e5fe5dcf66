// A kernel for each thing that a replay must get right, and a program that launches them all.
#include <csignal>
#include <cstdio>
#include <cstdlib>

struct Node {
  Node *next;
  char tag;
  double weight;
};
struct Table {
  Node **heads;
  const int *pairs;
};

__global__ void attach(Table table, Node *pool) {
  int t = threadIdx.x;
  pool[t].next = table.heads[t];
  pool[t].weight = table.heads[t]->weight * 0.5 + table.pairs[t % 2] % 7;
  table.heads[t] = &pool[t];
}

__global__ void smooth(float *values) {
  __shared__ float tile[32];
  tile[threadIdx.x] = 1.25f * threadIdx.x;
  __syncthreads();
  values[blockIdx.x * 32 + threadIdx.x] = tile[31 - threadIdx.x] + 1.0f;
}

__global__ void append(int *list, int *length, float *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  list[atomicAdd(length, 1)] = 3 * i;
  atomicAdd(total, 1.0f / (i + 3));
}

__global__ void lastWriter(int *winner) { *winner = threadIdx.x + 100; }

__global__ void unwritten(float *out, int n) {
  extern __shared__ float spare[];
  out[0] = spare[n];
}

__global__ void allocate(int **slots) { slots[0] = new int(7); }
__global__ void consume(int **slots, int *out) { *out = *slots[0]; }

__global__ void report(int n) { printf("thread %d of %d\n", threadIdx.x, n + 1); }

__global__ void countDown(volatile int *left) {
  while (*left != 0) *left = *left - 2;
}

template <class T> T *zeros(int count) {
  T *memory;
  cudaMallocManaged(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  cudaDeviceSynchronize();
  return memory;
}

int main(int argc, char **) {
  Node *first = zeros<Node>(1), **heads = zeros<Node *>(4);
  first->weight = 3;
  for (int i = 0; i < 4; ++i) heads[i] = first;
  // Two integers that look like an address.
  int *pairs = zeros<int>(2);
  *reinterpret_cast<Node **>(pairs) = first;
  attach<<<1, 4>>>({heads, pairs}, zeros<Node>(4));
  attach<<<1, 4>>>({heads, pairs}, zeros<Node>(4));
  if (argc > 1) raise(SIGKILL);
  smooth<<<2, 32>>>(zeros<float>(64));
  append<<<2, 32>>>(zeros<int>(64), zeros<int>(1), zeros<float>(1));
  lastWriter<<<1, 32>>>(zeros<int>(1));
  unwritten<<<1, 1, 256>>>(zeros<float>(1), 40);
  int **slots = zeros<int *>(1), *left = zeros<int>(1);
  allocate<<<1, 1>>>(slots);
  consume<<<1, 1>>>(slots, zeros<int>(1));
  *left = 10;
  countDown<<<1, 1>>>(left);
  report<<<1, 2>>>(1);
  return cudaDeviceSynchronize();
}
