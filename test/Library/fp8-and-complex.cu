// The 8-bit formats round and saturate as defined, and cuComplex agrees with std::complex.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"
#include "Inputs/narrow-reference.h"

#include <complex>
#include <cuComplex.h>
#include <cuda_fp8.h>

constexpr int Threads = 512;
const Reference E4M3(4, 3, 0x7f), E5M2(5, 2, 0x7c);

unsigned saturated(const Reference &Format, long double Exact) {
  unsigned Bits = Format.round(Exact);
  return Bits - (std::isinf(Format.value(Bits)) && !std::isnan(Exact));
}

template <class Fp8> __device__ Fp8 fromBits(unsigned Bits) {
  Fp8 Value;
  Value.__x = Bits;
  return Value;
}

#define ROWS(ROW)                                                                                  \
  ROW(__nv_fp8_e4m3(x).__x, saturated(E4M3, x))                                                    \
  ROW(__nv_fp8_e5m2(x).__x, saturated(E5M2, x))                                                    \
  ROW(__nv_fp8_e4m3(Thread).__x, saturated(E4M3, Thread))                                          \
  ROW(__nv_fp8_e5m2(x * (1 + 0x1p-40)).__x, saturated(E5M2, x * (1 + 0x1p-40)))                    \
  ROW(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3), E4M3.round(x))                              \
  ROW(__nv_cvt_halfraw_to_fp8(__half(x), __NV_NOSAT, __NV_E5M2), E5M2.round(x))                    \
  ROW(float(fromBits<__nv_fp8_e4m3>(Thread)),                                                      \
      Thread % 128 == 127 ? NAN : E4M3.value(Thread % 256))                                        \
  ROW(float(__half(fromBits<__nv_fp8_e5m2>(Thread))), E5M2.value(Thread % 256))                    \
  ROW(short(fromBits<__nv_fp8_e5m2>(Thread)), toInteger<short>(E5M2.value(Thread % 256), _rz))     \
  ROW(__nv_fp8x2_e4m3(make_float2(1, x)).__x, 0x38 + 256 * saturated(E4M3, x))                     \
  ROW(float4(__nv_fp8x4_e5m2(make_float4(0, 1, x, 2))).z, E5M2.value(saturated(E5M2, x)))

__global__ void narrow(const float *In, float *Out) {
  int Thread = blockIdx.x * blockDim.x + threadIdx.x, Row = 0;
  float x = In[Thread];
  ROWS(STORE_ROW)
}

void testFp8() {
  std::vector<float> In = {NAN, INFINITY, -0.0f};
  while (In.size() < Threads)
    In.push_back(std::ldexp((int)(Random() % 128) - 64, (int)(Random() % 34) - 22));
  constexpr int Count = Threads * (0 ROWS(COUNT_ROW));
  float *Out = zeros<float>(Count);
  narrow<<<Threads / 64, 64>>>(upload(In), Out);
  std::vector<float> Results = download(Out, Count);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    int Row = 0;
    float x = In[Thread];
    ROWS(CHECK_ROW)
  }
}

__global__ void arithmetic(cuComplex a, cuComplex b, cuDoubleComplex *Out) {
  cuDoubleComplex c = cuComplexFloatToDouble(a), d = cuComplexFloatToDouble(b);
  for (cuComplex Result :
       {cuCaddf(a, b), cuCsubf(a, b), cuCmulf(a, b), cuCdivf(a, b), cuCfmaf(a, b, a), cuConjf(a),
        make_cuComplex(cuCabsf(b), cuCrealf(a) - cuCimagf(b))})
    *Out++ = cuComplexFloatToDouble(Result);
  for (cuDoubleComplex Result :
       {cuCadd(c, d), cuCsub(c, d), cuCmul(c, d), cuCdiv(c, d), cuCfma(c, d, c), cuConj(c),
        make_cuDoubleComplex(cuCabs(d), cuCreal(c) - cuCimag(d))})
    *Out++ = Result;
}

// The square of a large divisor overflows in float.
void testComplex(float Scale) {
  std::complex<double> a(1.5, -2.25), b(0.75 * Scale, 4 * Scale);
  cuDoubleComplex *Out = zeros<cuDoubleComplex>(14);
  arithmetic<<<1, 1>>>(make_cuComplex(a.real(), a.imag()), make_cuComplex(b.real(), b.imag()), Out);
  std::vector<cuDoubleComplex> Results = download(Out, 14);
  const std::complex<double> Exact[] = {
      a + b, a - b, a * b, a / b, a * b + a, conj(a), {abs(b), a.real() - b.imag()}};
  for (int Index = 0; Index < 14; ++Index)
    expectNear(
        "complex", Index,
        abs(std::complex<double>(Results[Index].x, Results[Index].y) / Exact[Index % 7] - 1.0), 0,
        Index < 7 ? 1e-6 : 1e-15);
}

int main() {
  testFp8();
  testComplex(1);
  testComplex(0x1p100f);
  return finish();
}
