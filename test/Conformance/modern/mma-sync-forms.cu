// The shapes and types of mma.sync, and stmatrix and movmatrix. The factors are small whole
// numbers, so every sum is exact. The second warp takes no part.
#include <cuda_fp16.h>
#include <cstdio>

#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define DEEP D4 ", {%4, %5, %6, %7}, {%8, %9}, " D4
#define SHALLOW D4 ", {%4, %5}, {%8}, " D4
#define SQUARE D2 ", {%4}, {%8}, " D2

#define MMA(Sum, kind, words, form, operands)                                                    \
  {                                                                                              \
    Sum d[4] = {Sum(start), Sum(start * 2), Sum(start * 3), Sum(start * 4)};                     \
    asm("mma.sync.aligned." form " " operands ";"                                                \
        : kind(d[0]), kind(d[1]), kind(d[2]), kind(d[3])                                         \
        : "r"(words(0)), "r"(words(1)), "r"(words(2)), "r"(words(3)), "r"(words(4)), "r"(words(5))); \
    digest(d, out);                                                                              \
  }

constexpr int kCases = 15;

template <class T, int Count>
__device__ void digest(const T (&values)[Count], unsigned *&out) {
  unsigned hash = 0;
  for (T value : values) hash = hash * 31 + (unsigned)(long long)value;
  atomicAdd(out++, hash * (2 * threadIdx.x + 1));
}

__device__ unsigned bits(int i) {
  const unsigned mixed = (threadIdx.x * 16 + i + 1) * 2654435761u;
  return (mixed ^ mixed >> 15) * 2246822519u;
}
__device__ float small(int i) { return int(bits(i) >> 28) - 7; }
__device__ unsigned halves(int i) { return __half_as_ushort(small(i)) | __half_as_ushort(small(i + 8)) << 16; }
__device__ unsigned singles(int i) { return __float_as_uint(small(i)); }
__device__ unsigned brains(int i) { return singles(i) >> 16 | singles(i + 8); }
// 2 or 3, in E4M3 and E5M2 alike, and with either sign.
__device__ unsigned quarters(int i) { return bits(i) & 0x84848484 | 0x40404040; }

__global__ void ofFloats(unsigned *out) {
  if (threadIdx.x >= 32) return;
  int start = threadIdx.x;
  MMA(float, "+f", halves, "m16n8k8.row.col.f32.f16.f16.f32", SHALLOW)
  MMA(float, "+f", brains, "m16n8k16.row.col.f32.bf16.bf16.f32", DEEP)
  MMA(float, "+f", singles, "m16n8k8.row.col.f32.tf32.tf32.f32", DEEP)
  MMA(float, "+f", quarters, "m16n8k32.row.col.f32.e4m3.e5m2.f32", DEEP)
  start = 0x3c004000 / 2;
  MMA(unsigned, "+r", halves, "m16n8k16.row.col.f16.f16.f16.f16", D2 ", {%4, %5, %6, %7}, {%8, %9}, {%1, %1}")

  float d[8] = {1, 2, 3, 4, 5, 6, 7, small(7)};
  asm("mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, "
      "{%0, %1, %2, %3, %4, %5, %6, %7};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7])
      : "r"(halves(0)), "r"(halves(1)), "r"(halves(2)), "r"(halves(3)));
  digest(d, out);
  unsigned pairs[4] = {halves(4), halves(5), halves(6), halves(7)};
  asm("mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f16 " D4 ", {%4, %5}, {%6, %7}, " D4 ";"
      : "+r"(pairs[0]), "+r"(pairs[1]), "+r"(pairs[2]), "+r"(pairs[3])
      : "r"(halves(0)), "r"(halves(1)), "r"(halves(2)), "r"(halves(3)));
  digest(pairs, out);
  double wide[4] = {1, 2, 3, 4};
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 " DEEP ";"
      : "+d"(wide[0]), "+d"(wide[1]), "+d"(wide[2]), "+d"(wide[3])
      : "d"(small(0) + 1e6), "d"(small(1) + 0.), "d"(small(2) + 0.), "d"(small(3) + 0.), "d"(small(4) + 1e8), "d"(small(5) + 0.));
  digest(wide, out);
}

__global__ void ofIntegers(unsigned *out) {
  __shared__ __align__(16) unsigned tile[32][4];
  if (threadIdx.x >= 32) return;
  const int start = INT_MAX / 4 - threadIdx.x;
  MMA(int, "+r", bits, "m8n8k16.row.col.s32.s8.s8.s32", SQUARE)
  MMA(int, "+r", bits, "m16n8k16.row.col.s32.u8.s8.s32", SHALLOW)
  MMA(int, "+r", bits, "m16n8k32.row.col.satfinite.s32.u8.u8.s32", DEEP)
  MMA(int, "+r", bits, "m16n8k64.row.col.s32.s4.u4.s32", DEEP)
  MMA(int, "+r", bits, "m16n8k256.row.col.s32.b1.b1.s32.and.popc", DEEP)

  unsigned words[4];
  const unsigned line = __cvta_generic_to_shared(tile[threadIdx.x * 5 % 32]);
  asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(line), "r"(bits(0)),
               "r"(bits(1)), "r"(bits(2)), "r"(bits(3)) : "memory");
  __syncwarp();
  digest(tile[threadIdx.x], out);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 " D4 ", [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3]) : "r"(line) : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(words[1]) : "l"(tile[threadIdx.x]) : "memory");
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(words[2]));
  digest(words, out);
}

int main() {
  unsigned *out, got[kCases];
  cudaMalloc(&out, sizeof got);
  cudaMemset(out, 0, sizeof got);
  ofFloats<<<1, 64>>>(out);
  ofIntegers<<<1, 64>>>(out + 8);
  if (cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int i = 0; i < kCases; ++i) printf("%d: %u\n", i, got[i]);
}
