// The 8-bit formats E4M3 and E5M2, alone and packed in twos and fours. They convert, but have no
// arithmetic.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

// E4M3 has no infinity: its highest exponent holds finite values, and one NaN.
CU2CL_NARROW_API __nv_fp8_storage_t __nv_cvt_float_to_fp8(float Value, __nv_saturation_t Saturation,
                                                          __nv_fp8_interpretation_t Format) {
  if (Value != Value)
    return 0x7f;
  unsigned Magnitude =
      Format == __NV_E4M3
          ? cu2cl::NarrowFormat<4, 3>::encodeMagnitude(Value, cu2cl::Rounding::Nearest)
          : cu2cl::NarrowFormat<5, 2>::encodeMagnitude(Value, cu2cl::Rounding::Nearest);
  unsigned Limit = (Format == __NV_E4M3 ? 0x7e : 0x7b) + (Saturation == __NV_NOSAT);
  return (cu2cl::bitsOfFloat(Value) >> 31 << 7) | (Magnitude < Limit ? Magnitude : Limit);
}

namespace cu2cl {

CU2CL_NARROW_API float widenFp8(unsigned Bits, __nv_fp8_interpretation_t Format) {
  if (Format == __NV_E5M2)
    return f16::widen((unsigned short)(Bits << 8));
  return (Bits & 0x7f) == 0x7f ? floatOfBits(0x7fffffff) : NarrowFormat<4, 3>::decodeFinite(Bits);
}

// A float that rounds to a narrow format as the value itself does.
template <class Number> CU2CL_NARROW_API float narrowable(Number Value) { return oddFloat(+Value); }
CU2CL_NARROW_API float narrowable(float Value) { return Value; }
CU2CL_NARROW_API float narrowable(__half Value) { return __half2float(Value); }
CU2CL_NARROW_API float narrowable(__nv_bfloat16 Value) { return __bfloat162float(Value); }

template <class Pair>
CU2CL_NARROW_API __nv_fp8x2_storage_t narrowFp8x2(Pair Values, __nv_saturation_t Saturation,
                                                  __nv_fp8_interpretation_t Format) {
  return __nv_cvt_float_to_fp8(narrowable(Values.x), Saturation, Format) |
         __nv_cvt_float_to_fp8(narrowable(Values.y), Saturation, Format) << 8;
}

} // namespace cu2cl

#define CU2CL_DEFINE(Name, Parameter, Type)                                                        \
  CU2CL_NARROW_API __nv_fp8_storage_t __nv_cvt_##Name##_to_fp8(                                    \
      Parameter Value, __nv_saturation_t Saturation, __nv_fp8_interpretation_t Format) {           \
    return __nv_cvt_float_to_fp8(cu2cl::narrowable(Type(Value)), Saturation, Format);              \
  }
CU2CL_DEFINE(double, double, double)
CU2CL_DEFINE(halfraw, __half_raw, __half)
CU2CL_DEFINE(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16)
#undef CU2CL_DEFINE

#define CU2CL_DEFINE(Name, Parameter, Type)                                                        \
  CU2CL_NARROW_API __nv_fp8x2_storage_t __nv_cvt_##Name##_to_fp8x2(                                \
      Parameter Values, __nv_saturation_t Saturation, __nv_fp8_interpretation_t Format) {          \
    return cu2cl::narrowFp8x2(Type(Values), Saturation, Format);                                   \
  }
CU2CL_DEFINE(float2, float2, float2)
CU2CL_DEFINE(double2, double2, double2)
CU2CL_DEFINE(halfraw2, __half2_raw, __half2)
CU2CL_DEFINE(bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat162)
#undef CU2CL_DEFINE

CU2CL_NARROW_API __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t Bits,
                                                    __nv_fp8_interpretation_t Format) {
  return {cu2cl::f16::narrow_rn(cu2cl::widenFp8(Bits, Format))};
}
CU2CL_NARROW_API __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t Bits,
                                                        __nv_fp8_interpretation_t Format) {
  return {__nv_cvt_fp8_to_halfraw(Bits & 0xff, Format).x,
          __nv_cvt_fp8_to_halfraw(Bits >> 8, Format).x};
}

#define CU2CL_READ_AS(Type, Expression)                                                            \
  __host__ __device__ explicit operator Type() const { return Expression; }
#define CU2CL_READ_AS_INTEGER(Type) CU2CL_READ_AS(Type, cu2cl::saturate<Type>(float(*this)))
#define CU2CL_DEFINE(Name, Format)                                                                 \
  struct __nv_fp8_##Name {                                                                         \
    __nv_fp8_storage_t __x;                                                                        \
    __nv_fp8_##Name() = default;                                                                   \
    template <class Number, class = decltype(+Number())>                                           \
    __host__ __device__ explicit __nv_fp8_##Name(Number Value)                                     \
        : __x(__nv_cvt_float_to_fp8(cu2cl::narrowable(Value), __NV_SATFINITE, Format)) {}          \
    CU2CL_READ_AS(float, cu2cl::widenFp8(__x, Format))                                             \
    CU2CL_READ_AS(double, float(*this))                                                            \
    CU2CL_READ_AS(__half, __float2half(float(*this)))                                              \
    CU2CL_READ_AS(__nv_bfloat16, __float2bfloat16(float(*this)))                                   \
    CU2CL_READ_AS(bool, (__x & 0x7f) != 0)                                                         \
    CU2CL_READ_AS_INTEGER(char)                                                                    \
    CU2CL_READ_AS_INTEGER(signed char)                                                             \
    CU2CL_READ_AS_INTEGER(unsigned char)                                                           \
    CU2CL_READ_AS_INTEGER(short)                                                                   \
    CU2CL_READ_AS_INTEGER(unsigned short)                                                          \
    CU2CL_READ_AS_INTEGER(int)                                                                     \
    CU2CL_READ_AS_INTEGER(unsigned)                                                                \
    CU2CL_READ_AS_INTEGER(long)                                                                    \
    CU2CL_READ_AS_INTEGER(unsigned long)                                                           \
    CU2CL_READ_AS_INTEGER(long long)                                                               \
    CU2CL_READ_AS_INTEGER(unsigned long long)                                                      \
  };                                                                                               \
  struct __nv_fp8x2_##Name {                                                                       \
    __nv_fp8x2_storage_t __x;                                                                      \
    __nv_fp8x2_##Name() = default;                                                                 \
    template <class Pair, class = decltype(Pair().y)>                                              \
    __host__ __device__ explicit __nv_fp8x2_##Name(Pair Values)                                    \
        : __x(cu2cl::narrowFp8x2(Values, __NV_SATFINITE, Format)) {}                               \
    CU2CL_READ_AS(float2, (float2{cu2cl::widenFp8(__x & 0xff, Format),                             \
                                  cu2cl::widenFp8(__x >> 8, Format)}))                             \
    CU2CL_READ_AS(__half2, __half2(__nv_cvt_fp8x2_to_halfraw2(__x, Format)))                       \
  };                                                                                               \
  struct __nv_fp8x4_##Name {                                                                       \
    __nv_fp8x4_storage_t __x;                                                                      \
    __nv_fp8x4_##Name() = default;                                                                 \
    template <class Pair>                                                                          \
    __host__ __device__ explicit __nv_fp8x4_##Name(Pair Low, Pair High)                            \
        : __x(__nv_fp8x2_##Name(Low).__x | (unsigned)__nv_fp8x2_##Name(High).__x << 16) {}         \
    template <class Quad, class = decltype(Quad().w)>                                              \
    __host__ __device__ explicit __nv_fp8x4_##Name(Quad Values)                                    \
        : __nv_fp8x4_##Name(float2{cu2cl::narrowable(Values.x), cu2cl::narrowable(Values.y)},      \
                            float2{cu2cl::narrowable(Values.z), cu2cl::narrowable(Values.w)}) {}   \
    CU2CL_READ_AS(float4, (float4{cu2cl::widenFp8(__x & 0xff, Format),                             \
                                  cu2cl::widenFp8(__x >> 8 & 0xff, Format),                        \
                                  cu2cl::widenFp8(__x >> 16 & 0xff, Format),                       \
                                  cu2cl::widenFp8(__x >> 24, Format)}))                            \
  };
CU2CL_DEFINE(e4m3, __NV_E4M3)
CU2CL_DEFINE(e5m2, __NV_E5M2)
#undef CU2CL_DEFINE
#undef CU2CL_READ_AS
#undef CU2CL_READ_AS_INTEGER
