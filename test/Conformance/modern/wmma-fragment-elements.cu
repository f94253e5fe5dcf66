// Which numbers each lane holds in fragment.x, for every shape and type: programs count on it,
// though CUDA does not promise it. Also sub-byte products, saturation and mixed accumulators.
#include <mma.h>
#include <cstdio>
using namespace nvcuda::wmma;
using experimental::precision::b1;
using experimental::precision::s4;
using experimental::precision::u4;

constexpr int kPitch = 48, kCount = 32 * kPitch, kCases = 16;

struct Inputs {
  half halves[kCount];
  __nv_bfloat16 brains[kCount];
  float floats[kCount];
  double doubles[kCount];
  int ints[kCount];
  signed char bytes[kCount];
};

template <class Tile>
__device__ void digest(const Tile &tile, unsigned *out) {
  unsigned hash = 0;
  for (int i = 0; i < tile.num_storage_elements; ++i) hash = hash * 31 + (unsigned)(long long)tile.x[i];
  atomicAdd(out, hash * (2 * threadIdx.x + 1));
}

template <int M, int N, int K, class Element, class A, class B, class Sum, class Result = Sum, class Factor, class... More>
__device__ void multiply(unsigned *&out, const Factor *factors, const Sum *sums, layout_t layout, More... more) {
  fragment<matrix_a, M, N, K, Element, A> a;
  fragment<matrix_b, M, N, K, Element, B> b;
  fragment<accumulator, M, N, K, Sum> c;
  fragment<accumulator, M, N, K, Result> d;
  load_matrix_sync(a, factors, K < 32 ? kPitch : 256);
  load_matrix_sync(b, factors, K < 32 ? 32 : 128);
  load_matrix_sync(c, sums, kPitch, layout);
  if constexpr (K == 128) bmma_sync(d, a, b, c, more...);
  else mma_sync(d, a, b, c, more...);
  digest(a, out++);
  digest(b, out++);
  digest(c, out++);
  digest(d, out++);
}

__global__ void ofFloats(const Inputs *in, unsigned *out) {
  __shared__ __align__(32) half tile[kCount];
  for (int i = threadIdx.x; i < kCount; i += 32) tile[i] = in->halves[i];
  multiply<16, 16, 16, half, row_major, row_major, float, half>(out, tile, in->floats, mem_row_major);
  multiply<16, 16, 16, half, col_major, col_major, half, float>(out, in->halves, tile, mem_col_major);
  multiply<32, 8, 16, half, col_major, row_major, half>(out, tile, in->halves, mem_row_major);
  multiply<8, 32, 16, half, row_major, col_major, float>(out, tile, in->floats, mem_row_major);
  multiply<32, 8, 16, __nv_bfloat16, row_major, col_major, float>(out, in->brains, in->floats, mem_col_major);
  multiply<8, 32, 16, __nv_bfloat16, col_major, row_major, float>(out, in->brains, in->floats, mem_col_major);
  multiply<16, 16, 8, precision::tf32, col_major, row_major, float>(out, in->floats, in->floats, mem_row_major);
  multiply<8, 8, 4, double, col_major, row_major, double>(out, in->doubles, in->doubles, mem_col_major);
}

__global__ void ofIntegers(const Inputs *in, unsigned *out) {
  const unsigned char *bytes = (const unsigned char *)in->bytes;
  multiply<16, 16, 16, signed char, col_major, row_major, int>(out, in->bytes, in->ints, mem_row_major, true);
  multiply<32, 8, 16, signed char, row_major, row_major, int>(out, in->bytes, in->ints, mem_col_major);
  multiply<8, 32, 16, unsigned char, col_major, col_major, int>(out, bytes, in->ints, mem_row_major, false);
  multiply<8, 8, 32, s4, row_major, col_major, int>(out, bytes, in->ints, mem_row_major);
  multiply<8, 8, 32, u4, row_major, col_major, int>(out, bytes, in->ints, mem_row_major, true);
  for (auto operation : {experimental::bmmaBitOpXOR, experimental::bmmaBitOpAND})
    multiply<8, 8, 128, b1, row_major, col_major, int>(out, bytes, in->ints, mem_row_major, operation);
  fragment<matrix_a, 8, 8, 32, s4, row_major> nibbles;
  fill_fragment(nibbles, -3);
  digest(nibbles, out);
}

int main() {
  static Inputs host;
  for (int i = 0; i < kCount; ++i) {
    const int small = i * 7919 % 1009 % 15 - 7;
    host.halves[i] = host.floats[i] = host.doubles[i] = small;
    host.brains[i] = small;
    host.ints[i] = (i % 2 ? 1 : -1) * (INT_MAX - i * 613 % 997);
    host.bytes[i] = i * 389 % 1013;
  }
  Inputs *in;
  unsigned *out, got[4 * kCases];
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof got);
  cudaMemcpy(in, &host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof got);
  ofFloats<<<1, 32>>>(in, out);
  ofIntegers<<<1, 32>>>(in, out + 4 * 8);
  if (cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int i = 0; i < kCases; ++i)
    printf("%d: a %u, b %u, c %u, d %u\n", i, got[4 * i], got[4 * i + 1], got[4 * i + 2], got[4 * i + 3]);
}
