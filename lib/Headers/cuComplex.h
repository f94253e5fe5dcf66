// Complex numbers in float and double.
#pragma once

#include <math.h>
#include <vector_types.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CU2CL_COMPLEX_API static inline __host__ __device__

// Division scales its operands, so that squaring them cannot overflow.
#define CU2CL_DEFINE(Complex, Real, Suffix)                                                        \
  CU2CL_COMPLEX_API Complex make_##Complex(Real Re, Real Im) {                                     \
    Complex Result = {Re, Im};                                                                     \
    return Result;                                                                                 \
  }                                                                                                \
  CU2CL_COMPLEX_API Real cuCreal##Suffix(Complex Value) { return Value.x; }                        \
  CU2CL_COMPLEX_API Real cuCimag##Suffix(Complex Value) { return Value.y; }                        \
  CU2CL_COMPLEX_API Real cuCabs##Suffix(Complex Value) { return hypot##Suffix(Value.x, Value.y); } \
  CU2CL_COMPLEX_API Complex cuConj##Suffix(Complex Value) {                                        \
    return make_##Complex(Value.x, -Value.y);                                                      \
  }                                                                                                \
  CU2CL_COMPLEX_API Complex cuCadd##Suffix(Complex Lhs, Complex Rhs) {                             \
    return make_##Complex(Lhs.x + Rhs.x, Lhs.y + Rhs.y);                                           \
  }                                                                                                \
  CU2CL_COMPLEX_API Complex cuCsub##Suffix(Complex Lhs, Complex Rhs) {                             \
    return make_##Complex(Lhs.x - Rhs.x, Lhs.y - Rhs.y);                                           \
  }                                                                                                \
  CU2CL_COMPLEX_API Complex cuCmul##Suffix(Complex Lhs, Complex Rhs) {                             \
    return make_##Complex(Lhs.x * Rhs.x - Lhs.y * Rhs.y, Lhs.x * Rhs.y + Lhs.y * Rhs.x);           \
  }                                                                                                \
  CU2CL_COMPLEX_API Complex cuCfma##Suffix(Complex Lhs, Complex Rhs, Complex Addend) {             \
    return make_##Complex(Lhs.x * Rhs.x + Addend.x - Lhs.y * Rhs.y,                                \
                          Lhs.x * Rhs.y + Addend.y + Lhs.y * Rhs.x);                               \
  }                                                                                                \
  CU2CL_COMPLEX_API Complex cuCdiv##Suffix(Complex Lhs, Complex Rhs) {                             \
    Real Scale = 1 / (fabs##Suffix(Rhs.x) + fabs##Suffix(Rhs.y));                                  \
    Complex Top = {Lhs.x * Scale, Lhs.y * Scale}, Conjugate = {Rhs.x * Scale, -Rhs.y * Scale};     \
    Complex Product = cuCmul##Suffix(Top, Conjugate);                                              \
    Real Inverse = 1 / (Conjugate.x * Conjugate.x + Conjugate.y * Conjugate.y);                    \
    return make_##Complex(Product.x * Inverse, Product.y * Inverse);                               \
  }
CU2CL_DEFINE(cuFloatComplex, float, f)
CU2CL_DEFINE(cuDoubleComplex, double, )
#undef CU2CL_DEFINE

CU2CL_COMPLEX_API cuComplex make_cuComplex(float Re, float Im) {
  return make_cuFloatComplex(Re, Im);
}
CU2CL_COMPLEX_API cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex Value) {
  return make_cuDoubleComplex(Value.x, Value.y);
}
CU2CL_COMPLEX_API cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex Value) {
  return make_cuFloatComplex((float)Value.x, (float)Value.y);
}

#undef CU2CL_COMPLEX_API
