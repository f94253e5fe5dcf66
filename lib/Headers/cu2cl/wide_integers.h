// What __int128 becomes, signed or not, and the operations that the translator calls for it.

#ifndef CU2CL_WIDE_INTEGERS_H
#define CU2CL_WIDE_INTEGERS_H

#pragma clang system_header

struct __attribute__((aligned(16))) cu2cl_int128 {
  unsigned long low, high;
};

#define CU2CL_WIDE(name) __device__ inline cu2cl_int128 cu2cl_##name

CU2CL_WIDE(int128_make)(unsigned long low, unsigned long high) {
  cu2cl_int128 result = {low, high};
  return result;
}

CU2CL_WIDE(int128_from_ulong)(unsigned long value) { return cu2cl_int128_make(value, 0); }
CU2CL_WIDE(int128_from_long)(long value) { return cu2cl_int128_make(value, value >> 63); }

CU2CL_WIDE(int128_and)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low & b.low, a.high & b.high);
}

CU2CL_WIDE(int128_or)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low | b.low, a.high | b.high);
}

CU2CL_WIDE(int128_xor)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low ^ b.low, a.high ^ b.high);
}

CU2CL_WIDE(int128_not)(cu2cl_int128 a) { return cu2cl_int128_make(~a.low, ~a.high); }

CU2CL_WIDE(int128_add)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low + b.low, a.high + b.high + (a.low + b.low < a.low));
}

CU2CL_WIDE(int128_sub)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low - b.low, a.high - b.high - (a.low < b.low));
}

CU2CL_WIDE(int128_negate)(cu2cl_int128 a) {
  return cu2cl_int128_make(-a.low, -a.high - (a.low != 0));
}

CU2CL_WIDE(int128_mul)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_make(a.low * b.low,
                           __umul64hi(a.low, b.low) + a.low * b.high + a.high * b.low);
}

// Here and below, a 64-bit shift by 64 or more shifts everything out, as in all translated code.
CU2CL_WIDE(int128_shl)(cu2cl_int128 a, unsigned count) {
  if (count >= 64)
    return cu2cl_int128_make(0, a.low << (count - 64));
  return cu2cl_int128_make(a.low << count, a.high << count | a.low >> (64 - count));
}

CU2CL_WIDE(uint128_shr)(cu2cl_int128 a, unsigned count) {
  if (count >= 64)
    return cu2cl_int128_make(a.high >> (count - 64), 0);
  return cu2cl_int128_make(a.low >> count | a.high << (64 - count), a.high >> count);
}

CU2CL_WIDE(int128_shr)(cu2cl_int128 a, unsigned count) {
  if ((long)a.high >= 0)
    return cu2cl_uint128_shr(a, count);
  return cu2cl_int128_not(cu2cl_uint128_shr(cu2cl_int128_not(a), count));
}

// Negative, zero or positive.
__device__ inline int cu2cl_uint128_compare(cu2cl_int128 a, cu2cl_int128 b) {
  if (a.high != b.high)
    return a.high < b.high ? -1 : 1;
  return a.low < b.low ? -1 : a.low > b.low;
}

// Negative, zero or positive.
__device__ inline int cu2cl_int128_compare(cu2cl_int128 a, cu2cl_int128 b) {
  if ((long)(a.high ^ b.high) < 0)
    return (long)a.high < 0 ? -1 : 1;
  return cu2cl_uint128_compare(a, b);
}

__device__ inline bool cu2cl_int128_to_bool(cu2cl_int128 a) { return a.low | a.high; }

__device__ inline int cu2cl_uint128_clz(cu2cl_int128 a) {
  return a.high ? __clzll(a.high) : 64 + __clzll(a.low);
}

// Leaves the remainder in `rest`.
CU2CL_WIDE(uint128_divide)(cu2cl_int128 *rest, cu2cl_int128 divisor) {
  cu2cl_int128 quotient = {0, 0};
  if (!rest->high && !divisor.high) {
    quotient.low = rest->low / divisor.low;
    rest->low %= divisor.low;
    return quotient;
  }
  for (int shift = cu2cl_uint128_clz(divisor) - cu2cl_uint128_clz(*rest); shift >= 0; --shift) {
    cu2cl_int128 multiple = cu2cl_int128_shl(divisor, shift);
    quotient = cu2cl_int128_shl(quotient, 1);
    if (cu2cl_uint128_compare(*rest, multiple) >= 0) {
      *rest = cu2cl_int128_sub(*rest, multiple);
      quotient.low |= 1;
    }
  }
  return quotient;
}

CU2CL_WIDE(uint128_div)(cu2cl_int128 a, cu2cl_int128 b) { return cu2cl_uint128_divide(&a, b); }

CU2CL_WIDE(uint128_rem)(cu2cl_int128 a, cu2cl_int128 b) {
  cu2cl_uint128_divide(&a, b);
  return a;
}

// Negates `a` if `sign` is negative.
CU2CL_WIDE(int128_flip)(cu2cl_int128 a, long sign) { return sign < 0 ? cu2cl_int128_negate(a) : a; }

CU2CL_WIDE(int128_div)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_flip(
      cu2cl_uint128_div(cu2cl_int128_flip(a, a.high), cu2cl_int128_flip(b, b.high)),
      a.high ^ b.high);
}

CU2CL_WIDE(int128_rem)(cu2cl_int128 a, cu2cl_int128 b) {
  return cu2cl_int128_flip(
      cu2cl_uint128_rem(cu2cl_int128_flip(a, a.high), cu2cl_int128_flip(b, b.high)), a.high);
}

// The leading 64 bits, and their scale. The last bit is set if any lost one was, so that a
// conversion still rounds correctly.
__device__ inline unsigned long cu2cl_uint128_leading(cu2cl_int128 a, int *exponent) {
  *exponent = 64 - __clzll(a.high);
  return cu2cl_uint128_shr(a, *exponent).low | (a.low << (64 - *exponent) != 0);
}

#define CU2CL_WIDE_CONVERSIONS(Real)                                                               \
  __device__ inline Real cu2cl_uint128_to_##Real(cu2cl_int128 a) {                                 \
    int exponent;                                                                                  \
    Real leading = cu2cl_uint128_leading(a, &exponent);                                            \
    return ldexp(leading, exponent);                                                               \
  }                                                                                                \
  __device__ inline Real cu2cl_int128_to_##Real(cu2cl_int128 a) {                                  \
    Real size = cu2cl_uint128_to_##Real(cu2cl_int128_flip(a, a.high));                             \
    return (long)a.high < 0 ? -size : size;                                                        \
  }                                                                                                \
  CU2CL_WIDE(int128_from_##Real)(Real value) {                                                     \
    Real high = trunc(ldexp(fabs(value), -64));                                                    \
    return cu2cl_int128_flip(cu2cl_int128_make(fabs(value) - ldexp(high, 64), high),               \
                             value < 0 ? -1 : 0);                                                  \
  }
CU2CL_WIDE_CONVERSIONS(float)
CU2CL_WIDE_CONVERSIONS(double)

#undef CU2CL_WIDE
#undef CU2CL_WIDE_CONVERSIONS

#endif
