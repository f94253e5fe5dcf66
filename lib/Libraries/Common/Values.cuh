// The numbers of this variant of a file of kernels, and how to read and write them.

#pragma once

#include "Parameters.h"

#if CU2CL_VARIANT == 0 && defined(CU2CL_NARROW_TYPES)
#include <cuda_bf16.h>
#endif

namespace cu2cl::libraries {

#define CU2CL_IS_COMPLEX (CU2CL_VARIANT == 2 || CU2CL_VARIANT == 3)

#if CU2CL_VARIANT == 0 || CU2CL_VARIANT == 2
using Real = float;
constexpr cudaDataType RealType = CUDA_R_32F;
inline __device__ Real realOfBits(unsigned long long Bits) { return __uint_as_float(Bits); }
#elif CU2CL_VARIANT == 1 || CU2CL_VARIANT == 3
using Real = double;
constexpr cudaDataType RealType = CUDA_R_64F;
inline __device__ Real realOfBits(unsigned long long Bits) { return __longlong_as_double(Bits); }
#else
using Real = int;
constexpr cudaDataType RealType = CUDA_R_32I;
inline __device__ Real realOfBits(unsigned long long Bits) { return Bits; }
#endif

#if CU2CL_IS_COMPLEX
struct alignas(2 * sizeof(Real)) Value {
  Real Re, Im;
};
constexpr cudaDataType ValueType = CU2CL_VARIANT == 2 ? CUDA_C_32F : CUDA_C_64F;

inline __device__ Value makeValue(Real Re, Real Im = 0) { return {Re, Im}; }
inline __device__ Real realPart(Value X) { return X.Re; }
inline __device__ Real imaginaryPart(Value X) { return X.Im; }
inline __device__ Value operator+(Value X, Value Y) { return {X.Re + Y.Re, X.Im + Y.Im}; }
inline __device__ Value operator-(Value X, Value Y) { return {X.Re - Y.Re, X.Im - Y.Im}; }
inline __device__ Value operator*(Value X, Value Y) {
  return {X.Re * Y.Re - X.Im * Y.Im, X.Re * Y.Im + X.Im * Y.Re};
}

/// Scales first, so that the squares cannot overflow.
inline __device__ Value operator/(Value X, Value Y) {
  Real Scale = fmax(fabs(Y.Re), fabs(Y.Im));
  Value Conjugate = {Y.Re / Scale, -Y.Im / Scale}, Product = X * Conjugate;
  Real Divisor = Y.Re * Conjugate.Re - Y.Im * Conjugate.Im;
  return {Product.Re / Divisor, Product.Im / Divisor};
}
#else
using Value = Real;
constexpr cudaDataType ValueType = RealType;

inline __device__ Value makeValue(Real Re, Real = 0) { return Re; }
inline __device__ Real realPart(Value X) { return X; }
inline __device__ Real imaginaryPart(Value) { return 0; }
#endif

inline __device__ Value conjugateIf(bool Condition, Value X) {
  return makeValue(realPart(X), Condition ? -imaginaryPart(X) : imaginaryPart(X));
}

inline __device__ bool isZero(Value X) { return realPart(X) == 0 && imaginaryPart(X) == 0; }

/// BLAS's cheap measure of a complex number.
inline __device__ Real magnitude(Value X) { return abs(realPart(X)) + abs(imaginaryPart(X)); }

/// A complex variant also reads and writes real numbers. The others take narrower types, in a file
/// that defines CU2CL_NARROW_TYPES.
inline __device__ Value load(const void *Data, Index At, cudaDataType Type) {
#if CU2CL_IS_COMPLEX
  if (Type == RealType)
    return makeValue(static_cast<const Real *>(Data)[At]);
#elif defined(CU2CL_NARROW_TYPES) && CU2CL_VARIANT != 1
  if (Type == CUDA_R_8I)
    return static_cast<const signed char *>(Data)[At];
#if CU2CL_VARIANT == 0
  if (Type == CUDA_R_16F)
    return __half2float(static_cast<const __half *>(Data)[At]);
  if (Type == CUDA_R_16BF)
    return __bfloat162float(static_cast<const __nv_bfloat16 *>(Data)[At]);
#endif
#endif
  return static_cast<const Value *>(Data)[At];
}

inline __device__ void store(void *Data, Index At, cudaDataType Type, Value X) {
#if CU2CL_IS_COMPLEX
  if (Type == RealType)
    static_cast<Real *>(Data)[At] = X.Re;
  else
#elif defined(CU2CL_NARROW_TYPES) && CU2CL_VARIANT == 0
  if (Type == CUDA_R_16F)
    static_cast<__half *>(Data)[At] = __float2half(X);
  else if (Type == CUDA_R_16BF)
    static_cast<__nv_bfloat16 *>(Data)[At] = __float2bfloat16(X);
  else
#endif
    static_cast<Value *>(Data)[At] = X;
}

inline __device__ Value valueOf(const Scalar &Factor, const void *OnDevice, Index At = 0) {
  return conjugateIf(Factor.Conjugated,
                     OnDevice ? load(OnDevice, At, Factor.Type)
                              : makeValue(realOfBits(Factor.Re), realOfBits(Factor.Im)));
}

/// A factor of zero leaves an operand out, whatever it holds.
inline __device__ Value scaled(Value Factor, Value X) {
  return isZero(Factor) ? Factor : Factor * X;
}

inline __device__ Index threadIndex() { return Index(blockIdx.x) * BlockThreads + threadIdx.x; }

/// For a dense layout.
inline __device__ Index offsetOf(const Layout &Shape, Index Row, Index Column) {
  return Shape.Offset + Row * Shape.RowStep + Column * Shape.ColumnStep;
}

} // namespace cu2cl::libraries
