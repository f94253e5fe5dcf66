// The tree holds every floating-point constant as a double. The CPU's conversions would change the
// bits of a NaN, so these go around them.

#ifndef CU2CL_IR_FLOATBITS_H
#define CU2CL_IR_FLOATBITS_H

#include "cu2cl/IR/Tree.h"
#include "llvm/ADT/bit.h"

#include <cmath>

namespace cu2cl::ir {

constexpr unsigned ExtraFractionBits = 29;

inline double widenedNan(uint32_t Bits) {
  return llvm::bit_cast<double>(uint64_t(Bits >> 31) << 63 | uint64_t(0x7ff) << 52 |
                                uint64_t(Bits & 0x7fffff) << ExtraFractionBits);
}

/// The bits of a constant, in its own type.
inline uint64_t bitsOf(const Expr *Constant) {
  auto Wide = llvm::bit_cast<uint64_t>(Constant->FloatValue);
  if (Constant->Ty->isDouble())
    return Wide;
  uint64_t Fraction = Wide >> ExtraFractionBits & 0x7fffff;
  return std::isnan(Constant->FloatValue) && Fraction
             ? Wide >> 63 << 31 | 0x7f800000 | Fraction
             : llvm::bit_cast<uint32_t>(float(Constant->FloatValue));
}

} // namespace cu2cl::ir

#endif
