// Part of format.h: the operations on bit patterns that NVIDIA has instructions for.

namespace cu2cl {
namespace CU2CL_BITS {

typedef NarrowFormat<15 - CU2CL_FRACTION_BITS, CU2CL_FRACTION_BITS> Format;

CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER "_to_float($0)") float widen(unsigned short Bits) {
  return Format::decode(Bits);
}

#define CU2CL_DEFINE(Suffix, Mode)                                                                 \
  CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER #Suffix "($0)") unsigned short narrow##Suffix(float Value) { \
    return (unsigned short)Format::encode(Value, Rounding::Mode);                                  \
  }
CU2CL_DEFINE(_rn, Nearest)
CU2CL_DEFINE(_rz, Zero)
CU2CL_DEFINE(_rd, Down)
CU2CL_DEFINE(_ru, Up)
#undef CU2CL_DEFINE

// float has at least 2p + 2 bits for either precision p, so rounding twice does no harm.
#define CU2CL_DEFINE(Name, Operator)                                                               \
  CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER "_" #Name "($0, $1)")                                        \
  unsigned short Name(unsigned short Lhs, unsigned short Rhs) {                                    \
    return narrow_rn(widen(Lhs) Operator widen(Rhs));                                              \
  }                                                                                                \
  CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER "x2_" #Name "($0, $1)")                                      \
  unsigned Name##2(unsigned Lhs, unsigned Rhs) {                                                   \
    return Name(Lhs & 0xffff, Rhs & 0xffff) | (unsigned)Name(Lhs >> 16, Rhs >> 16) << 16;          \
  }
CU2CL_DEFINE(add, +)
CU2CL_DEFINE(sub, -)
CU2CL_DEFINE(mul, *)
#undef CU2CL_DEFINE

CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER "_fma($0, $1, $2)")
unsigned short fma(unsigned short Lhs, unsigned short Rhs, unsigned short Addend) {
  return narrow_rn(oddFma(widen(Lhs), widen(Rhs), widen(Addend)));
}

CU2CL_NARROW_PRIMITIVE(CU2CL_HELPER "x2_fma($0, $1, $2)")
unsigned fma2(unsigned Lhs, unsigned Rhs, unsigned Addend) {
  return fma(Lhs & 0xffff, Rhs & 0xffff, Addend & 0xffff) |
         (unsigned)fma(Lhs >> 16, Rhs >> 16, Addend >> 16) << 16;
}

#ifdef __CUDACC__
CU2CL_PATTERN(accumulate, CU2CL_HELPER "_atomic_add_$s0($0, $1)")
unsigned short atomicAdd(unsigned short *Address, unsigned short Bits);

CU2CL_PATTERN(accumulate, CU2CL_HELPER "x2_atomic_add_$s0($0, $1)")
unsigned atomicAdd2(unsigned *Address, unsigned Bits);
#endif

} // namespace CU2CL_BITS
} // namespace cu2cl
