// Templates, lambdas, indirect calls, and the standard library.
// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/compare.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

template <class... T> BOTH long digits(T... values) {
  long result = sizeof...(T);
  ((result = result * 10 + values), ...);
  return result;
}
template <class... T> BOTH int leftFold(T... values) { return (100 - ... - values); }
template <class... T> BOTH int rightFold(T... values) { return (values - ... - 100); }
template <class... T> BOTH bool allSeen(T... values) { return (see(values) && ...); }
template <class... T> BOTH void incrementAll(T &...values) { (++values, ...); }
template <size_t... I> BOTH int pick(std::index_sequence<I...>, int at) {
  constexpr int squares[] = {int(I * I)...};
  return squares[at];
}
template <class... F> struct Overloaded : F... {
  using F::operator()...;
};
template <class... F> BOTH Overloaded(F...) -> Overloaded<F...>;

CASE(packs) {
  see(digits() + digits(n, char(2), 4l));
  see(leftFold(n, 1) * 1000 + rightFold(n, 1));
  see(allSeen(n, 0, 5) + 2 * allSeen());
  short s = 1;
  incrementAll(n, s, n);
  see(pick(std::make_index_sequence<8>(), n) + s);
  Overloaded visit{[n](int x) { return x + n; }, [s](float) { return int(s); }};
  see(visit(1) * 10 + visit(1.f));
}

template <int N> BOTH int tag() { return N; }
template <auto V> BOTH long same() { return V + sizeof V; }
template <class T> BOTH int kind(T) {
  if constexpr (std::is_pointer_v<T>)
    return 1;
  else if constexpr (std::is_same_v<T, long long>)
    return 2;
  else
    return std::is_same_v<T, char> ? 3 : std::is_signed<T>::value ? 4 : 5;
}
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> BOTH T half(T x) { return x >> 1; }
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> BOTH T half(T x) { return x / 2; }
template <class T, size_t N> BOTH size_t countOf(T (&)[N]) { return N; }
template <class T> struct Wrapper {
  T value;
  template <class U> BOTH Wrapper<U> as() const { return {U(value)}; }
  friend BOTH T operator+(Wrapper a, Wrapper b) { return a.value + b.value; }
};
template <template <class> class W> BOTH int wrapped(int n) { return W<int>{n}.value; }
template <class T> BOTH decltype(auto) identity(T &&value) { return std::forward<T>(value); }

CASE(instancesWithLikeNames) {
  see(tag<1>() * 100 + tag<-1>() * 10 + tag<11>());
  see(same<1>() * 10000 + same<1l>() * 100 + same<true>() + same<char(1)>());
  see(digits(kind(&n), kind(1ll), kind(1l), kind('a'), kind((signed char)1), kind(1u)));
  see(half(-n) * 10 + half(-1.f * n) * 2);
  int few[2], more[5];
  see(countOf(few) * 10 + countOf(more));
  Wrapper<float> real{n + 0.75f};
  see((real.as<int>() + real.as<int>()) * 10 + (real + real) + wrapped<Wrapper>(n));
  identity(n) += 4;
  see(n);
}

struct Counter {
  int total = 0;
  BOTH auto adder() {
    return [this](int x) { return [=] { return total += x; }; };
  }
};
template <class F> BOTH int callTwice(F f) { return f(), f(); }

CASE(lambdas) {
  Counter counter;
  counter.adder()(n)();
  see(counter.total);
  auto next = [n]() mutable { return ++n; };
  see(callTwice(next) * 10 + next());
  int row[2] = {1, 2}, &alias = row[1];
  auto byValue = [=] { return alias + row[0]; };
  auto byReference = [&, &renamed = n]() -> int & { return ++renamed, alias; };
  byReference() = 9;
  see(byValue() * 100 + row[1] * 10 + n);
  const int limit = 4;
  constexpr float table[] = {1, 2, 3, 4, 5};
  see([=](int i = 1) { return limit + table[i]; }());
  auto factorial = [](auto &self, int k) -> int { return k < 2 ? 1 : k * self(self, k - 1); };
  see(factorial(factorial, n));
  see([](auto... x) { return [=] { return (x + ...); }; }(n, 2.5, 'a')());
}

BOTH int twice(int x) { return 2 * x; }
BOTH int negated(const int x) noexcept { return -x; }
BOTH int (*choose(bool first))(int) { return first ? twice : &negated; }
BOTH int apply(int (&f)(int), int x) { return f(x); }
BOTH void clear(int &x) { x = 0; }
BOTH int ackermann(int m, int k) {
  return !m ? k + 1 : ackermann(m - 1, k ? ackermann(m, k - 1) : 1);
}
BOTH int paths(int left, int *visits) {
  int seen[2] = {left, 0}, total = 0;
  while (seen[0] > 0 && paths(--seen[0], seen + 1) >= 0)
    total += seen[1];
  switch (left > 1 ? paths(left - 2, visits) % 2 : 2) {
  case 0:
    ++*visits;
  case 1:
    total += 3;
  }
  return ++*visits, total;
}

CASE(indirectCallsAndRecursion) {
  see(choose(n > 2)(n) * 10 + (**choose(n < 2))(n) + apply(twice, 1));
  int (*none)(int) = n > 5 ? twice : nullptr;
  see(!none + 2 * (choose(true) == twice) + 4 * (choose(false) != twice));
  void *erased = reinterpret_cast<void *>(choose(n > 2));
  see(reinterpret_cast<int (*)(int)>(erased)(n));
  see(ackermann(2, n));
  int visits = 0;
  see(paths(n + 1, &visits));
  void (*reset)(int &) = clear;
  see(visits), reset(visits), see(visits);
}

struct Point {
  int x, y;
  template <size_t I> BOTH int get() const { return see(I ? x : y); }
};
template <> struct std::tuple_size<Point> : std::integral_constant<size_t, 2> {};
template <size_t I> struct std::tuple_element<I, Point> {
  using type = int;
};

CASE(structuredBindings) {
  int row[2] = {n, 2};
  auto [a, b] = row;
  auto &[c, d] = row;
  a = 7, d = 8;
  see(digits(a, b, row[0], row[1]));
  auto [y, x] = Point{n, 5};
  see(x * 10 + y);
  auto [whole, alias] = std::tuple<long, int &>(1, n);
  alias += whole;
  std::pair<int, char> pairs[] = {{n, 'a'}, {2, 'b'}};
  for (const auto &[number, letter] : pairs)
    see(number + letter);
}

CASE(library) {
  std::array<std::array<short, 2>, 2> grid{{{1, 2}, {short(n)}}};
  std::array<int, 0> nothing{};
  for (auto row = grid.rbegin(); row != grid.rend(); ++row)
    see(row->front() * 10 + std::get<1>(*row) + nothing.size());
  auto joined = std::tuple_cat(std::make_tuple(n, 2.5f), std::make_pair('a', 4ll));
  see(std::apply([](auto... x) { return (x + ...); }, joined));
  see((std::make_tuple(n, 1) < std::make_tuple(3, 2)) + 2 * (std::make_pair(n, 1) == std::pair(3, 1)));
  see(std::max({1, n, 2}) * 10 + std::min(n, 5, std::greater<>()) + std::abs(-n));
  see(*std::max_element(grid[0].begin(), grid[0].end()));
  std::optional<int> some = n, none;
  see(some.value_or(1) * 10 + none.value_or(2) + *some);
  see(some.value() + grid.at(n - 2).at(0));
  std::string_view word("kernel", 6);
  see(word[n] + word.size());
  using Limits = std::numeric_limits<float>;
  see((Limits::infinity() > Limits::max()) + (Limits::quiet_NaN() != n) + (Limits::lowest() < -n));
  see(std::numeric_limits<long long>::min() / n + std::numeric_limits<unsigned char>::max());
}

CASE(mathOverloads) {
  see(sizeof(std::sqrt(n)) * 100 + sizeof(std::sqrt(1.f * n)) * 10 + sizeof(std::pow(2.f, n)));
  see(std::sqrt(n) * 1e12), see(std::pow(n, 2) + 0.5), see(std::floor(-n / 2.f));
  see(std::fmod(-7, n) + std::round(n - 0.5) * 10 + std::lround(-2.5f * n) * 100);
  see(std::isnan(0.f / (n - 3)) + 2 * std::signbit(-0.0 * n) + 4 * std::isinf(1.0 / (n - 3)));
  see(std::abs(-n) - 5 < 0), see(std::abs(-1.5 * n) * 2), see(std::fmax(n, 2.5f) * 2);
  int exponent;
  double whole;
  see(std::frexp(8.f * n, &exponent) * 100 + std::modf(n / 2.0, &whole) * 10);
  see(exponent + whole);
}

CASE(copiesOfBytes) {
  struct Record {
    char tag;
    float real;
    int *pointer;
  } record = {1, 1.5f, &n}, copy;
  memcpy(&copy, &record, sizeof copy);
  unsigned char bytes[12];
  see(memset(bytes, 0x180 + n, sizeof bytes) == bytes);
  memcpy(bytes + 1, &copy.real, n + 1);
  unsigned word;
  std::memcpy(&word, bytes + 2, sizeof word);
  see(word + *copy.pointer);
  memset(&copy, 0, sizeof copy);
  see(!copy.pointer);
  float reals[2] = {1, 2};
  long long both;
  memcpy(&both, reals, sizeof both);
  see(both);
}

int main() { return compareCases(); }
