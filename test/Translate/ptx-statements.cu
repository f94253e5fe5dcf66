// Inline PTX that shares state with other statements, threads or memory.
// RUN: cu2cl-nvcc %s -o %t 2>&1 | count 0
// RUN: %t
// RUN: cu2cl --no-validate %s -o - | %unwrap | FileCheck %s

#include "Inputs/expect.h"

using u32 = unsigned;
using u64 = unsigned long long;

#define WRAP(name, opcode)                                                                         \
  __device__ __forceinline__ u32 name(u32 a, u32 b) {                                              \
    u32 result;                                                                                    \
    asm volatile(opcode ".u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                       \
    return result;                                                                                 \
  }
WRAP(add_cc, "add.cc")
WRAP(addc_cc, "addc.cc")
WRAP(addc, "addc")

// CHECK-LABEL: u32 addc(u32 a, u32 b, {{.*}}uint *carry) {
// CHECK:      #if CU2CL_FOR_NVIDIA
// CHECK-NEXT:   __asm__ volatile("addc.u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
// CHECK-NEXT: #else
// CHECK-NEXT:   result = {{.*}}a + b + *carry
// CHECK-NEXT: #endif

__device__ void chains(u32 t) {
  u32 limbs[3] = {~0u - 5, ~0u, 7};
  limbs[0] = add_cc(limbs[0], t);
  limbs[1] = addc_cc(limbs[1], 0);
  limbs[2] = addc(limbs[2], 0);
  EXPECT(limbs[1], t > 5 ? 0 : ~0u);
  EXPECT(limbs[2], 7 + (t > 5));

  u32 digits[4] = {9, 0, 0, 0}, borrow;
  asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(digits[0]) : "r"(t));
  for (int i = 1; i < 4; ++i)
    asm volatile("subc.cc.u32 %0, %0, 0;" : "+r"(digits[i]));
  asm volatile("subc.u32 %0, 0, 0;" : "=r"(borrow));
  EXPECT(borrow, t > 9 ? ~0u : 0);
}

__device__ void exchange(u32 &a, u32 &b) {
  asm("mov.u32 %0, %3; mov.u32 %1, %2;" : "=r"(a), "=r"(b) : "r"(a), "r"(b));
}

__device__ void operands(u32 t) {
  u32 a = t, b = 100, sum;
  asm("mov.u32 %0, %3; mov.u32 %1, %2;" : "=r"(a), "=r"(b) : "r"(a), "r"(b));
  EXPECT(a * 1000 + b, 100000 + t);
  exchange(a, b);
  EXPECT(a * 1000 + b, t * 1000 + 100);
  asm("add.u32 %0, %1, %2;" : "=r"(sum) : "r"(a + 1), "n"(3));
  EXPECT(sum, t + 4);

  asm volatile("{\n.reg .pred odd;");
  asm volatile("setp.ne.u32 odd, %0, 0;" ::"r"(t % 2));
  asm volatile("@odd mov.u32 %0, 0;\n}" : "+r"(sum));
  EXPECT(sum, t % 2 ? 0 : t + 4);

  asm volatile("" : "+r"(a)::"memory");
  asm volatile("// only a comment");
  double one;
  asm("mov.b64 %0, {0, 0x3ff00000};" : "=d"(one));
  EXPECT(a + one, t + 1);
}

#define SPECIAL(name)                                                                              \
  [] {                                                                                             \
    u32 value;                                                                                     \
    asm volatile("mov.u32 %0, %%" name ";" : "=r"(value));                                         \
    return value;                                                                                  \
  }()

__device__ void lanes(u32 t) {
  u32 lane = t % 32, bit = 1u << lane;
  EXPECT(SPECIAL("laneid"), lane);
  EXPECT(SPECIAL("lanemask_eq"), bit);
  EXPECT(SPECIAL("lanemask_le"), 2 * bit - 1);
  EXPECT(SPECIAL("lanemask_gt"), -(2 * bit));
  EXPECT(SPECIAL("lanemask_ge"), -bit);
  EXPECT(SPECIAL("tid.y") * SPECIAL("ntid.x") + SPECIAL("tid.x"), t);
  EXPECT(SPECIAL("ctaid.z") + 10 * SPECIAL("nctaid.z"), blockIdx.z + 20);

  u32 scan = lane;
  for (u32 step = 1; step < 8; step *= 2)
    asm volatile("{ .reg .u32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0x1800, -1;"
                 "@p add.u32 %0, %0, r; }"
                 : "+r"(scan)
                 : "r"(step));
  EXPECT(scan, (lane + lane / 8 * 8) * (lane % 8 + 1) / 2);

  float down, flipped, picked;
  asm volatile("shfl.sync.down.b32 %0, %3, 3, 0x101f, -1; shfl.sync.bfly.b32 %1, %3, 5, 31, -1;"
               "shfl.sync.idx.b32 %2, %3, 6, 0x1c1f, -1;"
               : "=f"(down), "=f"(flipped), "=f"(picked)
               : "f"(float(t)));
  EXPECT(down, t % 16 < 13 ? t + 3 : t);
  EXPECT(flipped, t ^ 5);
  EXPECT(picked, t / 4 * 4 + 2);

  if (lane < 8) {
    u32 votes, all;
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 3; vote.sync.ballot.b32 %0, !p, 0xff;"
                 "vote.sync.any.pred p, p, 0xff; selp.u32 %1, 1, 0, p; }"
                 : "=r"(votes), "=r"(all)
                 : "r"(t));
    EXPECT(votes * 2 + all, t < 32 ? 0xf8 * 2 + 1 : 0xff * 2);
  }
}

__device__ void memory(float4 *data, u32 t) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(data));
  asm volatile("st.global.cs.v4.f32 [%0], {%1, 2.0, 3.0, %1};" ::"l"(data + t), "f"(float(t))
               : "memory");
  data[t].z = -1;
  asm volatile("membar.gl; bar.sync 0;" ::: "memory");
  u32 bits;
  int byte;
  float x, y;
  asm volatile("ld.global.cg.v2.f32 {%0, %1}, [%2];" : "=f"(x), "=f"(y) : "l"(data + (t ^ 63)));
  asm volatile("ld.acquire.gpu.u32 %0, [%1+8];" : "=r"(bits) : "l"(data + t));
  asm volatile("ld.global.L1::no_allocate.s8 %0, [%1+-5];" : "=r"(byte) : "l"(u64(data + t + 1)));
  EXPECT(x * y, 2 * (t ^ 63));
  EXPECT(bits, 0xbf800000);
  EXPECT(byte, -0x41);
}

__global__ void run(float4 *data) {
  u32 t = threadIdx.y * blockDim.x + threadIdx.x;
  chains(t);
  operands(t);
  lanes(t);
  memory(data + 64 * blockIdx.z, t);
}

__device__ void require(bool holds) {
  if (!holds)
    asm("trap;");
}
__global__ void stop(int n) { require(n > 0); }

int main() {
  float4 *data;
  cudaMalloc(&data, 128 * sizeof *data);
  run<<<dim3(1, 1, 2), dim3(16, 4)>>>(data);
  stop<<<1, 1>>>(1);
  if (finish())
    return 1;
  stop<<<1, 1>>>(0);
  return cudaDeviceSynchronize() == cudaSuccess;
}
