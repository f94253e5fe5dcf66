// __int128, against the host's.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: %translation | FileCheck %s

#include "Inputs/compare.h"

typedef __int128 Signed;
typedef unsigned __int128 Unsigned;

// CHECK-LABEL: static ulong productModulo(ulong a, ulong b, ulong modulus) {
// CHECK-NEXT: return uint128_rem(int128_mul(int128_from_ulong(a), int128_from_ulong(b)), int128_from_ulong(modulus)).low;
BOTH unsigned long productModulo(unsigned long a, unsigned long b, unsigned long modulus) {
  return (Unsigned)a * b % modulus;
}

BOTH void seeWide(Unsigned value) { see(value), see(value >> 64); }

template <class Real> BOTH void seeBits(Real value) {
  long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  see(bits);
}

/// Of any length and sign.
BOTH Unsigned draw(unsigned long &state) {
  auto next = [&] { return state = state * 6364136223846793005ul + 1442695040888963407ul; };
  Unsigned value = next();
  value = value << 64 | next();
  value >>= next() >> 57;
  return next() >> 63 ? value : -value;
}

template <class Wide> BOTH void seeOperators(unsigned long state) {
  for (int round = 0; round < 30; ++round) {
    Wide a = draw(state), b = draw(state) | 2;
    int count = round * 127 / 29;
    seeWide(a + b), seeWide(a - b), seeWide(a * b), seeWide(a / b), seeWide(a % b);
    seeWide((a & b) + 3 * (a | b) + 5 * (a ^ ~b));
    seeWide((Unsigned)a << count), seeWide(a >> count), seeWide(a >> 64), seeWide(b >> (a & 127));
    see((a < b) + 2 * (a <= a) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b) + 64 * !a);
    seeBits((float)a), seeBits((double)a);
    seeWide((Wide)(float)(a / 4)), seeWide((Wide)(double)(a / 4));
  }
}

CASE(unsignedOperators) { seeOperators<Unsigned>(n); }
CASE(signedOperators) { seeOperators<Signed>(n); }

CASE(mixedWidths) {
  see(productModulo(-n, -5, -59));
  seeWide(-n), seeWide((unsigned)-n), seeWide(n > 2), seeWide((signed char)-n);
  Signed wide = n;
  int row[5] = {1, 2, 3, 4, 5}, *cursor = row, narrow = -7;
  cursor += wide;
  see(row[wide] + *cursor + *(wide + row) + *(cursor - wide) + (1 << wide));
  narrow /= wide;
  see(narrow);
  wide *= 2.5;
  seeWide(wide);
  see(wide && n), see(wide << 100 ? 1 : 2);
  // A tie that only the lowest bit breaks.
  seeBits((double)(((Unsigned)1 << 120) + ((Unsigned)1 << 67) + (n - 2)));
}

CASE(updates) {
  Unsigned row[2] = {~0ul, 0};
  int i = 0;
  seeWide(row[i++]++), seeWide(row[0]), seeWide(--row[i]), seeWide(row[1]--);
  (row[--i] <<= n) += 9;
  seeWide(row[0]), see(i);
}

#define PRIME (((Unsigned)1 << 89) - 1)
#define FOLDED ((unsigned long)(PRIME % 1000003))
constexpr Signed lowest = (Signed)((Unsigned)1 << 127);
enum Large : Unsigned { Top = PRIME };
struct Tagged {
  char tag;
  Signed value;
};
template <Unsigned Value> BOTH Unsigned argument() { return Value; }

CASE(constants) {
  static const Unsigned table[] = {1, PRIME, 3 * PRIME, Unsigned(-1)};
  const Unsigned local = PRIME + 2;
  Tagged tagged = {}, filled[2] = {{1, lowest}};
  seeWide(table[n - 1]), seeWide(local), seeWide(lowest / n), seeWide(Top), see(FOLDED);
  seeWide(tagged.value), seeWide(filled[n - 3].value), seeWide(argument<PRIME>());
  seeWide(Signed()), see(sizeof(Tagged) + alignof(Signed));
}

int main() { return compareCases(); }
