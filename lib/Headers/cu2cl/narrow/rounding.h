// Rounding to the floating-point formats that are narrower than float.
#pragma once

#include <math.h>
#include <stdint.h>
#include <vector_types.h>

#define CU2CL_NARROW_API inline __host__ __device__

// Device code gets the OpenCL C pattern, and the host runs the function's body.
#ifdef __CUDACC__
#define CU2CL_NARROW_PRIMITIVE(Pattern)                                                            \
  __attribute__((annotate("cu2cl:pure:" Pattern))) CU2CL_NARROW_API
#else
#define CU2CL_NARROW_PRIMITIVE(Pattern) inline
#endif

namespace cu2cl {

enum class Rounding { Nearest, Zero, Down, Up };

CU2CL_NARROW_PRIMITIVE("as_uint($0)") unsigned bitsOfFloat(float Value) {
  unsigned Bits;
  __builtin_memcpy(&Bits, &Value, sizeof Bits);
  return Bits;
}

CU2CL_NARROW_PRIMITIVE("as_float($0)") float floatOfBits(unsigned Bits) {
  float Value;
  __builtin_memcpy(&Value, &Bits, sizeof Value);
  return Value;
}

// An inexact value that is first rounded to a float with an odd last bit is never a tie, so
// narrowing that float gives what narrowing the value would. Only the sign of Error matters.
CU2CL_NARROW_PRIMITIVE("cu2cl_round_to_odd($0, $1)") float roundToOdd(float Nearest, float Error) {
  unsigned Bits = bitsOfFloat(Nearest);
  if ((Bits & 1) == 0 && (Error < 0 || Error > 0))
    Bits += (Bits ^ bitsOfFloat(Error)) >> 31 ? -1 : 1;
  return floatOfBits(Bits);
}

CU2CL_NARROW_API float oddFloat(double Value) {
  float Nearest = (float)Value;
  return roundToOdd(Nearest, (float)((Value > Nearest) - (Value < Nearest)));
}

template <class Integer> CU2CL_NARROW_API float oddFloat(Integer Value) {
  Integer Dropped = 0;
  for (Integer Excess = Value / (1 << 24); Excess != 0; Excess /= 256)
    Dropped = Dropped * 256 + 255;
  return (float)(Value & Dropped ? (Value & ~Dropped) | (Dropped + 1) : Value);
}

// The product of two narrow values is exact in float, so only the sum has an error.
CU2CL_NARROW_API float oddFma(float Lhs, float Rhs, float Addend) {
  float Sum = fmaf(Lhs, Rhs, Addend), Product = Lhs * Rhs, Added = Sum - Product;
  return roundToOdd(Sum, (Product - (Sum - Added)) + (Addend - Added));
}

// Converts a whole number as the GPU does: it saturates, and NaN has a fixed result.
template <class Integer> CU2CL_NARROW_API Integer saturate(float Whole) {
  constexpr bool IsSigned = Integer(-1) < Integer(1);
  constexpr Integer Highest = Integer(~0ull >> (64 - 8 * sizeof(Integer) + IsSigned));
  constexpr Integer Lowest = Integer(~Highest);
  constexpr Integer ForNaN = Integer(1ull << 63);
  if (Whole >= (float)Highest)
    return Highest;
  if (Whole > (float)Lowest)
    return (Integer)Whole;
  return Whole == Whole ? Lowest : ForNaN;
}

// A sign bit, an exponent and a fraction, laid out as in IEEE 754.
template <int ExponentBits, int FractionBits> struct NarrowFormat {
  static constexpr unsigned Sign = 1u << (ExponentBits + FractionBits);
  static constexpr unsigned Infinity = Sign - (1u << FractionBits);
  static constexpr unsigned NaN = Sign - 1;
  static constexpr int Rebias = 128 - (1 << (ExponentBits - 1));
  static constexpr unsigned One = (127 - Rebias) << FractionBits;

  // The encoding of |Value|, as if the exponent had no upper limit.
  static __host__ __device__ unsigned encodeMagnitude(float Value, Rounding Mode) {
    unsigned Bits = bitsOfFloat(Value), Field = Bits >> 23 & 0xff;
    unsigned Significand = (Bits & 0x7fffff) | (Field ? 0x800000 : 0);
    int Binade = (Field ? (int)Field - 1 : 0) - Rebias;
    int Shift = 23 - FractionBits - (Binade < 0 ? Binade : 0);
    if (Shift > 25)
      Shift = 25;
    if (Mode == Rounding::Nearest)
      Significand += (1u << (Shift - 1)) - 1 + (Significand >> Shift & 1);
    else if (Mode == Rounding::Up)
      Significand += (1u << Shift) - 1;
    return (Binade < 0 ? 0 : Binade << FractionBits) + (Significand >> Shift);
  }

  static __host__ __device__ unsigned encode(float Value, Rounding Mode = Rounding::Nearest) {
    if (Value != Value)
      return NaN;
    bool IsNegative = bitsOfFloat(Value) >> 31;
    if (Mode == Rounding::Down || Mode == Rounding::Up)
      Mode = IsNegative == (Mode == Rounding::Down) ? Rounding::Up : Rounding::Zero;
    bool IsFinite = bitsOfFloat(Value) << 1 != 0xff000000;
    unsigned Limit = Mode == Rounding::Zero && IsFinite ? Infinity - 1 : Infinity;
    unsigned Magnitude = encodeMagnitude(Value, Mode);
    return (IsNegative ? Sign : 0) | (Magnitude < Limit ? Magnitude : Limit);
  }

  // Reads the highest exponent like any other.
  static __host__ __device__ float decodeFinite(unsigned Bits) {
    unsigned Magnitude = Bits & NaN, Wide = (Magnitude << (23 - FractionBits)) + (Rebias << 23);
    float Value = floatOfBits(Wide);
    if (Rebias != 0 && Magnitude >> FractionBits == 0)
      Value = 2 * (Value - floatOfBits(Rebias << 23));
    return Bits & Sign ? -Value : Value;
  }

  static __host__ __device__ float decode(unsigned Bits) {
    if ((Bits & Infinity) != Infinity)
      return decodeFinite(Bits);
    return floatOfBits((Bits & Sign ? 0xff800000 : 0x7f800000) | (Bits & NaN)
                                                                     << (23 - FractionBits));
  }
};

} // namespace cu2cl
