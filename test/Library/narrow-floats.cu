// __half and __nv_bfloat16 give the correctly rounded results, on the host and on the device.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"
#include "Inputs/narrow-reference.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <functional>

constexpr int Threads = 2048;

struct Operands {
  unsigned short Bits[3];
  float Float;
  double Double;
  long long Integer;
};

// Special values in every combination, then random ones. Wide operands are at or next to ties.
std::vector<Operands> makeOperands(const Reference &Format) {
  unsigned Infinity = Format.round(INFINITY), One = Format.round(1);
  const unsigned Special[] = {
      0, 0x8000, 1, One, One + 0x8001, Infinity - 1, Infinity, Infinity + 0x8000, 0x7fff};
  std::vector<Operands> Inputs(Threads);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    Operands &In = Inputs[Thread];
    for (int Index = 0, Digits = Thread; Index < 3; ++Index, Digits /= 9)
      In.Bits[Index] = Thread < 729 ? Special[Digits % 9]
                       : Thread % 2 ? Random()
                                    : One + Random() % 4096 - 1024;
    double Tie =
        (Format.value(In.Bits[0]) + Format.value((In.Bits[0] + Thread / 9 % 2) & 0xffff)) / 2;
    int Nudge = Random() % 3 - 1;
    In.Float = Tie * (Thread % 7 ? 1 + Nudge * 0x1p-22 : 3.3);
    In.Double = Tie * (1 + Nudge * 0x1p-50);
    In.Integer =
        (Random() % (Thread % 2 ? 4096 : 512) << Random() % 56) * (Thread % 3 ? 1 : -1) + Nudge;
  }
  return Inputs;
}

long double difference(long double Lhs, long double Rhs) { return stickySum(Lhs, -Rhs); }
long double inUnit(long double Value) { return Value > 1 ? 1 : Value > 0 ? Value : 0; }
long double greatest(long double Lhs, long double Rhs) {
  return Lhs > Rhs || Rhs != Rhs || (Lhs == Rhs && std::signbit(Rhs)) ? Lhs : Rhs;
}
long double least(long double Lhs, long double Rhs) { return -greatest(-Lhs, -Rhs); }

namespace f16 {
using Scalar = half;
using Pair = half2;
const Reference Format(5, 10, 0x7c00);
#define NAME(Before, After) Before##half##After
#define BROADCAST __half2half2
#include "Inputs/narrow-rows.h"
} // namespace f16

namespace bf16 {
using Scalar = nv_bfloat16;
using Pair = nv_bfloat162;
const Reference Format(8, 7, 0x7f80);
#define NAME(Before, After) Before##bfloat16##After
#define BROADCAST __bfloat162bfloat162
#include "Inputs/narrow-rows.h"
} // namespace bf16

int main() {
  f16::test();
  bf16::test();
  return finish();
}
