// What keeps its form in the output must keep its meaning, in OpenCL C's rules for the same text.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/compare.h"

#include <cstdlib>

#define SQUARE(x) ((x) * (x))
#define SHIFTED(x, by) ((x) << (by))
#define SUM(a, b) ((a) + (b))
#define BARE(a, b) a * b
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define DISTANCE(a, b) (abs((a) - (b)) - 5)
#define PLUS_LOCAL(x) ((x) + local)
#define SWAP(type, a, b) do { type held = a; a = b; b = held; } while (0)
#define BUMP(x) do { int step = 2; x += step; } while (0)
#define LEAVE_IF(c) if (c) return

struct Pair {
  int a, b;
  BOTH Pair operator+(Pair other) const { return {a + other.b, b + other.a}; }
};

BOTH void throughReference(int &local) { see(PLUS_LOCAL(1)); }

CASE(macros) {
  see(SQUARE(n + 1)), see(SQUARE(n * 0.5f) * 8), see(SQUARE(1LL << (n * 7)));
  see(SHIFTED(1, n)), see(SHIFTED(1ull, n * 15)), see(SHIFTED((char)n, 9));
  see(SUM(n, 2)), see(SUM((Pair{n, 1}), (Pair{20, 300})).a);
  see(BARE(n + 1, n + 2)), see(BARE(n, n));
  int i = n, local = 7;
  see(LARGER(i++, 1)), see(i), see(LARGER(-n, 1u));
  see(DISTANCE(n, 4) < 0);
  see(PLUS_LOCAL(n));
  throughReference(local);
  SWAP(int, i, local);
  long long wide = 1LL << 40, narrow = n;
  SWAP(long long, wide, narrow);
  BUMP(i);
  see(i), see(local), see(wide), see(narrow);
  LEAVE_IF(n == 3);
  see(-1);
}

template <unsigned Size> BOTH void constantsFor(int n) {
  static const unsigned Half = Size / 2;
  static const long long Wide = 1LL << Size;
  static constexpr char Small = Size;
  const unsigned Count = Half + 1;
  int cells[Count] = {n};
  see(-n < Half), see((n - Half * 4) / 2), see(Wide * n), see(sizeof Small), see(sizeof cells);
  {
    static const int Half = -1;
    see(Half / n + cells[0]);
  }
}

CASE(constants) { constantsFor<4>(n), constantsFor<40>(n); }

struct Colour {
  int tag;
  union {
    struct {
      int r, g;
    };
    struct {
      int first, second;
    };
    int all[2];
  };
};

CASE(members) {
  Colour colour = {1, {{n, n + 1}}}, *same = &colour;
  same->second += 10;
  see(colour.g), see(same->first), see(colour.all[1]), see(sizeof colour);
}

template <class F> BOTH int applyTwice(F f, int x) { return f(f(x)); }

CASE(lambdas) {
  auto next = [](int x) { return x + 1; };
  auto copy = next;
  int (*pointer)(int) = copy;
  see(applyTwice((see(9), next), n)), see(pointer(n)), see(sizeof next);
}

int main() { return compareCases(); }
