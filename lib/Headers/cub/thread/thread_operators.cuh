// The operators of reductions and scans.
#pragma once

#include "../../cuda/functional"
#include "../util_type.cuh"

namespace cub {

#define CU2CL_DEFINE(Name, Result, Expression)                                                     \
  struct Name {                                                                                    \
    template <class Left, class Right>                                                             \
    __host__ __device__ auto operator()(Left Lhs, Right Rhs) const -> Result {                     \
      return Expression;                                                                           \
    }                                                                                              \
  };
#define CU2CL_COMMON typename std::common_type<Left, Right>::type
CU2CL_DEFINE(Equality, bool, Lhs == Rhs)
CU2CL_DEFINE(Inequality, bool, Lhs != Rhs)
CU2CL_DEFINE(Sum, decltype(Lhs + Rhs), Lhs + Rhs)
CU2CL_DEFINE(Difference, decltype(Lhs - Rhs), Lhs - Rhs)
CU2CL_DEFINE(Division, decltype(Lhs / Rhs), Lhs / Rhs)
CU2CL_DEFINE(Max, CU2CL_COMMON, Rhs > Lhs ? Rhs : Lhs)
CU2CL_DEFINE(Min, CU2CL_COMMON, Rhs < Lhs ? Rhs : Lhs)
// Of equal values, the one with the lesser key wins.
CU2CL_DEFINE(ArgMax, Left,
             Rhs.value > Lhs.value || (Rhs.value == Lhs.value && Rhs.key < Lhs.key) ? Rhs : Lhs)
CU2CL_DEFINE(ArgMin, Left,
             Rhs.value < Lhs.value || (Rhs.value == Lhs.value && Rhs.key < Lhs.key) ? Rhs : Lhs)
#undef CU2CL_COMMON
#undef CU2CL_DEFINE

template <class Equal> struct InequalityWrapper {
  Equal op;
  __host__ __device__ InequalityWrapper(Equal Test) : op(Test) {}
  template <class Left, class Right> __host__ __device__ bool operator()(Left Lhs, Right Rhs) {
    return !op(Lhs, Rhs);
  }
};

template <class Result> struct CastOp {
  template <class Type> __host__ __device__ Result operator()(Type Value) const {
    return (Result)Value;
  }
};

} // namespace cub
