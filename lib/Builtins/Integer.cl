// Integer intrinsics.

//@ cu2cl_ctz
static inline int cu2cl_ctz(uint x) { return popcount(~x & (x - 1)); }

//@ cu2cl_ctzll
static inline int cu2cl_ctzll(ulong x) { return popcount(~x & (x - 1)); }

//@ cu2cl_ffs
// The position of the lowest set bit, counted from 1, or 0.
static inline int cu2cl_ffs(uint x) { return 32 - clz(x & -x); }

//@ cu2cl_ffsll
// The position of the lowest set bit, counted from 1, or 0.
static inline int cu2cl_ffsll(ulong x) { return 64 - clz(x & -x); }

//@ cu2cl_fns
// The position of the set bit that is number `offset`, counting up or down from bit `base`.
static inline uint cu2cl_fns(uint mask, uint base, int offset) {
  if (offset == 0)
    return mask >> base & 1 ? base : UINT_MAX;
  uint left = abs(offset);
  for (uint bit = base; bit < 32; bit += offset > 0 ? 1 : -1)
    if (mask >> bit & 1 && --left == 0)
      return bit;
  return UINT_MAX;
}

//@ cu2cl_brev
static inline uint cu2cl_brev(uint x) {
#if ON(ptx)
  __asm__("brev.b32 %0, %0;" : "+r"(x));
  return x;
#elif ON(amd)
  return __builtin_bitreverse32(x);
#elif ON(intel, mesa, sub-groups) && defined(cl_khr_extended_bit_ops)
  return bit_reverse(x);
#else
  x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
  x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
  x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
  return as_uint(as_uchar4(x).wzyx);
#endif
}

//@ cu2cl_brevll
static inline ulong cu2cl_brevll(ulong x) { return upsample(cu2cl_brev(x), cu2cl_brev(x >> 32)); }

//@ cu2cl_byte_perm
// Each of the selector's four low digits picks one of the eight bytes.
static inline uint cu2cl_byte_perm(uint low, uint high, uint selector) {
  uint result = 0;
#if ON(ptx)
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector & 0x7777));
#elif ON(amd)
  uint bytes = (selector & 0x0077) | (selector & 0x7700) << 8;
  result = __builtin_amdgcn_perm(high, low, (bytes | bytes << 4) & 0x07070707);
#else
  for (int i = 0; i < 4; ++i)
    result |= (uint)(upsample(high, low) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
#endif
  return result;
}

//@ cu2cl_funnelshift_l
static inline uint cu2cl_funnelshift_l(uint low, uint high, uint shift) {
#if ON(ptx)
  __asm__("shf.l.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
  return low;
#else
  return upsample(high, low) << (shift & 31) >> 32;
#endif
}

//@ cu2cl_funnelshift_r
static inline uint cu2cl_funnelshift_r(uint low, uint high, uint shift) {
#if ON(ptx)
  __asm__("shf.r.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
  return low;
#elif ON(amd)
  return __builtin_amdgcn_alignbit(high, low, shift);
#else
  return upsample(high, low) >> (shift & 31);
#endif
}

//@ cu2cl_sad
// Not abs_diff, which some drivers compute with a signed subtraction that overflows.
static inline uint cu2cl_sad(int a, int b, uint sum) {
  return (uint)max(a, b) - (uint)min(a, b) + sum;
}

//@ cu2cl_mul24
// OpenCL's mul24 is undefined for wider operands, whose high bits CUDA ignores.
static inline int cu2cl_mul24(int a, int b) {
  return (uint)((int)((uint)a << 8) >> 8) * (uint)((int)((uint)b << 8) >> 8);
}

//@ cu2cl_umul24
// OpenCL's mul24 is undefined for wider operands, whose high bits CUDA ignores.
static inline uint cu2cl_umul24(uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }

//@ cu2cl_dp4a
static inline int cu2cl_dp4a(char4 a, char4 b, int sum) {
#if ON(sm_61)
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(as_int(a)), "r"(as_int(b)));
  return sum;
#elif ON(amd) && __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(true, as_int(a), true, as_int(b), sum, false);
#elif ON(amd) && __has_builtin(__builtin_amdgcn_sdot4)
  return __builtin_amdgcn_sdot4(as_int(a), as_int(b), sum, false);
#elif ON(intel, mesa, sub-groups) && defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
  return (uint)sum + dot_4x8packed_ss_int(as_uint(a), as_uint(b));
#else
  return (uint)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
#endif
}

//@ cu2cl_udp4a
static inline uint cu2cl_udp4a(uchar4 a, uchar4 b, uint sum) {
#if ON(sm_61)
  __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(as_uint(a)), "r"(as_uint(b)));
  return sum;
#elif ON(amd) && __has_builtin(__builtin_amdgcn_udot4)
  return __builtin_amdgcn_udot4(as_uint(a), as_uint(b), sum, false);
#elif ON(intel, mesa, sub-groups) && defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
  return sum + dot_4x8packed_uu_uint(as_uint(a), as_uint(b));
#else
  return sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
#endif
}

//@ cu2cl_dp2a
static inline int cu2cl_dp2a(short2 a, char2 b, int sum) {
  return (uint)sum + (a.x * b.x + a.y * b.y);
}

//@ cu2cl_udp2a
static inline uint cu2cl_udp2a(ushort2 a, uchar2 b, uint sum) {
  return sum + (a.x * b.x + a.y * b.y);
}
