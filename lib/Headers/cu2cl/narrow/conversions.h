// Part of format.h: conversions, and moves between the halves of pairs.

CU2CL_NARROW_API CU2CL_SCALAR CU2CL_FROM_BITS(unsigned short Bits) {
  CU2CL_SCALAR Result;
  Result.__x = Bits;
  return Result;
}
CU2CL_NARROW_API CU2CL_SCALAR CU2CL_NAME(__short_as_, )(short Bits) {
  return CU2CL_FROM_BITS((unsigned short)Bits);
}
CU2CL_NARROW_API unsigned short CU2CL_NAME(__, _as_ushort)(CU2CL_SCALAR Value) { return Value.__x; }
CU2CL_NARROW_API short CU2CL_NAME(__, _as_short)(CU2CL_SCALAR Value) { return (short)Value.__x; }

CU2CL_NARROW_API float CU2CL_NAME(__, 2float)(CU2CL_SCALAR Value) { return CU2CL_TO_FLOAT(Value); }

#define CU2CL_DEFINE_FROM(Name, Type, Mode, AsFloat)                                               \
  CU2CL_NARROW_API CU2CL_SCALAR Name(Type Value) {                                                 \
    return CU2CL_FROM_BITS(cu2cl::CU2CL_BITS::narrow##Mode(AsFloat(Value)));                       \
  }
#define CU2CL_DEFINE_TO(Name, Type, Round)                                                         \
  CU2CL_NARROW_API Type Name(CU2CL_SCALAR Value) {                                                 \
    return cu2cl::saturate<Type>(Round(CU2CL_TO_FLOAT(Value)));                                    \
  }
#define CU2CL_DEFINE(Mode, Round)                                                                  \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__float2, Mode), float, Mode, )                                     \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__short2, Mode), short, Mode, (float))                              \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__ushort2, Mode), unsigned short, Mode, (float))                    \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__int2, Mode), int, Mode, cu2cl::oddFloat)                          \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__uint2, Mode), unsigned, Mode, cu2cl::oddFloat)                    \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__ll2, Mode), long long, Mode, cu2cl::oddFloat)                     \
  CU2CL_DEFINE_FROM(CU2CL_NAME(__ull2, Mode), unsigned long long, Mode, cu2cl::oddFloat)           \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2short##Mode), short, Round)                                      \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2ushort##Mode), unsigned short, Round)                            \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2int##Mode), int, Round)                                          \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2uint##Mode), unsigned, Round)                                    \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2ll##Mode), long long, Round)                                     \
  CU2CL_DEFINE_TO(CU2CL_NAME(__, 2ull##Mode), unsigned long long, Round)
CU2CL_DEFINE(_rn, rintf)
CU2CL_DEFINE(_rz, )
CU2CL_DEFINE(_rd, floorf)
CU2CL_DEFINE(_ru, ceilf)
CU2CL_DEFINE_FROM(CU2CL_FROM_FLOAT, float, _rn, )
CU2CL_DEFINE_FROM(CU2CL_NAME(__double2, ), double, _rn, cu2cl::oddFloat)
CU2CL_DEFINE_TO(CU2CL_NAME(__, 2char_rz), signed char, )
CU2CL_DEFINE_TO(CU2CL_NAME(__, 2uchar_rz), unsigned char, )
#undef CU2CL_DEFINE
#undef CU2CL_DEFINE_FROM
#undef CU2CL_DEFINE_TO

#define CU2CL_DEFINE(Name, Low, High, ...)                                                         \
  CU2CL_NARROW_API CU2CL_PAIR Name(__VA_ARGS__) { return CU2CL_PAIR(Low, High); }
CU2CL_DEFINE(CU2CL_NAME(make_, 2), Low, High, CU2CL_SCALAR Low, CU2CL_SCALAR High)
CU2CL_DEFINE(CU2CL_NAME(__halves2, 2), Low, High, CU2CL_SCALAR Low, CU2CL_SCALAR High)
CU2CL_DEFINE(CU2CL_BROADCAST, Value, Value, CU2CL_SCALAR Value)
CU2CL_DEFINE(CU2CL_NAME(__low2, 2), cu2cl::CU2CL_BITS::low(Pair), cu2cl::CU2CL_BITS::low(Pair),
             CU2CL_PAIR Pair)
CU2CL_DEFINE(CU2CL_NAME(__high2, 2), cu2cl::CU2CL_BITS::high(Pair), cu2cl::CU2CL_BITS::high(Pair),
             CU2CL_PAIR Pair)
CU2CL_DEFINE(CU2CL_NAME(__lows2, 2), Lhs.x, Rhs.x, CU2CL_PAIR Lhs, CU2CL_PAIR Rhs)
CU2CL_DEFINE(CU2CL_NAME(__highs2, 2), Lhs.y, Rhs.y, CU2CL_PAIR Lhs, CU2CL_PAIR Rhs)
CU2CL_DEFINE(__lowhigh2highlow, cu2cl::CU2CL_BITS::high(Pair), cu2cl::CU2CL_BITS::low(Pair),
             CU2CL_PAIR Pair)
CU2CL_DEFINE(CU2CL_NAME(__float2, 2_rn), CU2CL_FROM_FLOAT(Value), CU2CL_FROM_FLOAT(Value),
             float Value)
CU2CL_DEFINE(CU2CL_NAME(__floats2, 2_rn), CU2CL_FROM_FLOAT(Low), CU2CL_FROM_FLOAT(High), float Low,
             float High)
CU2CL_DEFINE(CU2CL_NAME(__float22, 2_rn), CU2CL_FROM_FLOAT(Pair.x), CU2CL_FROM_FLOAT(Pair.y),
             float2 Pair)
#undef CU2CL_DEFINE

CU2CL_NARROW_API CU2CL_SCALAR CU2CL_NAME(__low2, )(CU2CL_PAIR Pair) {
  return cu2cl::CU2CL_BITS::low(Pair);
}
CU2CL_NARROW_API CU2CL_SCALAR CU2CL_NAME(__high2, )(CU2CL_PAIR Pair) {
  return cu2cl::CU2CL_BITS::high(Pair);
}
CU2CL_NARROW_API float __low2float(CU2CL_PAIR Pair) {
  return CU2CL_TO_FLOAT(cu2cl::CU2CL_BITS::low(Pair));
}
CU2CL_NARROW_API float __high2float(CU2CL_PAIR Pair) {
  return CU2CL_TO_FLOAT(cu2cl::CU2CL_BITS::high(Pair));
}
CU2CL_NARROW_API float2 CU2CL_NAME(__, 22float2)(CU2CL_PAIR Pair) {
  return float2{CU2CL_TO_FLOAT(cu2cl::CU2CL_BITS::low(Pair)),
                CU2CL_TO_FLOAT(cu2cl::CU2CL_BITS::high(Pair))};
}
