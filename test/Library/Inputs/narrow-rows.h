// The test of one 16-bit format. It is included in a namespace that has Scalar, Pair and Format,
// with the macros NAME and BROADCAST.

// The operands are a, b and c, as P = (a, b), Q = (b, c) and R = (c, a) in pairs, and exactly as A,
// B and C.
#define CONVERSIONS(ROW, How)                                                                      \
  ROW(bits(NAME(__float2, How)(In.Float)), Format.round(In.Float, How))                            \
  ROW(bits(NAME(__short2, How)(In.Integer)), Format.round((short)In.Integer, How))                 \
  ROW(bits(NAME(__ushort2, How)(In.Integer)), Format.round((unsigned short)In.Integer, How))       \
  ROW(bits(NAME(__int2, How)(In.Integer)), Format.round((int)In.Integer, How))                     \
  ROW(bits(NAME(__uint2, How)(In.Integer)), Format.round((unsigned)In.Integer, How))               \
  ROW(bits(NAME(__ll2, How)(In.Integer)), Format.round(In.Integer, How))                           \
  ROW(bits(NAME(__ull2, How)(In.Integer)), Format.round((unsigned long long)In.Integer, How))      \
  ROW(NAME(__, 2short##How)(a), toInteger<short>(A, How))                                          \
  ROW(NAME(__, 2ushort##How)(a), toInteger<unsigned short>(A, How))                                \
  ROW(NAME(__, 2int##How)(a), toInteger<int>(A, How))                                              \
  ROW(NAME(__, 2uint##How)(a), toInteger<unsigned>(A, How))                                        \
  ROW(NAME(__, 2ll##How)(a), toInteger<long long>(A, How))                                         \
  ROW(NAME(__, 2ull##How)(a), toInteger<unsigned long long>(A, How))

#define COMPARISON(ROW, Name, Test)                                                                \
  ROW(__h##Name(a, b) + 2 * __hb##Name##2(P, Q), Test(A, B) + 2 * (Test(A, B) && Test(B, C)))      \
  ROW(__h##Name##2_mask(P, Q), Test(A, B) * 0xffffu + Test(B, C) * 0xffff0000u)                    \
  ROW(bits(__h##Name##2(P, Q)), both(Test(A, B), Test(B, C)))

#define BINARY(ROW, Name, PairName, Exact)                                                         \
  ROW(bits(Name(a, b)), Format.round(Exact(A, B)))                                                 \
  ROW(bits(PairName(P, Q)), both(Exact(A, B), Exact(B, C)))

#define UNARY(ROW, Name, Exact)                                                                    \
  ROW(bits(h##Name(a)), Format.round(Exact(A)))                                                    \
  ROW(bits(h2##Name(P)), both(Exact(A), Exact(B)))

#define ROWS(ROW)                                                                                  \
  CONVERSIONS(ROW, _rn)                                                                            \
  CONVERSIONS(ROW, _rz)                                                                            \
  CONVERSIONS(ROW, _rd)                                                                            \
  CONVERSIONS(ROW, _ru)                                                                            \
  ROW(bits(NAME(__double2, )(In.Double)), Format.round(In.Double))                                 \
  ROW(bits(Scalar(In.Integer)), Format.round(In.Integer))                                          \
  ROW(bits(Scalar(NAME(__, 2float)(a))), Format.round(A))                                          \
  ROW((int)a, toInteger<int>(A, _rz))                                                              \
  ROW(bits(Scalar(__half(__nv_bfloat16(0.5f + Thread % 64)))), Format.round(0.5f + Thread % 64))   \
  ROW(NAME(__, 2char_rz)(a) + 1000 * NAME(__, 2uchar_rz)(a),                                       \
      toInteger<signed char>(A, _rz) + 1000 * toInteger<unsigned char>(A, _rz))                    \
  ROW((bool)a + 2 * __hisnan(a) + 4 * __hisinf(a),                                                 \
      (A != 0) + 2 * (A != A) + 4 * ((A == INFINITY) - (A == -INFINITY)))                          \
  ROW(bits(__hisnan2(P)), both(A != A, B != B))                                                    \
  COMPARISON(ROW, eq, std::equal_to<>())                                                           \
  COMPARISON(ROW, ne, std::islessgreater)                                                          \
  COMPARISON(ROW, lt, std::isless)                                                                 \
  COMPARISON(ROW, le, std::islessequal)                                                            \
  COMPARISON(ROW, gt, std::isgreater)                                                              \
  COMPARISON(ROW, ge, std::isgreaterequal)                                                         \
  COMPARISON(ROW, equ, !std::islessgreater)                                                        \
  COMPARISON(ROW, neu, !std::equal_to<>())                                                         \
  COMPARISON(ROW, ltu, !std::isgreaterequal)                                                       \
  COMPARISON(ROW, leu, !std::isgreater)                                                            \
  COMPARISON(ROW, gtu, !std::islessequal)                                                          \
  COMPARISON(ROW, geu, !std::isless)                                                               \
  ROW((a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a >= b) + 16 * (P <= Q),                        \
      (A == B) + 2 * (A != B) + 4 * (A < B) + 8 * (A >= B) + 16 * (A <= B && B <= C))              \
  BINARY(ROW, __hadd, __hadd2, stickySum)                                                          \
  BINARY(ROW, __hadd_rn, __hadd2_rn, stickySum)                                                    \
  BINARY(ROW, __hsub, __hsub2, difference)                                                         \
  BINARY(ROW, __hsub_rn, __hsub2_rn, difference)                                                   \
  BINARY(ROW, __hmul, __hmul2, std::multiplies<>())                                                \
  BINARY(ROW, __hmul_rn, __hmul2_rn, std::multiplies<>())                                          \
  BINARY(ROW, __hdiv, __h2div, std::divides<>())                                                   \
  BINARY(ROW, operator+, operator+, stickySum)                                                     \
  BINARY(ROW, operator/, operator/, std::divides<>())                                              \
  BINARY(ROW, __hmax, __hmax2, greatest)                                                           \
  BINARY(ROW, __hmin, __hmin2, least)                                                              \
  ROW(bits(__hmax2_nan(P, Q)),                                                                     \
      both(A != A || B != B ? NAN : greatest(A, B), B != B || C != C ? NAN : greatest(B, C)))      \
  ROW(bits(__hmin_nan(a, b)), Format.round(A != A || B != B ? NAN : least(A, B)))                  \
  ROW(bits(__hadd2_sat(P, Q)), both(inUnit(A + B), inUnit(B + C)))                                 \
  ROW(bits(__hmul_sat(a, b)), Format.round(inUnit(A *B)))                                          \
  ROW(bits(__hfma(a, b, c)), Format.round(stickySum(A *B, C)))                                     \
  ROW(bits(__hfma2(P, Q, R)), both(stickySum(A *B, C), stickySum(B *C, A)))                        \
  ROW(bits(__hfma_sat(a, b, c)), Format.round(inUnit(stickySum(A *B, C))))                         \
  ROW(bits(__hfma_relu(a, b, c)), A *B + C <= 0 ? 0 : Format.round(stickySum(A * B, C)))           \
  ROW(bits(__hcmadd(P, Q, R)), both(stickySum(-B *C, rounded(stickySum(A *B, C))),                 \
                                    stickySum(B *B, rounded(stickySum(A *C, A)))))                 \
  ROW(bits(-P), both(-A, -B))                                                                      \
  ROW(bits(__habs2(P)), both(std::fabs(A), std::fabs(B)))                                          \
  ROW(bits(update(a, b)), Format.round(stickySum(rounded(difference(A, B)), 1)))                   \
  UNARY(ROW, ceil, std::ceil)                                                                      \
  UNARY(ROW, floor, std::floor)                                                                    \
  UNARY(ROW, rint, std::rint)                                                                      \
  UNARY(ROW, trunc, std::trunc)                                                                    \
  UNARY(ROW, rcp, 1 /)                                                                             \
  UNARY(ROW, sqrt, std::sqrt)                                                                      \
  ROW(bits(__lowhigh2highlow(P)), both(B, A))                                                      \
  ROW(bits(BROADCAST(c)), both(C, C))                                                              \
  ROW(bits(NAME(__lows2, 2)(P, R)), both(A, C))                                                    \
  ROW(bits(NAME(__highs2, 2)(P, R)), both(B, A))                                                   \
  ROW(bits(NAME(__low2, 2)(P)), both(A, A))                                                        \
  ROW(bits(NAME(__high2, 2)(P)), both(B, B))                                                       \
  ROW(bits(NAME(__floats2, 2_rn)(__high2float(P), In.Float)), both(B, In.Float))                   \
  ROW(bits(NAME(__float22, 2_rn)(NAME(__, 22float2)(P))), both(A, B))

// Every NaN counts as the same.
__host__ __device__ inline unsigned bits(Scalar Value) {
  return __hisnan(Value) ? 0x7fff : NAME(__, _as_ushort)(Value);
}
__host__ __device__ inline unsigned bits(Pair Value) { return bits(Value.x) | bits(Value.y) << 16; }

__host__ __device__ inline Scalar update(Scalar Value, Scalar Less) {
  volatile Scalar Kept;
  Kept = Value -= Less;
  Value = Kept;
  return ++Value;
}

inline unsigned both(long double Low, long double High) {
  return Format.round(Low) | Format.round(High) << 16;
}
inline long double rounded(long double Exact) { return Format.value(Format.round(Exact)); }

constexpr int Rows = 0 ROWS(COUNT_ROW);

__host__ __device__ inline void computeRows(Operands In, long long *Out, int Thread) {
  Scalar a = NAME(__ushort_as_, )(In.Bits[0]), b = NAME(__short_as_, )(In.Bits[1]),
         c = NAME(__ushort_as_, )(In.Bits[2]);
  Pair P = {a, b}, Q = NAME(__halves2, 2)(b, c), R = NAME(make_, 2)(c, a);
  int Row = 0;
  ROWS(STORE_ROW)
}

inline void checkRows(const std::vector<Operands> &Inputs, const std::vector<long long> &Results) {
  for (int Thread = 0; Thread < Threads; ++Thread) {
    Operands In = Inputs[Thread];
    long double A = Format.value(In.Bits[0]), B = Format.value(In.Bits[1]),
                C = Format.value(In.Bits[2]);
    int Row = 0;
    ROWS(CHECK_ROW)
  }
}

#ifdef __CUDACC__
__global__ void rowsKernel(const Operands *In, long long *Out) {
  int Thread = blockIdx.x * blockDim.x + threadIdx.x;
  computeRows(In[Thread], Out, Thread);
}

__global__ void deviceOnly(const Scalar *In, float *Out, Scalar *Sums) {
  __shared__ Scalar Shared[2];
  int Lane = threadIdx.x;
  Scalar x = __ldg(In + Lane);
  Pair Two = __ldcg((const Pair *)In + Lane / 2);
  Shared[Lane % 2] = 0;
  __syncthreads();
  atomicAdd(Shared + Lane % 2, Scalar(1 + Lane % 2));
  atomicAdd(Sums + 1, Scalar(2));
  atomicAdd((Pair *)Sums + 1, Pair(1, 3));
  __syncthreads();
  Scalar Results[] = {hsin(x),
                      hcos(x),
                      hexp(x),
                      hexp2(x),
                      hexp10(x),
                      hlog(x),
                      hlog2(x),
                      hlog10(x),
                      htanh(x),
                      hrsqrt(x),
                      h2exp(Two).y,
                      __shfl_xor_sync(~0u, x, 3),
                      __shfl_down_sync(~0u, Two, 2, 8).x,
                      Shared[Lane % 2]};
  for (Scalar Result : Results)
    Out++ [Lane * 14] = Result;
}

inline void checkDeviceOnly() {
  std::vector<Scalar> In;
  for (int Lane = 0; Lane < 32; ++Lane)
    In.push_back((Lane + 1) / 8.0f);
  float *Out = zeros<float>(32 * 14);
  Scalar *Sums = zeros<Scalar>(4);
  deviceOnly<<<1, 32>>>(upload(In), Out, Sums);
  std::vector<float> Results = download(Out, 32 * 14);
  for (int Lane = 0, Index = 0; Lane < 32; ++Lane) {
    double x = In[Lane];
    for (double Exact : {sin(x), cos(x), exp(x), exp2(x), pow(10, x), log(x), log2(x), log10(x),
                         tanh(x), 1 / sqrt(x), exp((double)In[Lane | 1]), (double)In[Lane ^ 3],
                         (double)In[(Lane % 8 < 6 ? Lane + 2 : Lane) & ~1], 16.0 + Lane % 2 * 16}) {
      expect("device function", Index, Results[Index], rounded(Exact));
      ++Index;
    }
  }
  const int Expected[] = {0, 64, 32, 96};
  for (int Index = 0; Index < 4; ++Index)
    expect("atomicAdd", Index, (float)download(Sums, 4)[Index], Expected[Index]);
}
#endif

inline void test() {
  std::vector<Operands> Inputs = makeOperands(Format);
  std::vector<long long> Results(Rows * Threads);
  for (int Thread = 0; Thread < Threads; ++Thread)
    computeRows(Inputs[Thread], Results.data(), Thread);
  checkRows(Inputs, Results);
#ifdef __CUDACC__
  long long *Out = zeros<long long>(Results.size());
  rowsKernel<<<Threads / 64, 64>>>(upload(Inputs), Out);
  checkRows(Inputs, download(Out, Results.size()));
  checkDeviceOnly();
#endif
}

#undef NAME
#undef BROADCAST
