// The built-ins of AMD's, Intel's and Khronos' code, for NVIDIA's driver.

#if defined(CU2CL_FOR_AMD) || defined(CU2CL_FOR_INTEL) || defined(CU2CL_FOR_SUB_GROUPS)
#define SHIM static inline __attribute__((always_inline, overloadable))

// Sub-groups, from PTX.

SHIM uint shim_active(void) {
  uint mask;
  __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

SHIM uint shim_lane(void) {
#ifdef CU2CL_FOR_INTEL
  uint lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
#else
  uint row = get_local_id(2) * get_local_size(1) + get_local_id(1);
  return (row * get_local_size(0) + get_local_id(0)) % 64;
#endif
}

// Of 64 lanes, the other warp's half answers with noise, which right code never looks at.
SHIM uint4 shim_ballot(int predicate) {
  uint votes, noise = 0xa5c3965a;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes)
                   : "r"(predicate), "r"(shim_active()));
  return shim_lane() < 32 ? (uint4)(votes, noise, 0, 0) : (uint4)(noise, votes, 0, 0);
}

SHIM uint shim_shuffle(uint value, uint lane) {
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;"
                   : "+r"(value)
                   : "r"(lane), "r"(shim_active()));
#ifndef CU2CL_FOR_INTEL
  value = lane / 32 == shim_lane() / 32 ? value : 0xa5c3965a;
#endif
  return value;
}

SHIM void shim_barrier(void) {
  __asm__ volatile("bar.warp.sync %0;" ::"r"(shim_active()) : "memory");
}

#define get_sub_group_local_id() shim_lane()
#define sub_group_ballot(predicate) shim_ballot(predicate)
#define sub_group_shuffle(value, lane) shim_shuffle(value, lane)
#define sub_group_barrier(flags) shim_barrier()

#define SHIM_ADD(T, space, ptx, kind)                                                              \
  SHIM T shim_add(volatile space T *p, T value) {                                                  \
    __asm__ volatile("atom." ptx " %0, [%1], %0;" : "+" kind(value) : "l"((ulong)p) : "memory");   \
    return value;                                                                                  \
  }
SHIM_ADD(float, __global, "global.add.f32", "f")
SHIM_ADD(float, __local, "shared.add.f32", "f")
SHIM_ADD(double, __global, "global.add.f64", "d")
SHIM_ADD(double, __local, "shared.add.f64", "d")
#define SHIM_FENCE() __asm__ volatile("membar.gl;" ::: "memory")

#ifdef CU2CL_FOR_INTEL
#define __SPIR64__ 1
#define cl_ext_float_atomics 1
SHIM float __spirv_AtomicFAddEXT(__global float *p, int scope, int order, float value) {
  return shim_add(p, value);
}
SHIM float __spirv_AtomicFAddEXT(__local float *p, int scope, int order, float value) {
  return shim_add(p, value);
}
SHIM double __spirv_AtomicFAddEXT(__global double *p, int scope, int order, double value) {
  return shim_add(p, value);
}
SHIM void __spirv_MemoryBarrier(int scope, int order) { SHIM_FENCE(); }
#endif

// The driver has the operators of half, but not its functions.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#undef as_half
#undef as_half2
#undef as_ushort
#undef as_uint
#define as_half(bits) __builtin_astype(bits, half)
#define as_half2(bits) __builtin_astype(bits, half2)
#define as_ushort(value) __builtin_astype(value, ushort)
#define as_uint(value) __builtin_astype(value, uint)
SHIM float shim_fma(float a, float b, float c) { return fma(a, b, c); }
SHIM float2 shim_fma(float2 a, float2 b, float2 c) { return fma(a, b, c); }
SHIM double shim_fma(double a, double b, double c) { return fma(a, b, c); }
#define SHIM_FMA(T, Bits, ptx, kind)                                                               \
  SHIM T shim_fma(T a, T b, T c) {                                                                 \
    Bits result = __builtin_astype(a, Bits);                                                       \
    __asm__("fma.rn." ptx " %0, %0, %1, %2;"                                                       \
            : "+" kind(result)                                                                     \
            : kind(__builtin_astype(b, Bits)), kind(__builtin_astype(c, Bits)));                   \
    return __builtin_astype(result, T);                                                            \
  }
SHIM_FMA(half, ushort, "f16", "h")
SHIM_FMA(half2, uint, "f16x2", "r")
#undef fma
#define fma shim_fma

#ifdef CU2CL_FOR_AMD // AMD's built-ins, from sub-groups, as the ISA manuals define them.

SHIM uint shim_lanes_below(uint mask, int lane) {
  return popcount(mask & (uint)((1UL << clamp(lane, 0, 32)) - 1));
}

SHIM uint shim_perm(uint high, uint low, uint selectors) {
  uint result = 0;
  for (int i = 0; i < 4; ++i) {
    uint selector = selectors >> 8 * i & 0xff;
    result |= (selector < 8 ? (uint)(upsample(high, low) >> 8 * selector) & 0xff : 0xa5) << 8 * i;
  }
  return result;
}

#define __builtin_amdgcn_mbcnt_lo(mask, sum)                                                       \
  (shim_lanes_below(mask, get_sub_group_local_id()) + (sum))
#define __builtin_amdgcn_mbcnt_hi(mask, sum)                                                       \
  (shim_lanes_below(mask, (int)get_sub_group_local_id() - 32) + (sum))
#define __builtin_amdgcn_ballot_w64(predicate) as_ulong(sub_group_ballot(predicate).xy)
#define __builtin_amdgcn_ds_bpermute(address, value)                                               \
  (shim_has_lane((address) / 4) & sub_group_shuffle((uint)(value), (address) / 4))
#define shim_has_lane(lane) -(uint)(__builtin_amdgcn_ballot_w64(1) >> (lane) & 1)
#define __builtin_amdgcn_wave_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#define __builtin_amdgcn_fence(order, scope) SHIM_FENCE()
#define __builtin_amdgcn_perm shim_perm
#define __builtin_amdgcn_alignbit(high, low, shift) (uint)(upsample(high, low) >> (shift) % 32)
#define __atomic_fetch_add(p, value, order) shim_add(p, value)

#endif
#endif
