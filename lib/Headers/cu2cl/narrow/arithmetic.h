// Part of format.h: arithmetic, comparisons, math functions and operators.

#define CU2CL_UNARY(Name, PairName, Expression)                                                    \
  CU2CL_NARROW_API CU2CL_SCALAR Name(CU2CL_SCALAR Value) { return Expression; }                    \
  CU2CL_NARROW_API CU2CL_PAIR PairName(CU2CL_PAIR Pair) {                                          \
    return CU2CL_PAIR(Name(Pair.x), Name(Pair.y));                                                 \
  }
#define CU2CL_BINARY(Name, PairName, Expression)                                                   \
  CU2CL_NARROW_API CU2CL_SCALAR Name(CU2CL_SCALAR Lhs, CU2CL_SCALAR Rhs) { return Expression; }    \
  CU2CL_NARROW_API CU2CL_PAIR PairName(CU2CL_PAIR Lhs, CU2CL_PAIR Rhs) {                           \
    return CU2CL_PAIR(Name(Lhs.x, Rhs.x), Name(Lhs.y, Rhs.y));                                     \
  }
#define CU2CL_PACK cu2cl::CU2CL_BITS::pack
#define CU2CL_UNPACK cu2cl::CU2CL_BITS::unpack
#define CU2CL_FORMAT cu2cl::CU2CL_BITS::Format

// Comparisons

CU2CL_NARROW_API bool __hisnan(CU2CL_SCALAR Value) {
  return (Value.__x & 0x7fff) > CU2CL_FORMAT::Infinity;
}
CU2CL_NARROW_API int __hisinf(CU2CL_SCALAR Value) {
  return (Value.__x & 0x7fff) != CU2CL_FORMAT::Infinity ? 0 : Value.__x >> 15 ? -1 : 1;
}
CU2CL_NARROW_API CU2CL_PAIR __hisnan2(CU2CL_PAIR Pair) {
  return CU2CL_UNPACK((__hisnan(Pair.x) + 0x10000u * __hisnan(Pair.y)) * CU2CL_FORMAT::One);
}

#define CU2CL_DEFINE(Name, Test)                                                                   \
  CU2CL_NARROW_API bool __h##Name(CU2CL_SCALAR Lhs, CU2CL_SCALAR Rhs) {                            \
    float Left = CU2CL_TO_FLOAT(Lhs), Right = CU2CL_TO_FLOAT(Rhs);                                 \
    return Test;                                                                                   \
  }                                                                                                \
  CU2CL_NARROW_API bool __hb##Name##2(CU2CL_PAIR Lhs, CU2CL_PAIR Rhs) {                            \
    return __h##Name(Lhs.x, Rhs.x) && __h##Name(Lhs.y, Rhs.y);                                     \
  }                                                                                                \
  CU2CL_NARROW_API unsigned __h##Name##2_mask(CU2CL_PAIR Lhs, CU2CL_PAIR Rhs) {                    \
    return (__h##Name(Lhs.x, Rhs.x) ? 0xffffu : 0) | (__h##Name(Lhs.y, Rhs.y) ? 0xffff0000u : 0);  \
  }                                                                                                \
  CU2CL_NARROW_API CU2CL_PAIR __h##Name##2(CU2CL_PAIR Lhs, CU2CL_PAIR Rhs) {                       \
    return CU2CL_UNPACK(__h##Name##2_mask(Lhs, Rhs) & CU2CL_FORMAT::One * 0x10001);                \
  }
CU2CL_DEFINE(eq, Left == Right)
CU2CL_DEFINE(ne, Left < Right || Right < Left)
CU2CL_DEFINE(lt, Left < Right)
CU2CL_DEFINE(le, Left <= Right)
CU2CL_DEFINE(gt, Left > Right)
CU2CL_DEFINE(ge, Left >= Right)
CU2CL_DEFINE(equ, !(Left < Right || Right < Left))
CU2CL_DEFINE(neu, Left != Right)
CU2CL_DEFINE(ltu, !(Left >= Right))
CU2CL_DEFINE(leu, !(Left > Right))
CU2CL_DEFINE(gtu, !(Left <= Right))
CU2CL_DEFINE(geu, !(Left < Right))
#undef CU2CL_DEFINE

// Equal values differ at most in the sign of zero, and -0 counts as the lesser.
CU2CL_BINARY(__hmax, __hmax2,
             __heq(Lhs, Rhs)                    ? CU2CL_FROM_BITS(Lhs.__x & Rhs.__x)
             : __hisnan(Rhs) || __hgt(Lhs, Rhs) ? Lhs
                                                : Rhs)
CU2CL_BINARY(__hmin, __hmin2,
             __heq(Lhs, Rhs)                    ? CU2CL_FROM_BITS(Lhs.__x | Rhs.__x)
             : __hisnan(Rhs) || __hlt(Lhs, Rhs) ? Lhs
                                                : Rhs)
CU2CL_BINARY(__hmax_nan, __hmax2_nan,
             __hisnan(Lhs) || __hisnan(Rhs) ? CU2CL_FROM_BITS(0x7fff) : __hmax(Lhs, Rhs))
CU2CL_BINARY(__hmin_nan, __hmin2_nan,
             __hisnan(Lhs) || __hisnan(Rhs) ? CU2CL_FROM_BITS(0x7fff) : __hmin(Lhs, Rhs))

// Arithmetic

CU2CL_UNARY(__habs, __habs2, CU2CL_FROM_BITS(Value.__x & 0x7fff))
CU2CL_UNARY(__hneg, __hneg2, CU2CL_FROM_BITS(Value.__x ^ 0x8000))
CU2CL_BINARY(__hdiv, __h2div, CU2CL_FROM_FLOAT(CU2CL_TO_FLOAT(Lhs) / CU2CL_TO_FLOAT(Rhs)))

namespace cu2cl {
// Negative values and NaNs have the highest bit patterns.
CU2CL_UNARY(clampToUnit, clampToUnit,
            Value.__x <= CU2CL_FORMAT::One
                ? Value
                : CU2CL_FROM_BITS(Value.__x > CU2CL_FORMAT::Infinity ? 0 : +CU2CL_FORMAT::One))
CU2CL_UNARY(rectify, rectify, Value.__x >> 15 && !__hisnan(Value) ? CU2CL_FROM_BITS(0) : Value)
} // namespace cu2cl

#define CU2CL_DEFINE(Name)                                                                         \
  CU2CL_NARROW_API CU2CL_SCALAR __h##Name(CU2CL_SCALAR Lhs, CU2CL_SCALAR Rhs) {                    \
    return CU2CL_FROM_BITS(cu2cl::CU2CL_BITS::Name(Lhs.__x, Rhs.__x));                             \
  }                                                                                                \
  CU2CL_NARROW_API CU2CL_PAIR __h##Name##2(CU2CL_PAIR Lhs, CU2CL_PAIR Rhs) {                       \
    return CU2CL_UNPACK(cu2cl::CU2CL_BITS::Name##2(CU2CL_PACK(Lhs), CU2CL_PACK(Rhs)));             \
  }                                                                                                \
  CU2CL_BINARY(__h##Name##_sat, __h##Name##2_sat, cu2cl::clampToUnit(__h##Name(Lhs, Rhs)))
CU2CL_DEFINE(add)
CU2CL_DEFINE(sub)
CU2CL_DEFINE(mul)
#undef CU2CL_DEFINE

// NVIDIA's assembler may fuse the plain forms, but never these, which go through float.
CU2CL_BINARY(__hadd_rn, __hadd2_rn, CU2CL_FROM_FLOAT(CU2CL_TO_FLOAT(Lhs) + CU2CL_TO_FLOAT(Rhs)))
CU2CL_BINARY(__hsub_rn, __hsub2_rn, CU2CL_FROM_FLOAT(CU2CL_TO_FLOAT(Lhs) - CU2CL_TO_FLOAT(Rhs)))
CU2CL_BINARY(__hmul_rn, __hmul2_rn, CU2CL_FROM_FLOAT(CU2CL_TO_FLOAT(Lhs) * CU2CL_TO_FLOAT(Rhs)))

#define CU2CL_DEFINE(Name, Type, Expression)                                                       \
  CU2CL_NARROW_API Type Name(Type Lhs, Type Rhs, Type Addend) { return Expression; }
CU2CL_DEFINE(__hfma, CU2CL_SCALAR,
             CU2CL_FROM_BITS(cu2cl::CU2CL_BITS::fma(Lhs.__x, Rhs.__x, Addend.__x)))
CU2CL_DEFINE(__hfma2, CU2CL_PAIR,
             CU2CL_UNPACK(cu2cl::CU2CL_BITS::fma2(CU2CL_PACK(Lhs), CU2CL_PACK(Rhs),
                                                  CU2CL_PACK(Addend))))
CU2CL_DEFINE(__hfma_sat, CU2CL_SCALAR, cu2cl::clampToUnit(__hfma(Lhs, Rhs, Addend)))
CU2CL_DEFINE(__hfma2_sat, CU2CL_PAIR, cu2cl::clampToUnit(__hfma2(Lhs, Rhs, Addend)))
CU2CL_DEFINE(__hfma_relu, CU2CL_SCALAR, cu2cl::rectify(__hfma(Lhs, Rhs, Addend)))
CU2CL_DEFINE(__hfma2_relu, CU2CL_PAIR, cu2cl::rectify(__hfma2(Lhs, Rhs, Addend)))
CU2CL_DEFINE(__hcmadd, CU2CL_PAIR,
             CU2CL_PAIR(__hfma(__hneg(Lhs.y), Rhs.y, __hfma(Lhs.x, Rhs.x, Addend.x)),
                        __hfma(Lhs.y, Rhs.x, __hfma(Lhs.x, Rhs.y, Addend.y))))
#undef CU2CL_DEFINE

// Math functions

#define CU2CL_DEFINE(Name, InFloat)                                                                \
  CU2CL_UNARY(h##Name, h2##Name, CU2CL_FROM_FLOAT(InFloat(CU2CL_TO_FLOAT(Value))))
CU2CL_DEFINE(ceil, ceilf)
CU2CL_DEFINE(floor, floorf)
CU2CL_DEFINE(rint, rintf)
CU2CL_DEFINE(trunc, truncf)
CU2CL_DEFINE(rcp, 1.0f /)
CU2CL_DEFINE(sqrt, sqrtf)
#ifdef __CUDACC__
#pragma push_macro("CU2CL_NARROW_API")
#undef CU2CL_NARROW_API
#define CU2CL_NARROW_API inline __device__
CU2CL_DEFINE(rsqrt, rsqrtf)
CU2CL_DEFINE(sin, sinf)
CU2CL_DEFINE(cos, cosf)
CU2CL_DEFINE(exp, expf)
CU2CL_DEFINE(exp2, exp2f)
CU2CL_DEFINE(exp10, exp10f)
CU2CL_DEFINE(log, logf)
CU2CL_DEFINE(log2, log2f)
CU2CL_DEFINE(log10, log10f)
CU2CL_DEFINE(tanh, tanhf)
CU2CL_DEFINE(tanh_approx, tanhf)
#pragma pop_macro("CU2CL_NARROW_API")
#endif
#undef CU2CL_DEFINE

// Operators

#define CU2CL_ARITHMETIC(Type, Operator, Function)                                                 \
  CU2CL_NARROW_API Type operator Operator(Type Lhs, Type Rhs) { return Function(Lhs, Rhs); }       \
  CU2CL_NARROW_API Type &operator Operator## = (Type & Lhs, Type Rhs) {                            \
    Lhs = Function(Lhs, Rhs);                                                                      \
    return Lhs;                                                                                    \
  }
#define CU2CL_STEP(Type, Operator, Function, One)                                                  \
  CU2CL_NARROW_API Type &operator Operator(Type &Value) { return Value = Function(Value, One); }   \
  CU2CL_NARROW_API Type operator Operator(Type &Value, int) {                                      \
    Type Old = Value;                                                                              \
    Value = Function(Old, One);                                                                    \
    return Old;                                                                                    \
  }
#define CU2CL_COMPARISON(Type, Operator, Function)                                                 \
  CU2CL_NARROW_API bool operator Operator(Type Lhs, Type Rhs) { return Function(Lhs, Rhs); }
#define CU2CL_DEFINE(Type, Lanes, Compare, Divide, One)                                            \
  CU2CL_NARROW_API Type operator+(Type Value) { return Value; }                                    \
  CU2CL_NARROW_API Type operator-(Type Value) { return __hneg##Lanes(Value); }                     \
  CU2CL_ARITHMETIC(Type, +, __hadd##Lanes)                                                         \
  CU2CL_ARITHMETIC(Type, -, __hsub##Lanes)                                                         \
  CU2CL_ARITHMETIC(Type, *, __hmul##Lanes)                                                         \
  CU2CL_ARITHMETIC(Type, /, Divide)                                                                \
  CU2CL_STEP(Type, ++, __hadd##Lanes, One)                                                         \
  CU2CL_STEP(Type, --, __hsub##Lanes, One)                                                         \
  CU2CL_COMPARISON(Type, ==, Compare##eq##Lanes)                                                   \
  CU2CL_COMPARISON(Type, !=, Compare##neu##Lanes)                                                  \
  CU2CL_COMPARISON(Type, <, Compare##lt##Lanes)                                                    \
  CU2CL_COMPARISON(Type, <=, Compare##le##Lanes)                                                   \
  CU2CL_COMPARISON(Type, >, Compare##gt##Lanes)                                                    \
  CU2CL_COMPARISON(Type, >=, Compare##ge##Lanes)
#ifdef CU2CL_SCALAR_OPERATORS
CU2CL_DEFINE(CU2CL_SCALAR, , __h, __hdiv, CU2CL_FROM_BITS(CU2CL_FORMAT::One))
#endif
#ifdef CU2CL_PAIR_OPERATORS
CU2CL_DEFINE(CU2CL_PAIR, 2, __hb, __h2div, CU2CL_UNPACK(CU2CL_FORMAT::One * 0x10001))
#endif
#undef CU2CL_DEFINE
#undef CU2CL_ARITHMETIC
#undef CU2CL_STEP
#undef CU2CL_COMPARISON

#undef CU2CL_UNARY
#undef CU2CL_BINARY
#undef CU2CL_PACK
#undef CU2CL_UNPACK
#undef CU2CL_FORMAT
