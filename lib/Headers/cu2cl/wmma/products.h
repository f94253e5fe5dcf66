// Part of mma.h: products.
#pragma once

namespace nvcuda {
namespace wmma {
namespace detail {

#define CU2CL_PRODUCT(Name) CU2CL_PATTERN(warp, "$whole cu2cl_wmma_" #Name "($lanes, $0, $1, $2)")
#define CU2CL_DEFINE(Element, Sum, Vector, Name)                                                   \
  template <> struct Product<Element, Sum> {                                                       \
    CU2CL_PRODUCT(Name) static Vector multiply(uint4, uint2, Vector);                              \
  };

template <class Element, class Sum> struct Product;
struct BitsInCommon;
CU2CL_DEFINE(__half, float, float4, f16)
CU2CL_DEFINE(__half, __half, uint2, halves)
CU2CL_DEFINE(__nv_bfloat16, float, float4, bf16)
CU2CL_DEFINE(precision::tf32, float, float4, tf32)
CU2CL_DEFINE(signed char, int, int4, s8)
CU2CL_DEFINE(unsigned char, int, int4, u8)
CU2CL_DEFINE(experimental::precision::s4, int, int4, s4)
CU2CL_DEFINE(experimental::precision::u4, int, int4, u4)
CU2CL_DEFINE(experimental::precision::b1, int, int4, b1_xor)
CU2CL_DEFINE(BitsInCommon, int, int4, b1_and)
CU2CL_PRODUCT(f64) double2 multiplyDoubles(double, double, double2);
CU2CL_PATTERN(pure, "add_sat($0, $1)") int saturatedSum(int, int);
#undef CU2CL_DEFINE
#undef CU2CL_PRODUCT

// A program may have turned the implicit conversions of halves off.
inline __device__ void convert(float &to, __half from) { to = __half2float(from); }
inline __device__ void convert(__half &to, float from) { to = __float2half(from); }
inline __device__ void convert(float &to, float from) { to = from; }

// 8 by 8, with one word of each factor.
template <class Element, int K>
__device__ void multiplySquares(fragment<accumulator, 8, 8, K, int> &d, unsigned a, unsigned b,
                                const fragment<accumulator, 8, 8, K, int> &c) {
  int4 sums = Product<Element, int>::multiply(make_uint4(a, 0, 0, 0), make_uint2(b, 0),
                                              make_int4(c.x[0], c.x[1], 0, 0));
  d.x[0] = sums.x;
  d.x[1] = sums.y;
}

} // namespace detail

template <int M, int N, int K, class Element, class LayoutA, class LayoutB, class Result, class Sum>
__device__ void mma_sync(fragment<accumulator, M, N, K, Result> &d,
                         const fragment<matrix_a, M, N, K, Element, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, Element, LayoutB> &b,
                         const fragment<accumulator, M, N, K, Sum> &c) {
  constexpr int Bits = detail::Format<Element>::Bits;
  if constexpr (!std::is_same<Result, Sum>::value) {
    fragment<accumulator, M, N, K, float> wide;
#pragma unroll
    for (int i = 0; i < 8; ++i)
      detail::convert(wide.x[i], c.x[i]);
    mma_sync(wide, a, b, wide);
#pragma unroll
    for (int i = 0; i < 8; ++i)
      detail::convert(d.x[i], wide.x[i]);
  } else if constexpr (Bits == 64) {
    double2 sums = detail::multiplyDoubles(a.x[0], b.x[0], make_double2(c.x[0], c.x[1]));
    d.x[0] = sums.x;
    d.x[1] = sums.y;
  } else if constexpr (Bits < 8) {
    detail::multiplySquares<Element>(d, a.x[0], b.x[0], c);
  } else {
    typedef detail::Product<Element, Sum> Product;
    constexpr int Blocks = K * Bits / 128;
#pragma unroll
    for (int part = 0; part < 2; ++part) {
      uint4 rows;
      uint2 columns;
      int row = M == N ? 0 : 2 * Blocks * part, column = M == N ? Blocks * part : 0;
#define CU2CL_TAKE(Rows, Columns)                                                                  \
  if constexpr (Blocks == 1) {                                                                     \
    rows = make_uint4(Rows.words[row], Rows.words[row + 1], 0, 0);                                 \
    columns = make_uint2(Columns.words[column], 0);                                                \
  } else {                                                                                         \
    rows = make_uint4(Rows.words[row], Rows.words[row + 1], Rows.words[row + 2],                   \
                      Rows.words[row + 3]);                                                        \
    columns = make_uint2(Columns.words[column], Columns.words[column + 1]);                        \
  }
      if constexpr (M < N) {
        CU2CL_TAKE(b, a)
      } else {
        CU2CL_TAKE(a, b)
      }
#undef CU2CL_TAKE
      if constexpr (std::is_same<Sum, __half>::value) {
        int i = 2 * part;
        uint2 sums = Product::multiply(rows, columns, make_uint2(c.words[i], c.words[i + 1]));
        d.words[i] = sums.x, d.words[i + 1] = sums.y;
      } else {
        int i = 4 * part;
        auto sums = Product::multiply(rows, columns, {c.x[i], c.x[i + 1], c.x[i + 2], c.x[i + 3]});
        d.x[i] = sums.x, d.x[i + 1] = sums.y, d.x[i + 2] = sums.z, d.x[i + 3] = sums.w;
      }
    }
  }
}

template <int M, int N, int K, class Left, class Right>
__device__ void mma_sync(fragment<accumulator, M, N, K, int> &d, const Left &a, const Right &b,
                         const fragment<accumulator, M, N, K, int> &c, bool saturate) {
  fragment<accumulator, M, N, K, int> sums;
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    sums.x[i] = saturate ? 0 : c.x[i];
  mma_sync(sums, a, b, sums);
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    d.x[i] = saturate ? detail::saturatedSum(sums.x[i], c.x[i]) : sums.x[i];
}

inline __device__ void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpAND)
    detail::multiplySquares<detail::BitsInCommon>(d, a.x[0], b.x[0], c);
  else
    detail::multiplySquares<experimental::precision::b1>(d, a.x[0], b.x[0], c);
}

} // namespace wmma
} // namespace nvcuda
