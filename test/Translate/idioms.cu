// Idioms of C++ libraries: casts in hierarchies, expression templates, proxies and allocators.
// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/noisy.h"

#include <algorithm>
#include <cmath>

struct First {
  int first = 1;
  BOTH virtual int ofFirst() { return first; }
};
struct Second {
  int second = 2;
  BOTH virtual int ofSecond() { return second; }
  BOTH virtual Second *self() { return this; }
};
struct Joined : First, Second {
  int own = 3;
  BOTH int ofSecond() override { return first + second + own; }
  BOTH Joined *self() override { return this; }
};
struct Plain {
  long value = 9;
};
struct GainsVirtuals : Plain {
  BOTH virtual int read() { return value; }
};

CASE(basesAtAnOffset) {
  Joined joined;
  Second *base = &joined, *none = n > 5 ? base : nullptr;
  see(static_cast<Joined *>(base)->own + 10 * !static_cast<Joined *>(none));
  see(base->self()->second + 10 * ((char *)base - (char *)&joined));
  see(base->ofSecond() * 10 + base->Second::ofSecond());
  Second sliced = joined;
  see(sliced.ofSecond());
  sliced = joined;
  *base = Second();
  see(sliced.ofSecond() * 10 + base->ofSecond());
  GainsVirtuals derived;
  Plain *plain = &derived;
  see(static_cast<GainsVirtuals *>(plain)->read() + 10 * ((char *)plain - (char *)&derived));
}

template <class T> struct Expression {
  BOTH const T &actual() const { return static_cast<const T &>(*this); }
};
struct Pair : Expression<Pair> {
  int items[2];
  BOTH Pair(int a, int b) : items{a, b} {}
  BOTH int operator[](int i) const { return items[i]; }
  template <class T> BOTH void assignReversed(const Expression<T> &from) {
    for (int i = 0; i < 2; ++i)
      items[i] = from.actual()[1 - i];
  }
};
template <class L, class R> struct Lazy : Expression<Lazy<L, R>> {
  const L &left;
  const R &right;
  BOTH Lazy(const L &left, const R &right) : left(left), right(right) {}
  BOTH int operator[](int i) const { return left[i] + right[i]; }
};
template <class L, class R>
BOTH Lazy<L, R> operator+(const Expression<L> &left, const Expression<R> &right) {
  return {left.actual(), right.actual()};
}

struct Bit {
  unsigned &word;
  int index;
  BOTH operator bool() const { return word >> index & 1; }
  BOTH Bit &operator=(bool on) { return word = (word & ~(1u << index)) | on << index, *this; }
  BOTH Bit &operator=(const Bit &other) { return *this = bool(other); }
};

CASE(objectsThatReferToOthers) {
  Pair a(n, 1), b(10, 20);
  a.assignReversed(a + b + a);
  see(a[0]), see(a[1]);
  unsigned word = 0;
  Bit{word, 1} = Bit{word, n} = true;
  see(word);
  auto [low, high] = std::minmax(a.items[0], b.items[0]);
  b.items[0] = 0;
  see(low * 100 + high);
}

struct Arena {
  alignas(int) char bytes[16];
  int used;
};
struct Pooled {
  int id;
  BOTH Pooled(int id) : id(see(id)) {}
  BOTH static void *operator new(size_t size, Arena &arena) {
    return arena.bytes + (arena.used += see(size)) - size;
  }
  BOTH static void *operator new(size_t size) { return see(-1), malloc(size); }
  BOTH static void operator delete(void *memory) { see(-2), free(memory); }
};

CASE(classAllocators) {
  Arena arena = {};
  Pooled *a = new (arena) Pooled(n), *b = new (arena) Pooled(4), *c = new Pooled(5);
  see(b - a + a->id + c->id);
  delete c;
  delete[] new Noisy[n - 3];
}

BOTH Noisy named(int id) {
  Noisy result(id);
  ++result.id;
  return result;
}
struct Members {
  Noisy first, second;
  BOTH Members(int n) : first(Noisy(1).id + 1), second(named(n)) { see(0); }
};

CASE(copiesThatNobodyWrote) {
  Members members(n), moved = static_cast<Members &&>(members);
  auto closure = [moved, extra = Noisy(6)] { return moved.first.id + extra.id; };
  auto copy = closure;
  see(copy());
}

CASE(signedZerosAndNans) {
  float zero = n - 3, nan = zero / zero;
  see(std::signbit(-zero) + 2 * std::signbit(0.f - zero) + 4 * std::isinf(1 / -zero));
  see(bool(nan) + 2 * !(nan < 1) + 4 * (nan != nan) + 8 * (nan ? 1 : 0));
  see(std::isnan(std::min(nan, 1.f)) + 2 * std::isnan(std::max(1.f, nan)) + 4 * fminf(nan, 1));
  see(std::isgreater(n, zero) + 2 * (std::fpclassify(zero) == FP_ZERO) + 4 * std::isnormal(1.f * n));
}

int main() { return compareCases(); }
