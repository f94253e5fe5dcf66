// Integer intrinsics, against loops over bits and lanes.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/rows.h"

#include <algorithm>

template <class T> std::vector<int> setBits(T value) {
  std::vector<int> bits;
  for (int bit = 0; bit < 8 * int(sizeof value); ++bit)
    if (value >> bit & 1)
      bits.push_back(bit);
  return bits;
}
template <class T> int count(T value) { return setBits(value).size(); }
template <class T> int lowest(T value) { return value ? setBits(value).front() : -1; }
template <class T> int leading(T value) {
  return 8 * sizeof value - 1 - (value ? setBits(value).back() : -1);
}

// Reverses the order of the groups of `width` bits.
template <class T> T reversed(T value, int width) {
  T result = 0;
  for (int bit : setBits(value))
    result |= T(1) << (8 * sizeof value - width - bit / width * width + bit % width);
  return result;
}

unsigned nthSet(unsigned mask, unsigned base, int offset) {
  std::vector<int> bits = setBits(mask & (offset > 0 ? ~0u << base
                                          : offset   ? ~0u >> (31 - base)
                                                     : 1u << base));
  if (offset < 0)
    std::reverse(bits.begin(), bits.end());
  size_t index = offset ? abs(offset) - 1 : 0;
  return index < bits.size() ? bits[index] : ~0u;
}

// Lane `index` of a word that is cut into Ts.
template <class T> i64 lane(u64 word, int index) { return T(word >> 8 * sizeof(T) * index); }

unsigned permuted(u64 bytes, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result += lane<unsigned char>(bytes, selector >> 4 * i & 7) << 8 * i;
  return result;
}

template <class A, class B> unsigned dot(unsigned a, unsigned b, unsigned sum) {
  for (int i = 0; i < int(4 / sizeof(A)); ++i)
    sum += lane<A>(a, i) * lane<B>(b, i);
  return sum;
}

template <class F>
unsigned eachLane(int bits, bool isSigned, unsigned a, unsigned b, unsigned c, F f) {
  i64 size = 1LL << bits, low = isSigned ? -size / 2 : 0;
  auto at = [&](unsigned word, int shift) {
    return ((i64(word >> shift) - low) & (size - 1)) + low;
  };
  unsigned result = 0;
  for (int shift = 0; shift < 32; shift += bits)
    result |= (f(at(a, shift), at(b, shift), at(c, shift), low, low + size - 1) & (size - 1))
              << shift;
  return result;
}

// The reference sees one lane of each argument as p, q and r, and the lane's range as lo and hi.
#define LANES(bits, sign, ...)                                                                     \
  eachLane(bits, sign, a, b, c,                                                                    \
           [](i64 p, i64 q, i64 r, i64 lo, i64 hi) -> i64 { return __VA_ARGS__; })
#define SIMD(name, sign, arguments, ...)                                                           \
  EXACT(name##2 arguments, LANES(16, sign, __VA_ARGS__));                                          \
  EXACT(name##4 arguments, LANES(8, sign, __VA_ARGS__))
#define COMPARE(name, sign, op)                                                                    \
  SIMD(__vcmp##name, sign, (a, b), -(p op q)), SIMD(__vset##name, sign, (a, b), p op q)
#define ORDERED(s, sign)                                                                           \
  COMPARE(ge##s, sign, >=), COMPARE(gt##s, sign, >), COMPARE(le##s, sign, <=);                     \
  COMPARE(lt##s, sign, <), SIMD(__vabsdiff##s, sign, (a, b), abs(p - q));                          \
  SIMD(__vmax##s, sign, (a, b), p > q ? p : q), SIMD(__vmin##s, sign, (a, b), p < q ? p : q);      \
  EXACT(__vsad##s##2(a, b), dot<unsigned short, char>(LANES(16, sign, abs(p - q)), 0x0101, 0));    \
  EXACT(__vsad##s##4(a, b), dot<unsigned char, char>(LANES(8, sign, abs(p - q)), 0x01010101, 0))
#define WRAPPED (((p + q - lo) & (hi - lo)) + lo)
#define FUSED(op, T, type, bits, sign, relu, floor)                                                \
  EXACT(__vi##op##3_##type##relu(a, b, c),                                                         \
        T(LANES(bits, sign, std::max(std::op({p, q, r}), floor))));                                \
  EXACT(__viadd##op##_##type##relu(a, b, c),                                                       \
        T(LANES(bits, sign, std::max(std::op(WRAPPED, r), floor))))
#define DYNAMIC(op)                                                                                \
  FUSED(op, int, s32, 32, true, , lo), FUSED(op, int, s32, 32, true, _relu, 0LL);                  \
  FUSED(op, unsigned, s16x2, 16, true, , lo), FUSED(op, unsigned, s16x2, 16, true, _relu, 0LL);    \
  FUSED(op, unsigned, u32, 32, false, , lo), FUSED(op, unsigned, u16x2, 16, false, , lo);          \
  EXACT(__vi##op##_s32_relu(a, b), int(LANES(32, true, std::max(std::op(p, q), 0LL))));            \
  EXACT(__vi##op##_s16x2_relu(a, b), LANES(16, true, std::max(std::op(p, q), 0LL)))

__host__ __device__ void simd(Cursor &cursor, unsigned a, unsigned b, unsigned c) {
  SIMD(__vabs, true, (a), abs(p)), SIMD(__vabsss, true, (a), std::min(abs(p), hi));
  SIMD(__vneg, true, (a), -p), SIMD(__vnegss, true, (a), std::min(-p, hi));
  SIMD(__vadd, false, (a, b), p + q), SIMD(__vsub, false, (a, b), p - q);
  SIMD(__vaddss, true, (a, b), std::clamp(p + q, lo, hi));
  SIMD(__vaddus, false, (a, b), std::clamp(p + q, lo, hi));
  SIMD(__vsubss, true, (a, b), std::clamp(p - q, lo, hi));
  SIMD(__vsubus, false, (a, b), std::clamp(p - q, lo, hi));
  SIMD(__vavgs, true, (a, b), llround((p + q) / 2.0));
  SIMD(__vavgu, false, (a, b), (p + q + 1) / 2), SIMD(__vhaddu, false, (a, b), (p + q) / 2);
  COMPARE(eq, false, ==), COMPARE(ne, false, !=);
  ORDERED(s, true);
  ORDERED(u, false);
  DYNAMIC(max);
  DYNAMIC(min);

  [[maybe_unused]] bool high, low;
  EXACT(__vibmax_s32(a, b, &low), std::max<int>(a, b)), EXACT(low, int(a) >= int(b));
  EXACT(__vibmin_u16x2(a, b, &high, &low), LANES(16, false, std::min(p, q)));
  EXACT(high, a >> 16 <= b >> 16), EXACT(low, a << 16 <= b << 16);
}

#define EXTREME(op, R, P, Q) EXACT(op(P(A), Q(B)), std::op<R>(P(A), Q(B)))
#define INTEGER_EXTREMES(op, S, U)                                                                 \
  EXTREME(op, S, S, S), EXTREME(op, U, U, U), EXTREME(op, U, S, U);                                \
  EXTREME(op, U, U, S)
#define EXTREMES(op)                                                                               \
  INTEGER_EXTREMES(op, int, unsigned);                                                             \
  INTEGER_EXTREMES(op, long, size_t);                                                              \
  INTEGER_EXTREMES(op, i64, u64);                                                                  \
  ULPS(float, 0, op(in.x, in.y), f##op##l(in.x, in.y));                                            \
  ULPS(double, 0, op(in.X, in.Y), f##op##l(in.X, in.Y));                                           \
  ULPS(double, 0, op(in.x, in.Y), f##op##l(in.x, in.Y));                                           \
  ULPS(double, 0, op(in.X, in.y), f##op##l(in.X, in.y));                                           \
  EXACT(u##op(a, b), std::op(a, b)), EXACT(ull##op(A, B), std::op(A, B));                          \
  EXACT(ll##op(A, B), std::op<i64>(A, B))
#define DOT2(half, shift)                                                                          \
  EXACT(__dp2a_##half(i, j, int(c)), int(dot<short, signed char>(a, b >> shift, c)));              \
  EXACT(__dp2a_##half(a, b, c), dot<unsigned short, unsigned char>(a, b >> shift, c));             \
  EXACT(__dp2a_##half(make_short2(a, a >> 16), CHARS(char4, b), c),                                \
        int(dot<short, signed char>(a, b >> shift, c)));                                           \
  EXACT(__dp2a_##half(make_ushort2(a, a >> 16), CHARS(uchar4, b), c),                              \
        dot<unsigned short, unsigned char>(a, b >> shift, c))
#define CHARS(T, word) make_##T(word, word >> 8, word >> 16, word >> 24)
#define GCC_BITS(suffix, value)                                                                    \
  EXACT(__builtin_clz##suffix(value | 1), leading(value | 1));                                     \
  EXACT(__builtin_ctz##suffix(value | 1u << 31), lowest(value | 1u << 31));                        \
  EXACT(__builtin_ffs##suffix(value), lowest(value) + 1);                                          \
  EXACT(__builtin_parity##suffix(value), count(value) % 2);                                        \
  EXACT(__builtin_popcount##suffix(value), count(value))

__host__ __device__ void rows(Cursor &cursor, Inputs in) {
  unsigned a = in.a, b = in.b, c = in.c, shift = c % 70;
  int i = a, j = b, offset = int(c % 21) - 10;
  u64 A = in.A, B = in.B;
  [[maybe_unused]] u64 both = u64(b) << 32 | a;
  simd(cursor, a, b, c);
  EXTREMES(max);
  EXTREMES(min);

  EXACT(__brev(a), reversed(a, 1)), EXACT(__brevll(A), reversed(A, 1));
  EXACT(__clz(i), leading(a)), EXACT(__clzll(i64(A)), leading(A));
  EXACT(__ffs(i), lowest(a) + 1), EXACT(__ffsll(i64(A)), lowest(A) + 1);
  EXACT(__popc(a), count(a)), EXACT(__popcll(A), count(A));
  EXACT(__fns(a, b % 32, offset), nthSet(a, b % 32, offset));
  EXACT(__byte_perm(a, b, c), permuted(both, c));
  EXACT(__funnelshift_l(a, b, shift), unsigned(both << shift % 32 >> 32));
  EXACT(__funnelshift_r(a, b, shift), unsigned(both >> shift % 32));
  EXACT(__funnelshift_lc(a, b, shift), shift >= 32 ? a : unsigned(both << shift >> 32));
  EXACT(__funnelshift_rc(a, b, shift), shift >= 32 ? b : unsigned(both >> shift));

  EXACT(__hadd(i, j), int((i64(i) + j) >> 1)), EXACT(__rhadd(i, j), int((i64(i) + j + 1) >> 1));
  EXACT(__uhadd(a, b), unsigned((u64(a) + b) / 2));
  EXACT(__urhadd(a, b), unsigned((u64(a) + b + 1) / 2));
  EXACT(__sad(i, j, c), unsigned(abs(i64(i) - j) + c));
  EXACT(__usad(a, b, c), unsigned(abs(i64(a) - b) + c));
  EXACT(__mul24(i, j), int((i64(u64(a) << 40) >> 40) * (i64(u64(b) << 40) >> 40)));
  EXACT(__umul24(a, b), a % (1 << 24) * (b % (1 << 24)));
  EXACT(__mulhi(i, j), int(i64(i) * j >> 32)), EXACT(__umulhi(a, b), unsigned(u64(a) * b >> 32));
  EXACT(__mul64hi(A, B), i64(__int128(i64(A)) * i64(B) >> 64));
  EXACT(__umul64hi(A, B), u64((unsigned __int128)A * B >> 64));

  EXACT(__dp4a(i, j, int(c)), int(dot<signed char, signed char>(a, b, c)));
  EXACT(__dp4a(a, b, c), dot<unsigned char, unsigned char>(a, b, c));
  EXACT(__dp4a(CHARS(char4, a), CHARS(char4, b), c), int(dot<signed char, signed char>(a, b, c)));
  EXACT(__dp4a(CHARS(uchar4, a), CHARS(uchar4, b), c), dot<unsigned char, unsigned char>(a, b, c));
  DOT2(lo, 0);
  DOT2(hi, 16);

#ifdef __CU2CL__ // nvcc has these only on the host.
  GCC_BITS(, a);
  GCC_BITS(l, A);
  GCC_BITS(ll, A);
  EXACT(__builtin_bswap16(a), reversed<unsigned short>(a, 8));
  EXACT(__builtin_bswap32(a), reversed(a, 8)), EXACT(__builtin_bswap64(A), reversed(A, 8));
#endif
}
