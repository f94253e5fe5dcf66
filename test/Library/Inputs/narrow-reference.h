// Narrow formats by their definition: a table of values, and rounding as a search of it.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

enum Mode { _rn, _rz, _rd, _ru };

struct Reference {
  // The magnitudes in the order of their encodings. The last stands for the first that overflows.
  std::vector<long double> Table;
  unsigned Sign;

  Reference(int ExponentBits, int FractionBits, unsigned Overflow)
      : Sign(1u << (ExponentBits + FractionBits)) {
    for (unsigned Bits = 0; Bits <= Overflow; ++Bits) {
      int Field = Bits >> FractionBits, Fraction = Bits % (1 << FractionBits);
      Table.push_back(
          std::ldexp((long double)(Fraction + (Field ? 1 << FractionBits : 0)),
                     std::max(Field, 1) + 1 - (1 << (ExponentBits - 1)) - FractionBits));
    }
  }

  long double value(unsigned Bits) const {
    unsigned Index = Bits % Sign, Last = Table.size() - 1;
    long double Magnitude = Index < Last ? Table[Index] : Index == Last ? INFINITY : NAN;
    return Bits & Sign ? -Magnitude : Magnitude;
  }

  unsigned round(long double Exact, Mode How = _rn) const {
    if (Exact != Exact)
      return Sign - 1;
    bool IsNegative = std::signbit(Exact);
    long double Size = std::fabs(Exact);
    unsigned Last = Table.size() - 1;
    unsigned Low = std::upper_bound(Table.begin(), Table.end() - 1, Size) - Table.begin() - 1;
    long double Middle = (Table[Low] + Table[Low + 1]) / 2;
    bool Up = How == _rn ? Size > Middle || (Size == Middle && Low % 2)
                         : How == (IsNegative ? _rd : _ru) && Size > Table[Low];
    return (IsNegative ? Sign : 0) | (std::isinf(Size) ? Last : Low + Up);
  }
};

// A sum that rounds as the exact one does: a term too small to keep is enlarged, not lost.
inline long double stickySum(long double Lhs, long double Rhs) {
  if (std::fabs(Lhs) < std::fabs(Rhs))
    std::swap(Lhs, Rhs);
  long double Least = std::ldexp(std::fabs(Lhs), -36);
  return std::isfinite(Lhs) && Rhs != 0 && std::fabs(Rhs) < Least ? Lhs + std::copysign(Least, Rhs)
                                                                  : Lhs + Rhs;
}

template <class Integer> long long toInteger(long double Exact, Mode How) {
  if (Exact != Exact)
    return sizeof(Integer) == 8 ? 1ull << 63 : 0;
  Exact = How == _rn   ? std::rint(Exact)
          : How == _rz ? std::trunc(Exact)
          : How == _rd ? std::floor(Exact)
                       : std::ceil(Exact);
  return (Integer)std::clamp(Exact, (long double)std::numeric_limits<Integer>::min(),
                             (long double)std::numeric_limits<Integer>::max());
}
