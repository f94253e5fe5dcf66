// Inline PTX with labels, halves, atomics, asynchronous copies and barriers in shared memory.
// RUN: cu2cl-nvcc %s -o %t 2>&1 | count 0
// RUN: %t

#include "Inputs/expect.h"

using u32 = unsigned;
using u64 = unsigned long long;

__device__ u32 inShared(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ u32 triangle(u32 n) {
  u32 sum;
  asm("{ .reg .pred more; .reg .u32 i;\n"
      "  mov.u32 %0, 0; mov.u32 i, %1; setp.eq.u32 more, i, 0; @more bra DONE;\n"
      "AGAIN: add.u32 %0, %0, i; sub.u32 i, i, 1; setp.ne.u32 more, i, 0; @more bra AGAIN;\n"
      "DONE: }"
      : "=r"(sum)
      : "r"(n));
  return sum;
}

__device__ void branches(u32 t) {
  EXPECT(triangle(t) + triangle(3), t * (t + 1) / 2 + 6);
  u32 chosen;
  asm("{ .reg .pred p; setp.lt.u32 p, %1, 9; @!p bra ELSE%=; mov.u32 %0, 1; bra END%=;\n"
      "ELSE%=: mov.u32 %0, 2; END%=: }"
      : "=r"(chosen)
      : "r"(t));
  EXPECT(chosen, t < 9 ? 1 : 2);
}

__device__ void halves() {
  // (1, -2) and (0.5, 3), low half first.
  u32 a = 0xc0003c00, b = 0x42003800, r;
  asm("fma.rn.relu.f16x2 %0, %1, %2, %2;" : "=r"(r) : "r"(a), "r"(b));
  EXPECT(r, 0x3c00);
  asm("sub.sat.f16x2 %0, %1, %2;" : "=r"(r) : "r"(b), "r"(a));
  EXPECT(r, 0x3c000000);
  asm("neg.f16x2 %0, %1;" : "=r"(r) : "r"(a));
  EXPECT(r, 0x4000bc00);
  asm("mul.ftz.f16x2 %0, %1, %2;" : "=r"(r) : "r"(0x84000800), "r"(0x38003800));
  EXPECT(r, 0x80000400);
  asm("set.gt.f16x2.f16x2 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  EXPECT(r, 0x3c00);
  asm("set.lt.u32.f16x2 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  EXPECT(r, 0xffff0000);
  asm("{ .reg .pred p, q; setp.lt.f16x2 p|q, %1, %2; selp.u32 %0, 1, 2, p; @q add.u32 %0, %0, 4; }"
      : "=r"(r)
      : "r"(a), "r"(b));
  EXPECT(r, 6);
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(1.0f), "f"(-3.0f));
  asm("max.bf16x2 %0, %0, %1;" : "+r"(r) : "r"(0x4000c100));
  EXPECT(r, 0x4000c040);
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(r) : "f"(__uint_as_float(0x3f801000)));
  EXPECT(r, 0x3f802000);
}

__global__ void memory(u32 *data) {
  extern __shared__ __align__(16) u32 tile[];
  __shared__ u64 wide;
  __shared__ float total;
  u32 t = threadIdx.x, old;
  branches(t);
  halves();

  for (int i = 0; i < 4; ++i)
    data[4 * t + i] = 0x01010101 * (t + i), tile[4 * t + i] = ~0u;
  wide = 1ull << 40, total = 0;
  __syncthreads();
  asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;" ::"r"(inShared(tile + 4 * t)),
               "l"(data + 4 * t), "r"(t % 9)
               : "memory");
  asm volatile("{ .reg .pred none; setp.ne.u32 none, %2, 0;"
               "  cp.async.ca.shared.global [%0+8], [%1+8], 4, none; cp.async.wait_all; }" ::"r"(
                   inShared(tile + 4 * t)),
               "l"(data + 4 * t), "r"(t % 2)
               : "memory");
  u64 copied = *(u64 *)__cvta_shared_to_generic(inShared(tile + 4 * t));
  EXPECT(copied, *(u64 *)(data + 4 * t) & (t % 9 == 8 ? ~0ull : (1ull << t % 9 * 8) - 1));
  EXPECT(tile[4 * t + 2], t % 2 ? 0 : data[4 * t + 2]);
  asm volatile("ld.shared.s8 %0, [%1+13];" : "=r"(old) : "r"(inShared(tile + 4 * t)) : "memory");
  EXPECT(old, ~0u);

  asm volatile("red.shared.add.u64 [%0], %1;" ::"r"(inShared(&wide)), "l"((u64)t) : "memory");
  asm volatile("red.add.f32 [%0], 0f3f000000;" ::"l"(&total) : "memory");
  asm volatile("atom.acq_rel.gpu.global.cas.b32 %0, [%1], %2, 7;"
               : "=r"(old)
               : "l"(data + 4 * t), "r"(0x01010101 * t)
               : "memory");
  EXPECT(old + data[4 * t], 0x01010101 * t + 7);

  // The operands of an instruction do not make the loop around a barrier uneven.
  u32 blocks;
  asm("mov.u32 %0, %%nctaid.x;" : "=r"(blocks));
  for (u32 round = 0; round < blocks; ++round) {
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, %2; bar.red.popc.u32 %0, 0, p; }"
                 : "=r"(old)
                 : "r"(t), "r"(round)
                 : "memory");
    EXPECT(old, 63);
  }
  EXPECT(wide, (1ull << 40) + 63 * 32);
  EXPECT(total, 32);
}

__global__ void phases(u32 *data) {
  __shared__ u64 barrier;
  __shared__ u32 slots[64];
  u32 t = threadIdx.x, address = inShared(&barrier);
  if (t == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 128;" ::"r"(address) : "memory");
  __syncthreads();
  for (u32 phase = 0; phase < 4; ++phase) {
    if (phase % 2)
      EXPECT(slots[63 - t], data[phase - 1 + 63 - t]);
    else
      asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(inShared(slots + t)),
                   "l"(data + phase + t)
                   : "memory");
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];\n"
                 "mbarrier.arrive.shared.b64 _, [%0];\n"
                 "{ .reg .pred over;\n"
                 "WAIT: mbarrier.test_wait.parity.shared.b64 over, [%0], %1;\n"
                 "  @over bra DONE; bra WAIT;\n"
                 "DONE: }" ::"r"(address),
                 "r"(phase % 2)
                 : "memory");
  }
}

int main() {
  u32 *data;
  cudaMalloc(&data, 1024);
  memory<<<1, 64, 1024>>>(data);
  phases<<<2, 64>>>(data);
  return finish();
}
