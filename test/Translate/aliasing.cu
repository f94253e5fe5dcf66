// What the translation must not disturb: references that alias, effects in conditions, and names.
// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/noisy.h"

#include <algorithm>

BOTH int bump(int &x) { return ++x; }

struct Point {
  int x, y;
  BOTH Point operator+(const Point &other) const { return {x + other.x, y + other.y}; }
  BOTH Point &operator-=(const Point &other) { return x -= other.y, y -= other.x, *this; }
  BOTH Point swapped() const { return {y, x}; }
  BOTH int plus(int k) const { return x + k; }
};
BOTH Point operator*(const Point &p, int k) { return {p.x * k, p.y * k}; }
BOTH int nudge(Point &p) { return p.x += 10, 1; }
BOTH int afterStore(const Point &p, Point *other) { return other->x = 50, p.x; }
BOTH int afterIndirectStore(const int &a, int *const *other) { return **other = 9, a; }
struct AddsFive {
  int *target;
  BOTH ~AddsFive() { *target += 5; }
};
BOTH int afterDestructor(const int &a, int *other) {
  { AddsFive guard{other}; }
  return a;
}

CASE(referencesThatCannotBeValues) {
  Point p{n, 1};
  see(p.plus(nudge(p)));
  see(afterStore(p, &p));
  int a = 1, *pointer = &a;
  see(afterIndirectStore(a, &pointer));
  see(afterDestructor(a, &a));
  p -= p;
  see(p.x), see(p.y);
  see((p * nudge(p)).x);
  see(std::max(a, bump(a) - 1));
  see(std::min(a, (bump(a), 100)));
}

union Words {
  unsigned narrow[2];
  unsigned long long wide;
  float real;
};
BOTH __noinline__ unsigned long long afterOtherType(unsigned long long &wide, unsigned *narrow) {
  wide = 1;
  narrow[1] = 2;
  return wide;
}

CASE(pointersIntoUnions) {
  Words words;
  see(afterOtherType(words.wide, words.narrow));
  unsigned *bits = &words.narrow[n - 3];
  float *real = &words.real;
  *bits = 1, *real = 2;
  see(*bits);
}

struct Triple {
  int at[3];
  BOTH Triple(int n) : at{n, n + 1, n + 2} {}
  BOTH Triple(const Triple *other) { at[0] = 1, at[1] = other->at[0], at[2] = other->at[1]; }
};
BOTH Triple rotated(const Triple &from) {
  Triple to(0);
  for (int i = 0; i < 3; ++i)
    to.at[i] = from.at[(i + 1) % 3];
  return to;
}

CASE(resultsThatOverlapTheirSources) {
  Triple triple(n);
  triple = rotated(triple);
  triple = Triple(&triple);
  for (int x : triple.at)
    see(x);
  Point p{n, 1};
  p = p.swapped();
  see(p.x), see(p.y);
  see(Triple(n).at[n - 1] + (n > 2 ? Triple(1) : Triple(5)).at[1]);
}

CASE(orderInsideBraces) {
  int row[3] = {bump(n), bump(n), n};
  Point points[2] = {{n, bump(n)}, {n, points[0].x}};
  int4 v = {n, bump(n), n, bump(n)};
  see(row[0]), see(row[1]), see(row[2]);
  see(points[0].x), see(points[1].x), see(points[1].y);
  see(v.x), see(v.y), see(v.z), see(v.w);
}

CASE(statementsInsideConditions) {
  int i = 0, row[4] = {};
  bool either = n > 5 && (row[i] = bump(i));
  either |= n > 2 || (row[i] = bump(i));
  int k = n > 5 ? (row[i] = bump(i)) : ++++i;
  while (++++i < 9 && (row[i % 4] += bump(k)))
    if (i != 6)
      see(i);
  for (int j = 0; (j += 1) *= 1, j < 4; (++j)++) {
    if (j == 1)
      continue;
    see(j);
  }
  do {
    if (i++ % 2)
      continue;
    see(i);
  } while (++++k < 14);
  see(either + i * 10 + k * 1000);
  for (int x : row)
    see(x);
}

CASE(switches) {
  for (int i = 0; i < 4; ++i) {
    switch (i) {
      int skipped;
    case 0:
      skipped = n;
      see(skipped);
      continue;
    case 1: {
      Noisy guard(1);
      if (n)
        break;
    }
    default:
      see(Noisy(i).id ? Noisy(9).id : 0);
    }
    see(i);
  }
  switch (1ll << 40 | n) {
  case 3:
    see(1);
  case (1ll << 40) + 3:
    see(2);
  }
}

CASE(namesThatTheOutputUses) {
  int value = 1, result = 2, self = 3, temp = 4, i = 5, status = 6, heap = 7, deviceTrace = 8;
  int row[3] = {1, 2, 3};
  row[value] = bump(value);
  for (int x : row)
    see(x + i);
  int *cell = new int(heap);
  see(Noisy(temp).id + result + self + status + deviceTrace + *cell);
  delete cell;
  int Point_add = 1, uint = 2, convert_int_sat = 3, M_PI_F = 4, cu2cl_shl_uint = 5;
  see((Point{1, 2} + Point{Point_add, uint}).y + int(n * 1.5f) + (1u << n));
  see(convert_int_sat + M_PI_F + cu2cl_shl_uint);
}

#define LIMIT 3
CASE(macrosThatChange) {
  see(LIMIT);
#undef LIMIT
#define LIMIT 5
  see(LIMIT);
#undef LIMIT
  int LIMIT = 8;
#define MINUS -1
#define SUM 1 + 2
#define LETTER 'a'
#define TRUTH true
  see(LIMIT + -MINUS + n * SUM);
  see(sizeof(LETTER) + sizeof(TRUTH) * 10);
}

int main() { return compareCases(); }
