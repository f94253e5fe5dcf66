// The operators of reductions and scans. `less` and `greater` return an operand, not a truth value.
#pragma once

namespace cooperative_groups {

#define CU2CL_DEFINE(Name, Expression)                                                             \
  template <class Type> struct Name {                                                              \
    __device__ Type operator()(Type Lhs, Type Rhs) const { return Expression; }                    \
  };
CU2CL_DEFINE(plus, Lhs + Rhs)
CU2CL_DEFINE(less, Rhs < Lhs ? Rhs : Lhs)
CU2CL_DEFINE(greater, Lhs < Rhs ? Rhs : Lhs)
CU2CL_DEFINE(bit_and, (Lhs & Rhs))
CU2CL_DEFINE(bit_or, Lhs | Rhs)
CU2CL_DEFINE(bit_xor, Lhs ^ Rhs)
#undef CU2CL_DEFINE

} // namespace cooperative_groups
