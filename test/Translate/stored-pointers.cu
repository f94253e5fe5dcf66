// Pointers that travel through recursion, other types' bytes, and from one kernel to the next.
// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/expect.h"

#include <cstring>
#include <tuple>

__constant__ int bank[4] = {30, 31, 32, 33};

struct Node {
  int key;
  Node *left, *right;
};
__device__ void insert(Node *&root, Node *node) {
  if (root)
    insert(node->key < root->key ? root->left : root->right, node);
  else
    root = node;
}
__device__ int total(const Node *node) {
  return node ? node->key + total(node->left) + total(node->right) : 0;
}
__device__ int chain(const int *above, int n) { return n ? *above + chain(&n, n - 1) : *above; }

__device__ void recursion(Node *global, const int *shared, int n) {
  __shared__ Node pair[2];
  Node own = {1}, *root = nullptr;
  *global = {5}, pair[0] = {3}, pair[1] = {9};
  for (Node *node : {global, pair + 0, &own, pair + 1})
    insert(root, node);
  EXPECT(total(root), 18);
  EXPECT(chain(shared, n), 10 + 3 + 2 + 1);
}

struct Buffers {
  int *front, *back;
};
__device__ Buffers flipped(Buffers both) { return {both.back, both.front}; }

__device__ void swaps(int *global, int *shared, int n) {
  Buffers both = {global, shared};
  for (int i = 0; i < n; ++i)
    both = flipped(both);
  EXPECT(*both.front * 100 + both.back[1], 1001);
  void *erased = &both;
  EXPECT(**static_cast<int **>(erased), 10);
  EXPECT(atomicAdd(both.front + 2, 0) + atomicMin(both.back + 3, 50), 12 + 3);
  auto all = std::make_tuple(shared, global + 1, &n);
  EXPECT(*std::get<0>(all) + *std::get<1>(all) + *std::get<2>(all), 14);
}

__device__ void disguises(int *global, int *shared, int n) {
  size_t either = n > 2 ? size_t(shared) : size_t(global);
  EXPECT(*reinterpret_cast<int *>(either + 8), 12);
  struct {
    alignas(int *) char bytes[8];
  } opaque, copy;
  *reinterpret_cast<int **>(opaque.bytes) = &n;
  copy = opaque;
  EXPECT(**reinterpret_cast<int **>(copy.bytes), 3);
  double real = __longlong_as_double((long long)shared);
  EXPECT(*reinterpret_cast<int *>(__double_as_longlong(real)), 10);
  uint2 halves = {unsigned(size_t(shared)), unsigned(size_t(shared) >> 32)};
  EXPECT(*reinterpret_cast<int *>(size_t(halves.y) << 32 | halves.x), 10);
}

struct Reader {
  __device__ virtual int read(const int *p) const { return -*p; }
};
struct Biased : Reader {
  const int *bias;
  __device__ Biased(const int *bias) : bias(bias) {}
  __device__ int read(const int *p) const override { return *p + *bias; }
};
__device__ Reader *readers[2];
__device__ int negated(int x) { return -x; }
__device__ int (*published)(int) = negated;

__global__ void prepare(int *global) {
  for (int i = 0; i < 4; ++i)
    global[i] = i;
  readers[0] = new Reader, readers[1] = new Biased(global + 3);
}

__global__ void run(int *global, Node *node, int (*fromHost)(int), int n) {
  __shared__ int shared[4];
  for (int i = 0; i < 4; ++i)
    shared[i] = 10 + i;
  recursion(node, shared, n);
  swaps(global, shared, n);
  disguises(global, shared, n);
  Biased own(shared);
  EXPECT(readers[n - 3]->read(&n) + readers[n - 2]->read(shared), -3 + 13);
  EXPECT((n > 2 ? &own : readers[0])->read(bank), 40);
  EXPECT(fromHost(n), -3);
}

int main() {
  int *global;
  Node *node;
  int (*function)(int);
  cudaMalloc(&global, 4 * sizeof(int));
  cudaMalloc(&node, sizeof(Node));
  cudaMemcpyFromSymbol(&function, published, sizeof function);
  prepare<<<1, 1>>>(global);
  run<<<1, 1>>>(global, node, function, 3);
  return finish();
}
