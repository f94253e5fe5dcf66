// What C++20 adds.
// RUN: cu2cl-nvcc -std=c++20 --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/compare.h"

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <span>
#include <tuple>
#include <utility>

struct Options {
  int width = 1, height = width + 1;
  float scale;
};
struct Stateless {};
struct Compact {
  [[no_unique_address]] Stateless policy;
  int value : 5 = 9;
};

CASE(initialisers) {
  Options named{.width = n, .scale = 2}, parenthesised(n, 7);
  see(named.height * named.scale + parenthesised.height * 100 + parenthesised.scale);
  int row[3](n, 2);
  see(row[0] + row[2]);
  Compact compact;
  compact.policy = {};
  see(compact.value + sizeof compact);
  for (int i = n; int x : row)
    see(x + i++);
}

struct Version {
  int major, parts[2];
  auto operator<=>(const Version &) const = default;
};
struct Metres {
  int value;
  BOTH bool operator==(int other) const { return value == other; }
};

CASE(rewrittenEquality) { see((3 == Metres{n}) + 2 * (Metres{n} != 4)); }

CASE(threeWayComparison) {
  Version a{1, {n, 2}}, b{1, {3, 4}};
  see((a < b) + 2 * (a == b) + 4 * (b >= a));
  see(((n <=> 2) > 0) + 2 * ((1.5f <=> float(n)) < 0));
  see((0.f / (n - 3) <=> 1.f) == std::partial_ordering::unordered);
}

consteval int cube(int x) { return x * x * x; }
BOTH constexpr int where() { return std::is_constant_evaluated() ? 1 : 2; }
BOTH int classify(std::integral auto) { return 1; }
BOTH int classify(std::floating_point auto) { return 2; }
template <Options O> BOTH int area() { return O.width * O.height; }
enum class Side { Left, Right };

CASE(compileTime) {
  constexpr int early = where();
  const int alsoEarly = where();
  int late = where();
  see(cube(2) * 1000 + early * 100 + alsoEarly * 10 + late);
  see(classify(n) * 10 + classify(1.0) + area<Options{4}>());
  using enum Side;
  see(int(n > 2 ? Right : Left) + u8'a');
  auto sized = []<class T>(T x) { return sizeof(T) + x; };
  see(decltype(sized)()(short(n)));
}

CASE(library) {
  std::array row = {n, 1, 4, 2};
  std::swap(row[0], row[1]);
  std::reverse(row.begin(), row.end());
  for (int x : std::span(row).subspan(1))
    see(x);
  int a = 1, b = 2;
  std::tie(a, b) = std::pair(b, std::exchange(n, 9));
  see(a * 100 + b * 10 + n);
  see(std::bit_cast<unsigned>(1.f * n) + std::popcount(255u * n) + std::rotl(1u << 31, n));
}

int main() { return compareCases(); }
