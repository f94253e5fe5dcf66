// Lvalues, order of evaluation, references, and text that means something else in OpenCL C.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/compare.h"

#include <climits>
#include <cstdint>

CASE(lvalues) {
  int a = 1, b = 2, row[3] = {}, other[3] = {7, 8, 9};
  (n > 2 ? a : b) += 10;
  (see(0), b) = n;
  (a = 5) *= 3;
  ++++a;
  (--b)++;
  int &chosen = n > 5 ? a : n > 2 ? row[1] : b;
  chosen = 4;
  (n ? other : row)[2]--;
  int *address = &(a += b);
  *address += 1[row];
  (a ^= b) ^= 1;
  see(a), see(b), see(other[2]);
  see(n - 3 ?: see(6));
  address = (see(7), nullptr);
  see(!address);
}

struct Cell {
  int value;
  BOTH Cell &operator=(int other) { return value = other, *this; }
  BOTH Cell &operator<<(int other) { return value = value * 10 + other, *this; }
};
BOTH void operator+=(Cell &cell, int other) { cell.value += other; }
BOTH int bump(int &x) { return ++x; }

CASE(orderOfAssignments) {
  int i = 0, row[8] = {};
  row[i] = bump(i);
  row[i++] += bump(i);
  row[1] += bump(row[1]);
  i = i++ + 1;
  int *p = row;
  *p++ = *p + n;
  for (int x : row)
    see(x);
  see(i << bump(i));
}

CASE(orderOfOverloadedOperators) {
  Cell cells[6] = {};
  int i = 0;
  cells[i] = bump(i);
  cells[i] += bump(i);
  cells[bump(i)] += bump(i);
  cells[0] << bump(i) << i << n;
  for (Cell cell : cells)
    see(cell.value);
}

BOTH int sumAfterStore(const int &a, int &b) { return b = 10, a + b; }
BOTH bool same(const int &a, const int &b) { return &a == &b; }
BOTH int first(const int &a, int) { return a; }
BOTH const int &larger(const int &a, const int &b) { return a < b ? b : a; }
BOTH int guarded(const int &a, bool valid) { return valid ? a : 0; }
BOTH int (&middle(int (&grid)[3][2]))[2] { return grid[1]; }
BOTH void advance(int *&p) { ++p; }

CASE(references) {
  int x = n, y = 1, grid[3][2] = {{1, 2}, {3, 4}};
  see(sumAfterStore(x, x));
  see(same(x, x) + 2 * same(x, +x) + 4 * same(larger(x, y), x));
  see(first(y, bump(y)));
  const int &live = larger(x, y);
  x = 77;
  see(live);
  see(larger(larger(n, 2), n + 1) + guarded(grid[2][1], n > 5));
  int *p = middle(grid), *&alias = p;
  advance(alias);
  see(*p);
  const long &converted = x;
  const unsigned &sameBits = x;
  x = 0;
  see(converted + sameBits);
  const_cast<int &>(live) = 5;
  reinterpret_cast<unsigned char &>(x) += 255;
  see(x);
}

CASE(loopsOverArrays) {
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, i = 10, (*row)[3] = grid;
  for (auto &line : grid)
    for (int &x : line)
      x += i++;
  for (int x : *row)
    row = grid + 1, see(x + n);
  for (char c : "ab")
    see(c);
}

BOTH float2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
BOTH bool operator==(int4 a, int4 b) { return a.x == b.x; }
BOTH uchar4 operator-(uchar4 a) { return make_uchar4(a.w, a.z, a.y, a.x); }
struct Colour : float4 {
  BOTH Colour(float grey) : float4{grey, grey, grey, 1} {}
  BOTH float &operator[](int i) { return (&x)[i]; }
};
constexpr float w = 0.5f;

CASE(vectors) {
  float2 z = {float(n)}, unit = make_float2((see(1), 0), 1);
  z = z * unit;
  z = {z.y, z.x};
  see(z.x * 10 + z.y);
  int4 v = {n, 2}, zero = {};
  int &part = v.z;
  part = bump(v.y) + (&v.x)[1];
  (n ? v.w : zero.x)++;
  see((v == make_int4(3, 0, 0, 0)) + v.z * 10 + v.w * 100 + (n > 5 ? v : zero).y);
  uchar4 bytes = -make_uchar4(n, 200, 100, 255);
  see(bytes.x + bytes.z + ++bytes.y);
  Colour colour(n);
  colour[2] = 8;
  float4 plain = colour;
  see(plain.z * plain.w * w);
  auto [x, y] = unit;
  int int4::*member = n > 2 ? &int4::z : &int4::x;
  see(x + y + v.*member);
  dim3 shape(n);
  double3 triple = {1, 2};
  longlong4 longs = {1ll << 40};
  char1 one = {-1};
  see(shape.x + shape.z + triple.y + triple.z + longs.x + one.x + sizeof longs + alignof(short4));
}

enum Wide : unsigned long long { Huge = 1ull << 40, Next };
enum Unsigned : unsigned { One = 1 };
enum class Tiny : signed char { Minus = -1, Top = 127 };
enum class Switch : bool { Off, On };
constexpr unsigned char Byte = 200;
constexpr long long Lowest = LLONG_MIN;
const short Negative = -5;

CASE(numbers) {
  see(Next + (One - 2 > 0) + int(Tiny(n + 253)) + int(Switch(n > 2)) + sizeof(Tiny::Top));
  see(-Negative - -Negative + - -n + (Byte << 1) + ~Byte);
  see(Lowest / n), see(INT_MIN / n), see(-2147483648 / n), see(-0x80000000 / n), see(-1u / n);
  see(0b101 + 017 + 1'000 + '\377' + '\n' + '\'' + L'x' + u'\xffff' + U'\x10000' + sizeof 'a');
  see(n / 2 * 2.0 + 1.f / 3 * 3e8 + 0x1.8p1 + .5e1f);
  see((0.1f * n == 0.1 * n) + 2 * (float(16777217 * (n - 2)) == 16777217.0));
  see((-n < 1u) + 2 * (-n < 1ll * 1u) + 4 * (-n < sizeof(int)) + 8 * (short(-n) < Byte));
  see(n > 2 ? -1 : 1u), see(n > 2 ? char(-1) : Byte), see((n > 2 ? 1 : 2.5) / 2 * 10);
  uint8_t narrow = 250;
  narrow += n * 3, narrow /= -1;
  int16_t half = 1;
  half <<= 12 + n, half >>= n;
  int whole = 7;
  whole *= 1.5, whole /= 2u, whole -= 0.5f;
  see(narrow), see(half), see(whole);
  see(-7 / n * 10 + -7 % n + (-n >> 1) + (1ll << n * 12) + (uint64_t(-n) >> 60));
}

CASE(truth) {
  bool flag = n & 2, fraction = 0.25f * n, wide = 1ll << 32 + n, pointer = &n;
  see(flag + fraction + wide + pointer);
  flag += 2, fraction *= 0.5f, wide &= 2, pointer ^= 3;
  see(flag + 2 * fraction + 4 * wide + 8 * pointer);
  float tiny = 0.1f * n, none = -0.0f * n;
  see(!tiny + 2 * !none + 4 * (tiny && n) + 8 * (none || !n) + (tiny ? 16 : 0) + 32 * !!n);
  see(-(n > 2) + ~(n > 2) + sizeof(n > 2) + int(bool(n)) + (bool(n) == bool(n + 1)));
  see(!!n << 4 | !!tiny);
  for (double left = n; left; left -= 1.5)
    see(1);
  switch (n > 2) {
  case true:
    see(5);
  }
}

BOTH constexpr int operator""_k(unsigned long long value) { return int(value) * 1024; }
BOTH int length(const char *text) { return *text ? 1 + length(text + 1) : 0; }

CASE(text) {
  char padded[6] = "ab", rows[2][4] = {"xyz", "q"};
  const char *words[] = {"one", "a\0b", "tri??=" R"(\n)", "\x41" "1\377"};
  padded[n] = rows[1][n];
  for (const char *word : words)
    see(length(word) * 1000 + word[2]);
  see(length(padded) + "0123456789"[n] + length(__func__) + 2_k);
}

CASE(caseRanges) {
  switch (n) {
  case 1 ... 4:
    see(1);
    break;
  default:
    see(2);
  }
}

namespace settings {
constexpr int count = 4;
constexpr float value = 1.5f;
} // namespace settings

CASE(scopes) {
  int count = settings::count + n, value = int(settings::value * 2);
  {
    int outer = count, count = outer + 1;
    struct Local {
      int value;
    } Local = {count};
    see(Local.value + value);
  }
  for (int i = 0; i < 2; i = larger(i + 1, 0)) {
    long value = i;
    for (int i = 5; i < 6; ++i)
      see(i + value);
  }
  int bump = ::bump(count), temp = larger(bump + 1, 2), a$b = 1, größe = 2;
  see(bump + temp + a$b + größe);
  if (n > 5)
    if (n > 6)
      see(1);
    else
      see(2);
  if (n > 2) {
    if (n > 6)
      see(3);
  } else
    see(4);
}

int main() { return compareCases(); }
