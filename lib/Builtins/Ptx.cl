// The portable forms of PTX instructions that have no intrinsic.

//@ cu2cl_add_carry_uint
static inline uint cu2cl_add_carry_uint(uint a, uint b, uint carry_in, uint *carry_out) {
  ulong sum = (ulong)a + b + carry_in;
  *carry_out = sum >> 32;
  return sum;
}

//@ cu2cl_add_carry_ulong
static inline ulong cu2cl_add_carry_ulong(ulong a, ulong b, uint carry_in, uint *carry_out) {
  ulong sum = a + b + carry_in;
  *carry_out = carry_in ? sum <= a : sum < a;
  return sum;
}

//@ cu2cl_low_bits
static inline ulong cu2cl_low_bits(uint count) { return count < 64 ? (1UL << count) - 1 : ~0UL; }

//@ cu2cl_bfe_ulong
// Extracts a bit field. Only the low bytes of its start and its size count.
static inline ulong cu2cl_bfe_ulong(ulong x, uint start, uint size) {
  return cu2cl_shr_ulong(x, start & 255) & cu2cl_low_bits(size & 255);
}

//@ cu2cl_bfe_uint
static inline uint cu2cl_bfe_uint(uint x, uint start, uint size) {
  return cu2cl_bfe_ulong(x, start, size);
}

//@ cu2cl_bfe_long
// Extracts a bit field and extends its sign. Only the low bytes of its start and its size count.
static inline long cu2cl_bfe_long(long x, uint start, uint size) {
  uint unused = 64 - min(size & 255, 64u);
  return unused == 64 ? 0 : (long)((ulong)cu2cl_shr_long(x, start & 255) << unused) >> unused;
}

//@ cu2cl_bfe_int
static inline int cu2cl_bfe_int(int x, uint start, uint size) {
  return cu2cl_bfe_long(x, start, size);
}

//@ cu2cl_bfi
// Inserts a bit field into `x`. Only the low bytes of its start and its size count.
static inline ulong cu2cl_bfi(ulong field, ulong x, uint start, uint size) {
  ulong mask = cu2cl_shl_ulong(cu2cl_low_bits(size & 255), start & 255);
  return bitselect(x, field << (start & 63), mask);
}

//@ cu2cl_prmt
// Where a digit of the selector has its top bit set, the byte's sign fills the byte.
static inline uint cu2cl_prmt(uint low, uint high, uint selector) {
  uint bytes = cu2cl_byte_perm(low, high, selector);
  for (int i = 0; i < 4; ++i)
    if (selector >> 4 * i & 8)
      bytes = bytes >> 8 * i & 0x80 ? bytes | 0xffu << 8 * i : bytes & ~(0xffu << 8 * i);
  return bytes;
}

//@ cu2cl_lop3
// Each bit of the result is bit `4a + 2b + c` of the table.
static inline uint cu2cl_lop3(uint a, uint b, uint c, uint table) {
  uint result = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    if (table >> i & 1)
      result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
  return result;
}

//@ cu2cl_flush_subnormal
static inline float cu2cl_flush_subnormal(float x) {
  return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x;
}

//@ cu2cl_source_lane_up
static inline int cu2cl_source_lane_up(uint delta, uint bounds) {
  int source = (int)cu2cl_lane_in_warp() - (int)(delta & 31);
  return source >= cu2cl_lane_limit(bounds) ? source : -1;
}

//@ cu2cl_source_lane_down
static inline int cu2cl_source_lane_down(uint delta, uint bounds) {
  return cu2cl_within_limit(cu2cl_lane_in_warp() + (delta & 31), bounds);
}

//@ cu2cl_source_lane_bfly
static inline int cu2cl_source_lane_bfly(uint flip, uint bounds) {
  return cu2cl_within_limit(cu2cl_lane_in_warp() ^ (flip & 31), bounds);
}

//@ cu2cl_source_lane_idx
static inline int cu2cl_source_lane_idx(uint lane, uint bounds) {
  return cu2cl_within_limit(bitselect(lane, cu2cl_lane_in_warp(), bounds >> 8) & 31, bounds);
}

//@ cu2cl_lane_limit
// A shuffle's `bounds` hold the last lane that it may read, and from bit 8 on, a mask of the bits
// that it takes from this lane's number instead.
static inline int cu2cl_lane_limit(uint bounds) {
  return bitselect(bounds, cu2cl_lane_in_warp(), bounds >> 8) & 31;
}

//@ cu2cl_within_limit
static inline int cu2cl_within_limit(int lane, uint bounds) {
  return lane <= cu2cl_lane_limit(bounds) ? lane : -1;
}

//@ cu2cl_read_source_lane
// A lane whose source is -1, for out of range, keeps its own value.
CU2CL_INLINE uint cu2cl_read_source_lane(LANE_PARAMETERS, uint mask, uint value, int source) {
  return cu2cl_read_lane(LANES, mask, value, source < 0 ? cu2cl_lane_in_warp() : source);
}

//@ CU2CL_SM
#if ON(ptx)
// The GPU's compute capability. No instruction of a later one is used.
#ifndef CU2CL_SM
#define CU2CL_SM ARCHITECTURE
#endif
#endif

//@ cu2cl_generic_address_local
#if ON(ptx)
CU2CL_INLINE ulong cu2cl_generic_address_local(const volatile __local void *pointer) {
  ulong address;
  __asm__("cvta.shared.u64 %0, %1;" : "=l"(address) : "l"((ulong)pointer));
  return address;
}
#endif

//@ cu2cl_local_at
// PTX keeps only the low 32 bits of an address in local memory. Any other pointer has the rest.
CU2CL_INLINE __local char *cu2cl_local_at(const volatile __local void *other, uint address) {
  return (__local char *)((ulong)other + (int)(address - (uint)(ulong)other));
}

//@ cu2cl_copy_to_local
// cp.async, at once. Of its 4, 8 or 16 bytes, those past `taken` become zero.
CU2CL_INLINE void cu2cl_copy_to_local(__local void *to, const __global void *from, uint bytes,
                                      uint taken) {
  typedef uint __attribute__((may_alias)) word;
  typedef uint4 __attribute__((may_alias)) quad;
  if (taken == 16) {
    *(__local quad *)to = *(const __global quad *)from;
    return;
  }
#pragma unroll
  for (uint i = 0; i < 4; ++i)
    if (4 * i < bytes) {
      // An aligned word ends in the same page as its first byte.
      uint value = 4 * i < taken ? ((const __global word *)from)[i] : 0;
      ((__local word *)to)[i] = value & (uint)cu2cl_low_bits(8 * (taken - 4 * i));
    }
}

//@ CU2CL_FLUSH
#define CU2CL_FLUSH(x, least) (fabs(x) < (least) ? (x) * 0 : (x))

//@ CU2CL_RELU
#define CU2CL_RELU(x) ((x) <= 0 ? 0.0f : (x))
