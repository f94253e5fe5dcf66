// The matrix instructions of PTX, as warp operations. A matrix is cut into blocks of 8 lines of 4
// words, and lane i holds word i % 4 of line i / 4 of each block.

//@ cu2cl_offer
// Lanes can take the value, and see what this one has stored, until the next cu2cl_syncwarp.
CU2CL_INLINE void cu2cl_offer(LANE_PARAMETERS, uint value) {
#if !ON(warps)
  scratch[cu2cl_thread_in_block()] = value;
#endif
  cu2cl_syncwarp(~0u);
}

//@ cu2cl_take
// What a lane offers as `value`. The whole warp is here.
CU2CL_INLINE uint cu2cl_take(LANE_PARAMETERS, uint value, uint lane) {
#if ON(intel, sub-groups)
  return sub_group_shuffle(value, (cu2cl_hardware_lane() & ~31u) + lane);
#elif ON(warps)
  return cu2cl_read_lane(LANES, ~0u, value, lane);
#else
  return scratch[(cu2cl_thread_in_block() & ~31u) + lane];
#endif
}

//@ CU2CL_UNROLL_EXCHANGES
#if ON(cpu, mesa)
// These drivers take long to build each barrier.
#define CU2CL_UNROLL_EXCHANGES _Pragma("nounroll")
#else
#define CU2CL_UNROLL_EXCHANGES _Pragma("unroll")
#endif

//@ cu2cl_factors
// One word of each of the two rows and the two columns whose products this lane sums.
CU2CL_INLINE uint4 cu2cl_factors(LANE_PARAMETERS, uint2 rows, uint columns, uint word) {
  uint lane = cu2cl_lane_in_warp();
#if ON(warps)
  uint row = (lane & 28) + word, column = lane % 4 * 8 + word;
  return (uint4)(cu2cl_take(LANES, rows.x, row), cu2cl_take(LANES, rows.y, row),
                 cu2cl_take(LANES, columns, column), cu2cl_take(LANES, columns, column + 4));
#else
  volatile __local uint *words = scratch + (cu2cl_thread_in_block() & ~31u);
  uint line = lane / 4, pair = lane % 4 * 2;
  if (lane % 4 == word) {
    words[line] = rows.x;
    words[8 + line] = rows.y;
    words[16 + line] = columns;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint4 factors = (uint4)(words[line], words[8 + line], words[16 + pair], words[17 + pair]);
  barrier(CLK_LOCAL_MEM_FENCE);
  return factors;
#endif
}

//@ CU2CL_DEFINE_MULTIPLY
// mma.sync, for 16 rows and 8 columns of 4 or 8 words. `added` is `sum` plus the products of the
// numbers in the words `x` and `y`.
#define CU2CL_DEFINE_MULTIPLY(name, T, added)                                                      \
  static inline T name##_words(uint x, uint y, T sum) { return added; }                            \
  CU2CL_INLINE T##4 name(LANE_PARAMETERS, uint words, uint4 a, uint2 b, T##4 c) {                  \
    CU2CL_UNROLL_EXCHANGES                                                                         \
    for (uint i = 0; i < words; ++i) {                                                             \
      uint4 f = cu2cl_factors(LANES, i < 4 ? a.xy : a.zw, i < 4 ? b.x : b.y, i % 4);               \
      c = (T##4)(name##_words(f.x, f.z, c.x), name##_words(f.x, f.w, c.y),                         \
                 name##_words(f.y, f.z, c.z), name##_words(f.y, f.w, c.w));                        \
    }                                                                                              \
    return c;                                                                                      \
  }

//@ cu2cl_add_products2
// The products are exact, so it does not matter whether they are fused.
static inline float cu2cl_add_products2(float2 x, float2 y, float sum) {
  return sum + x.x * y.x + x.y * y.y;
}

//@ cu2cl_add_products4
static inline float cu2cl_add_products4(float4 x, float4 y, float sum) {
  return cu2cl_add_products2(x.zw, y.zw, cu2cl_add_products2(x.xy, y.xy, sum));
}

//@ cu2cl_add_int_products
static inline int cu2cl_add_int_products(int4 x, int4 y, int sum) {
  return (uint)sum + (x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w);
}

//@ cu2cl_add_nibble_products
static inline int cu2cl_add_nibble_products(int8 x, int8 y, int sum) {
  return cu2cl_add_int_products(x.hi, y.hi, cu2cl_add_int_products(x.lo, y.lo, sum));
}

//@ cu2cl_f16x4_widen
static inline float4 cu2cl_f16x4_widen(uint2 pairs) {
  return (float4)(cu2cl_f16x2_widen(pairs.x), cu2cl_f16x2_widen(pairs.y));
}

//@ cu2cl_f16x4_narrow
static inline uint2 cu2cl_f16x4_narrow(float4 values) {
  return (uint2)(cu2cl_f16x2_narrow(values.xy), cu2cl_f16x2_narrow(values.zw));
}

//@ cu2cl_f16x8_widen
static inline float8 cu2cl_f16x8_widen(uint4 pairs) {
  return (float8)(cu2cl_f16x4_widen(pairs.xy), cu2cl_f16x4_widen(pairs.zw));
}

//@ cu2cl_f16x8_narrow
static inline uint4 cu2cl_f16x8_narrow(float8 values) {
  return (uint4)(cu2cl_f16x4_narrow(values.lo), cu2cl_f16x4_narrow(values.hi));
}

//@ cu2cl_e5m2x4_widen
// Each is the high byte of a half.
static inline float4 cu2cl_e5m2x4_widen(uint bytes) {
  return cu2cl_f16x4_widen(as_uint2(convert_ushort4(as_uchar4(bytes)) << (ushort)8));
}

//@ cu2cl_e4m3x4_widen
static inline float4 cu2cl_e4m3x4_widen(uint bytes) {
  int4 bits = convert_int4(as_uchar4(bytes));
  ushort4 halves = convert_ushort4((bits & 0x80) << 8 | (bits & 0x7f) << 7);
  return select(cu2cl_f16x4_widen(as_uint2(halves)) * 256, (float4)NAN, (bits & 0x7f) == 0x7f);
}

//@ cu2cl_s4x8_widen
static inline int8 cu2cl_s4x8_widen(uint nibbles) {
  return as_int8((uint8)nibbles << (uint8)(28, 24, 20, 16, 12, 8, 4, 0)) >> 28;
}

//@ cu2cl_u4x8_widen
static inline int8 cu2cl_u4x8_widen(uint nibbles) { return cu2cl_s4x8_widen(nibbles) & 15; }

//@ cu2cl_to_tf32
// Rounds to 10 bits of fraction, with ties away from zero.
static inline float cu2cl_to_tf32(float x) {
  return as_float((as_uint(x) + (isfinite(x) ? 0x1000 : 0)) & 0xffffe000);
}

//@ cu2cl_multiply_f16
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_f16, float,
                      cu2cl_add_products2(cu2cl_f16x2_widen(x), cu2cl_f16x2_widen(y), sum))

//@ cu2cl_multiply_bf16
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_bf16, float,
                      cu2cl_add_products2(cu2cl_bf16x2_widen(x), cu2cl_bf16x2_widen(y), sum))

//@ cu2cl_multiply_tf32
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_tf32, float,
                      sum + as_float(x & 0xffffe000) * as_float(y & 0xffffe000))

//@ cu2cl_multiply_e4m3
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_e4m3, float,
                      cu2cl_add_products4(cu2cl_e4m3x4_widen(x), cu2cl_e4m3x4_widen(y), sum))

//@ cu2cl_multiply_e4m3_e5m2
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_e4m3_e5m2, float,
                      cu2cl_add_products4(cu2cl_e4m3x4_widen(x), cu2cl_e5m2x4_widen(y), sum))

//@ cu2cl_multiply_e5m2_e4m3
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_e5m2_e4m3, float,
                      cu2cl_add_products4(cu2cl_e5m2x4_widen(x), cu2cl_e4m3x4_widen(y), sum))

//@ cu2cl_multiply_e5m2
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_e5m2, float,
                      cu2cl_add_products4(cu2cl_e5m2x4_widen(x), cu2cl_e5m2x4_widen(y), sum))

//@ cu2cl_multiply_s8
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_s8, int,
                      cu2cl_dp4a(as_char4(x), as_char4(y), sum))

//@ cu2cl_multiply_u8
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_u8, int,
                      cu2cl_udp4a(as_uchar4(x), as_uchar4(y), sum))

//@ cu2cl_multiply_s8_u8
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_s8_u8, int,
                      cu2cl_add_int_products(convert_int4(as_char4(x)), convert_int4(as_uchar4(y)),
                                             sum))

//@ cu2cl_multiply_u8_s8
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_u8_s8, int,
                      cu2cl_add_int_products(convert_int4(as_uchar4(x)), convert_int4(as_char4(y)),
                                             sum))

//@ cu2cl_multiply_s4
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_s4, int,
                      cu2cl_add_nibble_products(cu2cl_s4x8_widen(x), cu2cl_s4x8_widen(y), sum))

//@ cu2cl_multiply_s4_u4
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_s4_u4, int,
                      cu2cl_add_nibble_products(cu2cl_s4x8_widen(x), cu2cl_u4x8_widen(y), sum))

//@ cu2cl_multiply_u4_s4
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_u4_s4, int,
                      cu2cl_add_nibble_products(cu2cl_u4x8_widen(x), cu2cl_s4x8_widen(y), sum))

//@ cu2cl_multiply_u4
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_u4, int,
                      cu2cl_add_nibble_products(cu2cl_u4x8_widen(x), cu2cl_u4x8_widen(y), sum))

//@ cu2cl_multiply_b1_xor
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_b1_xor, int, sum + popcount(x ^ y))

//@ cu2cl_multiply_b1_and
CU2CL_DEFINE_MULTIPLY(cu2cl_multiply_b1_and, int, sum + popcount(x & y))

//@ cu2cl_multiply_f64
// mma.sync, for 16 rows and 8 columns of 4 doubles.
CU2CL_INLINE double4 cu2cl_multiply_f64(LANE_PARAMETERS, double2 a, double b, double4 c) {
  CU2CL_UNROLL_EXCHANGES
  for (uint i = 0; i < 4; ++i) {
    uint4 low = cu2cl_factors(LANES, as_uint4(a).even, as_uint2(b).x, i);
    uint4 high = cu2cl_factors(LANES, as_uint4(a).odd, as_uint2(b).y, i);
    double4 f = as_double4(upsample(high, low));
    c = fma(f.xxyy, f.zwzw, c);
  }
  return c;
}

//@ cu2cl_quad_pair_factor
// Number k of a line. A lane holds a line if `whole_lines`, and else number k of four lines.
CU2CL_INLINE float cu2cl_quad_pair_factor(LANE_PARAMETERS, uint2 own, bool whole_lines, uint line,
                                          uint k) {
  uint source = (cu2cl_lane_in_warp() & 12) + line / 4 * 16 + (whole_lines ? line % 4 : k);
  ulong halves = cu2cl_shfl64(LANES, ~0u, as_ulong(own), source, 32);
  return cu2cl_f16_to_float(halves >> 16 * (whole_lines ? k : line % 4));
}

//@ cu2cl_multiply_quad_pairs
// mma.sync.m8n8k4 of halves: four products, each in lanes 4i to 4i + 3 and those 16 later.
CU2CL_INLINE float8 cu2cl_multiply_quad_pairs(LANE_PARAMETERS, bool a_by_rows, bool b_by_columns,
                                              bool half_sums, uint2 a, uint2 b, float8 c) {
  uint lane = cu2cl_lane_in_warp();
  for (uint step = 0; step < 32; ++step) {
    uint i = step % 8, k = step / 8;
    uint row = lane / 16 * 4 + (half_sums ? lane % 4 : (lane & 1) + (i & 2));
    uint column = half_sums ? i : (i & 5) + (lane & 2);
    float x = cu2cl_quad_pair_factor(LANES, a, a_by_rows, row, k);
    c.s0 += x * cu2cl_quad_pair_factor(LANES, b, b_by_columns, column, k);
    c = c.s12345670;
  }
  return c;
}

//@ cu2cl_transpose_matrix
// movmatrix
CU2CL_INLINE uint cu2cl_transpose_matrix(LANE_PARAMETERS, uint pair) {
  uint lane = cu2cl_lane_in_warp(), source = lane % 4 * 8 + lane / 8, shift = lane / 4 % 2 * 16;
  cu2cl_offer(LANES, pair);
  ushort low = cu2cl_take(LANES, pair, source) >> shift;
  ushort high = cu2cl_take(LANES, pair, source + 4) >> shift;
  cu2cl_syncwarp(~0u);
  return upsample(high, low);
}

//@ cu2cl_matrix_half
// Where the low or high half of this lane's word of a block is. Each lane offers a line's address.
CU2CL_INLINE __local ushort *cu2cl_matrix_half(LANE_PARAMETERS, __local void *line, uint block,
                                               bool transposed, uint high) {
  uint lane = cu2cl_lane_in_warp(), along = lane % 4 * 2 + high;
  uint address = cu2cl_take(LANES, (ulong)line, 8 * block + (transposed ? along : lane / 4));
  return (__local ushort *)cu2cl_local_at(line, address) + (transposed ? lane / 4 : along);
}

//@ cu2cl_load_matrix
CU2CL_INLINE uint cu2cl_load_matrix(LANE_PARAMETERS, __local void *line, uint block,
                                    bool transposed) {
  __local ushort *low = cu2cl_matrix_half(LANES, line, block, transposed, 0);
  if (!transposed)
    return *(__local uint *)low;
  return upsample(*cu2cl_matrix_half(LANES, line, block, transposed, 1), *low);
}

//@ cu2cl_load_matrices
// ldmatrix
CU2CL_INLINE uint4 cu2cl_load_matrices(LANE_PARAMETERS, __local void *line, uint count,
                                       bool transposed) {
  uint4 words = 0;
  cu2cl_offer(LANES, (ulong)line);
#if !ON(warps)
  if (active)
#endif
    words = (uint4)(cu2cl_load_matrix(LANES, line, 0, transposed),
                    count > 1 ? cu2cl_load_matrix(LANES, line, 1, transposed) : 0,
                    count > 2 ? cu2cl_load_matrix(LANES, line, 2, transposed) : 0,
                    count > 2 ? cu2cl_load_matrix(LANES, line, 3, transposed) : 0);
  cu2cl_syncwarp(~0u);
  return words;
}

//@ cu2cl_store_matrices
// stmatrix
CU2CL_INLINE void cu2cl_store_matrices(LANE_PARAMETERS, __local void *line, uint count,
                                       bool transposed, uint4 words) {
  cu2cl_offer(LANES, (ulong)line);
#if !ON(warps)
  count = active ? count : 0;
#endif
#pragma unroll
  for (uint block = 0; block < 4; ++block, words = words.yzwx)
    if (block < count) {
      *cu2cl_matrix_half(LANES, line, block, transposed, 0) = words.x;
      *cu2cl_matrix_half(LANES, line, block, transposed, 1) = words.x >> 16;
    }
  cu2cl_syncwarp(~0u);
}
