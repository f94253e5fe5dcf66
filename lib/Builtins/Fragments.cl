// What nvcuda::wmma rests on. Fragments are made of the blocks that Matrices.cl describes.

//@ cu2cl_join_lanes
// Stands around a load of a fragment, which on NVIDIA's GPUs waits for the lanes by itself.
CU2CL_INLINE void cu2cl_join_lanes(void) {
#if ON(ptx)
  __asm__ volatile("" ::: "memory");
#else
  cu2cl_syncwarp(~0u);
#endif
}

//@ cu2cl_block_start
// The offset of a fragment's block. In its number, the bit `deep` chooses the second half of the
// depth. If `transposed`, it is the lines that lie next to each other, and not a line's numbers.
static inline uint cu2cl_block_start(uint block, uint deep, uint size, uint pitch, bool transposed) {
  uint line = 8 * (deep == 1 ? block / 2 : block & ~deep), depth = block & deep ? 16 : 0;
  return transposed ? depth / size * pitch + line * size : line * pitch + depth;
}

//@ cu2cl_load_block_SPACE
CU2CL_INLINE uint cu2cl_load_block_SPACE(__SPACE const uchar *block, uint lane, uint size,
                                         uint pitch, bool transposed) {
  uint line = lane / 4, depth = lane % 4 * 4;
  __SPACE const uchar *p = block + (line * pitch + depth);
#if ON(sm_75)
  if (transposed && size == 2) {
    uint word = *(__SPACE const uint *)p;
    __asm__ volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(word));
    return word;
  }
#endif
  if (transposed)
    p = block + (depth / size * pitch + line * size);
  if (!transposed || size == 4)
    return *(__SPACE const uint *)p;
  if (size == 2)
    return upsample(*(__SPACE const ushort *)(p + pitch), *(__SPACE const ushort *)p);
  return as_uint((uchar4)(p[0], p[pitch], p[2 * pitch], p[3 * pitch]));
}

//@ cu2cl_load_blocks_SPACE
// This lane's words of 1, 2 or 4 blocks, whose numbers have `size` bytes.
CU2CL_INLINE uint4 cu2cl_load_blocks_SPACE(__SPACE const void *matrix, uint lane, uint count,
                                           uint deep, uint size, uint pitch, bool transposed) {
  __SPACE const uchar *bytes = matrix;
  uint4 words = 0;
#if ON(sm_75)
  if (cu2cl_in_SPACE == cu2cl_in_local && size == 2) {
    uint start = cu2cl_block_start(lane / 8 % count, deep, size, pitch, transposed);
    return cu2cl_ldmatrix((uint)(ulong)bytes + start + lane % 8 * pitch, count, transposed);
  }
#endif
#if ON(ptx)
  cu2cl_syncwarp(~0u);
#endif
#pragma unroll
  for (uint i = 0; i < 4; ++i) {
    uint start = cu2cl_block_start(i, deep, size, pitch, transposed);
    words = (uint4)(words.yzw,
                    i < count ? cu2cl_load_block_SPACE(bytes + start, lane, size, pitch, transposed)
                              : 0);
  }
  return words;
}

//@ cu2cl_ldmatrix
#if ON(sm_75)
#define CU2CL_LDMATRIX(order)                                                                      \
  if (count == 4)                                                                                  \
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" order ".shared.b16 {%0, %1, %2, %3}, [%4];"   \
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                          \
                     : "r"(line));                                                                 \
  else                                                                                             \
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x2" order ".shared.b16 {%0, %1}, [%2];"           \
                     : "=r"(x), "=r"(y)                                                            \
                     : "r"(line));
CU2CL_INLINE uint4 cu2cl_ldmatrix(uint line, uint count, bool transposed) {
  uint x, y, z = 0, w = 0;
  if (transposed) {
    CU2CL_LDMATRIX(".trans")
  } else {
    CU2CL_LDMATRIX("")
  }
  return (uint4)(x, y, z, w);
}
#endif

//@ CU2CL_MMA_DEEP
#if ON(ptx)
// Multiplies 16 rows and 8 columns of 8 words.
#define CU2CL_MMA_DEEP(form, a, b, c)                                                              \
  __asm__ volatile("mma.sync.aligned." form                                                        \
                   " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"              \
                   : "+f"(c.x), "+f"(c.y), "+f"(c.z), "+f"(c.w)                                    \
                   : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y))
#endif

//@ CU2CL_MMA_SHALLOW
#if ON(ptx)
// Multiplies 16 rows and 8 columns of 4 words.
#define CU2CL_MMA_SHALLOW(form, kind, upper, lower, b, c)                                          \
  __asm__ volatile("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
                   : kind(c.x), kind(c.y), kind(c.z), kind(c.w)                                    \
                   : "r"(upper), "r"(lower), "r"(b))
#endif

//@ CU2CL_MMA_SQUARE
#if ON(ptx)
// Multiplies 8 rows and 8 columns of 4 words, or of 4 doubles.
#define CU2CL_MMA_SQUARE(form, kind, a, b, left, right)                                            \
  __asm__ volatile("mma.sync.aligned." form " {%0, %1}, {%2}, {%3}, {%0, %1};"                     \
                   : "+" kind(left), "+" kind(right)                                               \
                   : kind(a), kind(b))
#endif

//@ cu2cl_wmma_f16
CU2CL_INLINE float4 cu2cl_wmma_f16(LANE_PARAMETERS, uint4 a, uint2 b, float4 c) {
#if ON(sm_80)
  CU2CL_MMA_DEEP("m16n8k16.row.col.f32.f16.f16.f32", a, b, c);
#elif ON(sm_75)
  CU2CL_MMA_SHALLOW("m16n8k8.row.col.f32.f16.f16.f32", "+f", a.x, a.y, b.x, c);
  CU2CL_MMA_SHALLOW("m16n8k8.row.col.f32.f16.f16.f32", "+f", a.z, a.w, b.y, c);
#else
  c = cu2cl_multiply_f16(LANES, 8, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_halves
// The sums are halves too.
CU2CL_INLINE uint2 cu2cl_wmma_halves(LANE_PARAMETERS, uint4 a, uint2 b, uint2 c) {
#if ON(sm_80)
  __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16"
                   " {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
                   : "+r"(c.x), "+r"(c.y)
                   : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
  return c;
#else
  return cu2cl_f16x4_narrow(cu2cl_wmma_f16(LANES, a, b, cu2cl_f16x4_widen(c)));
#endif
}

//@ cu2cl_wmma_bf16
CU2CL_INLINE float4 cu2cl_wmma_bf16(LANE_PARAMETERS, uint4 a, uint2 b, float4 c) {
#if ON(sm_80)
  CU2CL_MMA_DEEP("m16n8k16.row.col.f32.bf16.bf16.f32", a, b, c);
#else
  c = cu2cl_multiply_bf16(LANES, 8, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_tf32
CU2CL_INLINE float4 cu2cl_wmma_tf32(LANE_PARAMETERS, uint4 a, uint2 b, float4 c) {
#if ON(sm_80)
  CU2CL_MMA_DEEP("m16n8k8.row.col.f32.tf32.tf32.f32", a, b, c);
#else
  c = cu2cl_multiply_tf32(LANES, 8, a, b, c);
#endif
  return c;
}

//@ CU2CL_DEFINE_WMMA_BYTES
#if ON(sm_80)
#define CU2CL_DEFINE_WMMA_BYTES(name, types, portable)                                             \
  CU2CL_INLINE int4 name(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {                              \
    CU2CL_MMA_SHALLOW("m16n8k16.row.col.s32." types ".s32", "+r", a.x, a.y, b.x, c);               \
    return c;                                                                                      \
  }
#elif ON(sm_75)
#define CU2CL_DEFINE_WMMA_BYTES(name, types, portable)                                             \
  CU2CL_INLINE int4 name(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {                              \
    CU2CL_MMA_SQUARE("m8n8k16.row.col.s32." types ".s32", "r", a.x, b.x, c.x, c.y);                \
    CU2CL_MMA_SQUARE("m8n8k16.row.col.s32." types ".s32", "r", a.y, b.x, c.z, c.w);                \
    return c;                                                                                      \
  }
#else
#define CU2CL_DEFINE_WMMA_BYTES(name, types, portable)                                             \
  CU2CL_INLINE int4 name(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {                              \
    return portable(LANES, 4, a, b, c);                                                            \
  }
#endif

//@ cu2cl_wmma_s8
CU2CL_DEFINE_WMMA_BYTES(cu2cl_wmma_s8, "s8.s8", cu2cl_multiply_s8)

//@ cu2cl_wmma_u8
CU2CL_DEFINE_WMMA_BYTES(cu2cl_wmma_u8, "u8.u8", cu2cl_multiply_u8)

//@ cu2cl_wmma_s4
CU2CL_INLINE int4 cu2cl_wmma_s4(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {
#if ON(sm_75)
  CU2CL_MMA_SQUARE("m8n8k32.row.col.s32.s4.s4.s32", "r", a.x, b.x, c.x, c.y);
#else
  c = cu2cl_multiply_s4(LANES, 4, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_u4
CU2CL_INLINE int4 cu2cl_wmma_u4(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {
#if ON(sm_75)
  CU2CL_MMA_SQUARE("m8n8k32.row.col.s32.u4.u4.s32", "r", a.x, b.x, c.x, c.y);
#else
  c = cu2cl_multiply_u4(LANES, 4, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_b1_xor
CU2CL_INLINE int4 cu2cl_wmma_b1_xor(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {
#if ON(sm_75)
  CU2CL_MMA_SQUARE("m8n8k128.row.col.s32.b1.b1.s32.xor.popc", "r", a.x, b.x, c.x, c.y);
#else
  c = cu2cl_multiply_b1_xor(LANES, 4, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_b1_and
CU2CL_INLINE int4 cu2cl_wmma_b1_and(LANE_PARAMETERS, uint4 a, uint2 b, int4 c) {
#if ON(sm_80)
  CU2CL_MMA_SQUARE("m8n8k128.row.col.s32.b1.b1.s32.and.popc", "r", a.x, b.x, c.x, c.y);
#else
  c = cu2cl_multiply_b1_and(LANES, 4, a, b, c);
#endif
  return c;
}

//@ cu2cl_wmma_f64
CU2CL_INLINE double2 cu2cl_wmma_f64(LANE_PARAMETERS, double a, double b, double2 c) {
#if ON(sm_80)
  CU2CL_MMA_SQUARE("m8n8k4.row.col.f64.f64.f64.f64", "d", a, b, c.x, c.y);
#else
  c = cu2cl_multiply_f64(LANES, (double2)(a, 0), b, c.xyxy).xy;
#endif
  return c;
}
