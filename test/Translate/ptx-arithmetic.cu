// The portable forms of PTX's arithmetic, against definitions that go bit by bit or use 128 bits.
// RUN: cu2cl-nvcc %s -o %t 2>&1 | count 0
// RUN: %t

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>

using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;
using u128 = unsigned __int128;

struct Operands {
  u32 a, b, c, d;
  u64 x, y;
  float f, g;
};

u64 extract(u64 x, int bits, bool isSigned, u32 start, u32 size) {
  u64 sign = isSigned && size ? x >> std::min<u32>(start + size - 1, bits - 1) & 1 : 0, result = 0;
  for (u32 i = 0; i < u32(bits); ++i)
    result |= (i < size && start + i < u32(bits) ? x >> (start + i) & 1 : sign) << i;
  return result;
}
u64 insert(u64 field, u64 x, u32 bits, u32 start, u32 size) {
  for (u32 i = 0, at = start; i < size && at < bits; ++i, ++at)
    x = (x & ~(1ull << at)) | (field >> i & 1) << at;
  return x;
}
int highest(u64 x) { return x ? 63 - __builtin_clzll(x) : -1; }
u32 permute(u32 low, u32 high, u32 selector) {
  u32 result = 0;
  for (int i = 0; i < 4; ++i, selector /= 16) {
    u32 byte = (u64(high) << 32 | low) >> selector % 8 * 8 & 255;
    result |= (selector & 8 ? byte / 128 * 255 : byte) << 8 * i;
  }
  return result;
}
u64 reverse(u64 x, int bits) { return bits ? (x & 1) << (bits - 1) | reverse(x / 2, bits - 1) : 0; }
u32 distances(u32 a, u32 b, int bits) {
  int mask = (1 << bits) - 1;
  return a | b ? abs(int(a & mask) - int(b & mask)) + distances(a >> bits, b >> bits, bits) : 0;
}
i64 clamp(double x, double low, double high) { return x != x ? 0 : fmin(fmax(x, low), high); }

// The text sees a to d as %1 to %4, x and y as %5 and %6, and f and g as %7 and %8.
// clang-format off
#define CASES(X)                                                                                   \
  X(R, "add.s32 %0, %1, %2;", a + b)                                                               \
  X(R, "add.sat.s32 %0, %1, %2;", clamp(1.0 * int(a) + int(b), INT_MIN, INT_MAX))                  \
  X(L, "sub.s64 %0, %5, -7;", x + 7)                                                               \
  X(R, "mul.lo.s32 %0, %1, %2;", a * b)                                                            \
  X(R, "mul.hi.s32 %0, %1, %2;", i64(int(a)) * int(b) >> 32)                                       \
  X(L, "mul.hi.u64 %0, %5, %6;", u128(x) * y >> 64)                                                \
  X(L, "mul.wide.s32 %0, %1, %2;", i64(int(a)) * int(b))                                           \
  X(L, "mul.wide.u32 %0, %1, 0xD2511F53U;", u64(a) * 0xD2511F53u)                                  \
  X(R, "mad.lo.u32 %0, %1, %2, %3;", a * b + c)                                                    \
  X(R, "mad.hi.s32 %0, %1, %2, %3;", (i64(int(a)) * int(b) >> 32) + c)                             \
  X(L, "mad.wide.s32 %0, %1, %2, %5;", i64(int(a)) * int(b) + x)                                   \
  X(R, "sad.s32 %0, %1, %2, %3;", llabs(i64(int(a)) - int(b)) + c)                                 \
  X(R, "vabsdiff2.u32.u32.u32.add %0, %1, %2, %3;", distances(a, b, 16) + c)                       \
  X(R, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;", distances(a, b, 8) + c)                        \
  X(R, "div.s32 %0, %1, -5;", int(a) / -5)                                                         \
  X(L, "rem.u64 %0, %5, 1000003;", x % 1000003)                                                    \
  X(R, "min.s32 %0, %1, %2;", std::min<int>(a, b))                                                 \
  X(R, "max.u32 %0, %1, %2;", std::max(a, b))                                                      \
  X(R, "abs.s32 %0, %1;", llabs(int(a)))                                                           \
  X(L, "neg.s64 %0, %5;", -x)                                                                      \
  X(R, "and.b32 %0, %1, 0377; or.b32 %0, %0, %2; xor.b32 %0, %0, 0b101; not.b32 %0, %0;",          \
    ~(((a & 255) | b) ^ 5))                                                                        \
  X(R, "shl.b32 %0, %1, %3;", c < 32 ? a << c : 0)                                                 \
  X(R, "shr.s32 %0, %1, %3;", int(a) >> std::min(c, 31u))                                          \
  X(L, "shr.u64 %0, %5, %3;", c < 64 ? x >> c : 0)                                                 \
  X(R, "shf.l.wrap.b32 %0, %1, %2, %3;", (u64(b) << 32 | a) << c % 32 >> 32)                       \
  X(R, "shf.r.clamp.b32 %0, %1, %2, %3;", (u64(b) << 32 | a) >> std::min(c, 32u))                  \
  X(R, "bfe.u32 %0, %1, %3, %4;", extract(a, 32, false, c, d))                                     \
  X(R, "bfe.s32 %0, %1, %3, %4;", extract(a, 32, true, c, d))                                      \
  X(L, "bfe.u64 %0, %5, %3, %4;", extract(x, 64, false, c, d))                                     \
  X(L, "bfe.s64 %0, %5, %3, %4;", extract(x, 64, true, c, d))                                      \
  X(R, "bfi.b32 %0, %1, %2, %3, %4;", insert(a, b, 32, c, d))                                      \
  X(L, "bfi.b64 %0, %5, %6, %3, %4;", insert(x, y, 64, c, d))                                      \
  X(L, "brev.b64 %0, %5;", reverse(x, 64))                                                         \
  X(R, "popc.b64 %0, %5;", __builtin_popcountll(x))                                                \
  X(R, "clz.b32 %0, %1;", 31 - highest(a))                                                         \
  X(R, "bfind.u32 %0, %1;", highest(a))                                                            \
  X(R, "bfind.s64 %0, %5;", highest(i64(x) < 0 ? ~x : x))                                          \
  X(R, "bfind.shiftamt.u64 %0, %5;", x ? 63 - highest(x) : -1)                                     \
  X(R, "bfind.shiftamt.s32 %0, %1;", a + 1 > 1 ? 31 - highest(int(a) < 0 ? ~a : a) : -1)           \
  X(R, "prmt.b32 %0, %1, %3, %2;", permute(a, c, b))                                               \
  X(R, "lop3.b32 %0, %1, %2, %3, 0x1a;", ((a & b) | c) ^ a)                                        \
  X(L, "mov.b64 %0, {%1, %2};", u64(b) << 32 | a)                                                  \
  X(R, "mov.b64 {_, %0}, %5;", x >> 32)                                                            \
  X(R, "{ .reg .b8 b<4>; mov.b32 {b0,b1,b2,b3}, %1; mov.b32 %0, {b3,b2,b1,b0}; }",                 \
    __builtin_bswap32(a))                                                                          \
  X(R, "{ .reg .b16 %%lo, hi; mov.b32 {%%lo, hi}, %1; mul.lo.u16 hi, hi, %%lo;"                    \
       "shr.s16 %%lo, %%lo, %3; mul.wide.s16 %0, hi, %%lo; }",                                     \
    short(a * (a >> 16)) * (short(a) >> std::min(c, 15u)))                                         \
  X(L, "cvt.s64.s32 %0, %1;", int(a))                                                              \
  X(R, "cvt.s32.s8 %0, %1;", (signed char)a)                                                       \
  X(R, "cvt.sat.u8.s32 %0, %1;", clamp(int(a), 0, 255))                                            \
  X(R, "cvt.rni.sat.s8.f32 %0, %7;", clamp(rintf(f), -128, 127))                                   \
  X(R, "cvt.rmi.u32.f32 %0, %7;", clamp(floorf(f), 0, UINT_MAX))                                   \
  X(F, "cvt.rn.f32.u64 %0, %5;", float(x))                                                         \
  X(F, "cvt.rpi.f32.f32 %0, %8;", ceilf(g))                                                        \
  X(F, "cvt.sat.f32.f32 %0, %7;", f > 0 ? fminf(f, 1) : 0)                                         \
  X(F, "{ .reg .f16 h; cvt.rn.f32.u32 %0, %4; cvt.rn.f16.f32 h, %0; cvt.f32.f16 %0, h; }", d)      \
  X(R, "{ .reg .pred p; setp.lt.s32 p, %1, %2; selp.b32 %0, %3, 9, p; }", int(a) < int(b) ? c : 9) \
  X(R, "{ .reg .pred p, q; setp.hi.u32 p, %1, %2; setp.ne.and.f32 p|q, %7, %8, !p;\n"              \
       "mov.u32 %0, 0; /* both */ @p add.u32 %0, %0, 1; // either\n @!q add.u32 %0, %0, 2; }",     \
    (a <= b && (f < g || f > g)) + 2 * !(a <= b && !(f < g || f > g)))                             \
  X(R, "set.geu.u32.f32 %0, %7, %8;", f < g ? 0 : ~0u)                                             \
  X(R, "slct.u32.s32 %0, %3, %4, %1;", int(a) >= 0 ? c : d)                                        \
  X(F, "fma.rn.f32 %0, %8, %8, 0fBF800000;", fmaf(g, g, -1))                                       \
  X(F, "mul.rn.f32 %0, %8, %8; sub.rn.f32 %0, %0, 1.5;", float(double(g) * g) - 1.5f)              \
  X(F, "add.rp.f32 %0, %8, 0f00800000;", g ? nextafterf(g, INFINITY) : 0x1p-126f)                  \
  X(F, "mul.ftz.f32 %0, 0f00400000, 0f4B000000;", 0)                                               \
  X(F, "max.f32 %0, %7, %8; neg.f32 %0, %0;", -fmaxf(f, g))                                        \
  X(F, "cvt.rn.f32.u32 %0, %4; min.f32 %0, %0, 9.0; ex2.approx.ftz.f32 %0, %0;"                    \
       "cvt.rni.f32.f32 %0, %0;", 1 << std::min(d, 9u))                                            \
  X(L, "{ .reg .u64 t; add.cc.u64 t, %5, %6; addc.cc.u64 t, %6, t; addc.u64 %0, t, 0; }",          \
    u64(u128(u64(x + y)) + y + (x + y < x)) + u64((u128(u64(x + y)) + y + (x + y < x)) >> 64))     \
  X(L, "{ .reg .u32 l, h; sub.cc.u32 l, %1, %2; subc.u32 h, %3, %4; mov.b64 %0, {l, h}; }",        \
    (u64(c) << 32 | a) - (u64(d) << 32 | b))                                                       \
  X(L, "{ .reg .u32 l, h; mad.lo.cc.u32 l, %1, %2, %1; madc.hi.u32 h, %1, %2, %3;"                 \
       "mov.b64 %0, {l, h}; }", u64(a) * b + (u64(c) << 32 | a))                                   \
  X(R, "add.cc.u32 %0, %1, %2; subc.u32 %0, 0, 0;", a + b < a ? 0 : -1)
// clang-format on

using R = u32;
using L = u64;
using F = float;
#define OUTPUT_R "=r"
#define OUTPUT_L "=l"
#define OUTPUT_F "=f"

__host__ __device__ u64 record(u64 value) { return value; }
__host__ __device__ u64 record(u32 value) { return value; }
__host__ __device__ u64 record(float value) {
  u32 bits;
  memcpy(&bits, &value, 4);
  return value == 0 ? 0 : bits;
}

#define COUNT(...) +1
constexpr int Cases = 0 CASES(COUNT), Threads = 1024;

__global__ void evaluate(const Operands *all, u64 (*results)[Cases]) {
  auto [a, b, c, d, x, y, f, g] = all[blockIdx.x];
  u64 *next = results[blockIdx.x];
#define EVALUATE(Type, text, expected)                                                                  \
  {                                                                                                \
    Type result;                                                                                   \
    asm(text                                                                                       \
        : OUTPUT_##Type(result)                                                                    \
        : "r"(a), "r"(b), "r"(c), "r"(d), "l"(x), "l"(y), "f"(f), "f"(g));                         \
    *next++ = record(result);                                                                      \
  }
  CASES(EVALUATE)
}

int main() {
  Operands *all;
  u64(*results)[Cases];
  cudaMallocManaged(&all, Threads * sizeof *all);
  cudaMallocManaged(&results, Threads * sizeof *results);
  u64 state = 1;
  auto random = [&] { return state = state * 6364136223846793005u + 1442695040888963407u; };
  auto number = [&](int bits) -> u64 {
    u64 top = 1ull << (bits - 1), edges[] = {0, 1, ~0ull, top, top - 1}, pick = random() >> 60;
    return pick < 5 ? edges[pick] : random() >> (64 - bits) >> (pick == 5 ? bits - 9 : 0);
  };
  // PTX defines a bit-field's start and length up to 255.
  auto count = [&] { return u32(random() >> 32) % (random() >> 62 ? 70 : 256); };
  auto real = [&] { return int(number(32)) / float(1 << count() % 31); };
  for (int i = 0; i < Threads; ++i)
    all[i] = {u32(number(32)), u32(number(32)), count(), count(), number(64), number(64),
              i % 16 ? real() : NAN, real()};
  evaluate<<<Threads, 1>>>(all, results);
  int failures = cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < Threads; ++i) {
    auto [a, b, c, d, x, y, f, g] = all[i];
    u64 *next = results[i];
#define COMPARE(Type, text, expected)                                                                \
  if (u64 found = *next++, wanted = record(Type(expected)); found != wanted && failures++ < 20)    \
    printf("%s\n  gave %llx, not %llx, for %x %x %u %u %llx %llx %a %a\n", text, found, wanted, a, \
           b, c, d, x, y, f, g);
    CASES(COMPARE)
  }
  return failures != 0;
}
