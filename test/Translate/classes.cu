// Initialisation, operators, inheritance, unions and bit-fields.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/compare.h"

#include <cstddef>
#include <cstring>
#include <new>

struct Partly {
  int plain;
  int preset = 5;
};
class Private {
  int hidden;

public:
  Partly parts[2];
  BOTH int sum() const { return hidden + parts[1].plain + parts[1].preset; }
};
struct Defaulted {
  int a, b = 2;
  Defaulted() = default;
};
struct Extends : Partly {
  Defaulted member;
  BOTH Extends() : Partly(), member() {}
};
template <class T> BOTH T *overGarbage(void *storage) {
  memset(storage, 0x55, sizeof(T));
  return new (storage) T();
}

CASE(valueInitialisation) {
  long storage[8];
  see(overGarbage<Partly>(storage)->plain);
  see(overGarbage<Private>(storage)->sum());
  see(overGarbage<Defaulted>(storage)->a);
  see(overGarbage<Extends>(storage)->plain);
  see(overGarbage<Extends>(storage)->member.a);
  Partly reused{n, n};
  reused = Partly();
  see(reused.plain);
  for (int i = 0; i < n; ++i) {
    int zeros[4] = {i};
    see(zeros[3]++);
  }
}

struct LeavesOut {
  int unset, set;
  BOTH LeavesOut() : set(1) {}
};
struct HoldsIt {
  LeavesOut inner;
};

CASE(zerosUnderAConstructor) {
  long storage[2];
  see(overGarbage<HoldsIt>(storage)->inner.set);
  see(overGarbage<HoldsIt>(storage)->inner.unset);
}

struct Linked {
  int value;
  int twice = 2 * value;
  int *own = &twice;
};
struct Outer {
  int seed;
  Linked inner{seed + 1};
  int after = inner.twice + seed;
};
struct Registered {
  Registered *next;
  int id;
  BOTH Registered(Registered *&head, int id) : next(head), id(id) { head = this; }
};
struct Ring {
  Ring *next = this;
  BOTH bool alone() const { return next == this; }
};

CASE(objectsThatKnowTheirAddress) {
  Outer outer{n};
  ++*outer.inner.own;
  see(outer.inner.twice * 100 + outer.after);
  Registered *head = nullptr;
  Registered a(head, 1), more[2] = {{head, 2}, Registered(head, n)};
  for (; head; head = head->next)
    see(head->id + 10 * (head == &a) + 20 * (head == more + 1));
  Ring ring, copy = ring, rings[2];
  see(ring.alone() + 2 * copy.alone() + 4 * rings[1].alone() + 8 * Ring().alone());
}

struct Pair {
  int a, b;
  BOTH Pair(int a, int b) : a(a), b(b) {}
  BOTH Pair &operator+=(const Pair &other) { return a += other.b, b += other.a, *this; }
  BOTH Pair operator++(int) { return Pair(a++, b); }
  BOTH int &operator[](int i) { return i ? b : a; }
  BOTH operator long() const { return a * 100 + b; }
  BOTH int which() & { return 1; }
  BOTH int which() && { return 2; }
  BOTH int which() const & { return 3; }
};
struct Handle {
  Pair *target;
  BOTH Pair *operator->() const { return target; }
  BOTH Pair &operator*() const { return *target; }
  BOTH Pair *operator&() const { return target; }
  BOTH bool operator&&(long other) const { return other; }
  BOTH int operator,(int other) const { return target->a + other; }
};
struct Indirect {
  Handle handle;
  BOTH Handle operator->() const { return handle; }
};

CASE(operators) {
  Pair p(n, 1);
  p += p;
  p = Pair(p.b, p.a);
  see(p++);
  p[1] *= 2;
  const Pair fixed = p;
  see(p.which() * 100 + Pair(p).which() * 10 + fixed.which());
  Handle handle{&p};
  Indirect{handle}->a += 5;
  (&handle)->b--;
  see(*handle);
  see((handle, 7));
  see(Handle{nullptr} && see(4));
}

struct Cached {
  int input;
  mutable int calls;
  static constexpr float Weight = 2.5f;
  static const int Bias = 7;
  BOTH static int scale(int x) { return x * Bias; }
  BOTH int get() const { return ++calls, int(Weight * input); }
};
BOTH int twiceGet(const Cached &cached) { return cached.get() + cached.get(); }

CASE(staticAndMutableMembers) {
  const Cached cached{n + 1, 0};
  see(twiceGet(cached));
  see(cached.calls);
  Cached all[2] = {};
  int i = 0;
  see(all[i++].scale(n));
  see(all[i++].Bias);
  see(i);
}

struct Padded {
  long wide;
  char narrow;
  BOTH Padded(int n) : wide(n), narrow(char(n)) {}
};
struct InPadding : Padded {
  char extra;
  BOTH InPadding(int n) : Padded(n), extra(9) {}
};
struct Empty {
  BOTH Empty() {}
};
struct Tagged : Empty {
  char first;
};
template <class T> BOTH void exchange(T &a, T &b) {
  T saved = a;
  a = b, b = saved;
}

CASE(basesThatShareBytes) {
  InPadding derived(1);
  Padded base(n), *pointer = &derived;
  exchange<Padded>(derived, base);
  *pointer = Padded(4);
  see(derived.narrow * 100 + derived.extra);
  pointer[0] = Padded(5);
  see(derived.narrow * 100 + derived.extra);
  Tagged tagged;
  tagged.first = char(n);
  Empty empty;
  exchange<Empty>(tagged, empty);
  see(tagged.first);
  Empty several[3];
  see(&several[n - 1] - several);
}

struct Named {
  int name = 1;
  BOTH virtual int describe(int extra = 1) const { return name + extra; }
  BOTH virtual Named *self() { return this; }
  BOTH virtual ~Named() { see(1); }
};
struct Sized {
  int size = 2;
  BOTH virtual Pair measure() const = 0;
  BOTH virtual Sized &grow() = 0;
  BOTH virtual int operator()(int x) { return x; }
  BOTH virtual ~Sized() { see(2); }
};
struct Box : Named, Sized {
  BOTH int describe(int extra = 50) const override { return Named::describe(extra) * 10; }
  BOTH Pair measure() const override { return {name, size}; }
  BOTH Box &grow() override { return ++size, *this; }
  BOTH Box *self() override { return this; }
};
struct Crate final : Box {
  BOTH Pair measure() const override { return Box::measure() += Pair(1, 1); }
  BOTH int operator()(int x) override { return x ? size + (*static_cast<Sized *>(this))(x - 1) : 0; }
  BOTH ~Crate() { see(3); }
};

CASE(virtualCalls) {
  Crate crate;
  Named &named = crate;
  Sized &sized = crate;
  see(named.describe() + crate.describe());
  see(sized.grow().grow().measure());
  see(sized(n));
  see(named.self() == &crate);
  Box sliced = crate;
  see(static_cast<Sized &>(sliced).measure());
  sliced = crate;
  see(static_cast<Sized &>(sliced).measure());
  Sized *owned = n > 2 ? new Crate : new Box;
  Pair (Sized::*method)() const = &Sized::measure;
  see((owned->*method)());
  delete owned;
}

union Word {
  unsigned whole;
  float real;
  unsigned char bytes[4];
  struct {
    unsigned short low, high;
  };
};
struct Packet {
  unsigned char kind : 3, : 2, flag : 1;
  int : 0;
  long long wide : 40;
  unsigned full : 32;
  enum Level : unsigned char { Low, High = 3 } level : 2;
  int small : 4;
};
#pragma pack(push, 1)
struct Wire {
  char tag;
  int number;
  short pair[2];
  unsigned long long bits : 61;
};
#pragma pack(pop)

union Gapped {
  struct {
    char tag;
    long wide;
  } first;
  struct {
    int low, high;
  } second;
};
BOTH Gapped passedOn(Gapped value) { return value; }

CASE(unionsThatFillEachOthersPadding) {
  Gapped original;
  original.second = {0x01020304 * n, -n};
  Gapped copy = passedOn(original);
  see(copy.second.low), see(copy.second.high);
}

CASE(unionsAndBitFields) {
  Word word = {0x3f800000u + n}, copy;
  copy = word;
  copy.bytes[2] ^= 0x40;
  see(copy.real * 4 + copy.high);
  union {
    int number;
    char letter;
  };
  number = 0x141;
  see(letter);
  Packet packet = {9 & 7, 1, -n, ~0u, Packet::High, 7};
  see(packet.small += n);
  see(packet.kind-- + --packet.flag);
  see(packet.kind = packet.small = 13 + n);
  see((packet.kind - 9 < 0) + 2 * (packet.full - 9 < 0) + 4 * packet.level);
  packet.wide <<= 37;
  see(packet.wide);
  auto &[kind, flag, wide, full, level, small] = packet;
  small = 5, small *= 1.5;
  const int &snapshot = packet.small;
  packet.small = 1;
  see(snapshot);
  Wire wires[2] = {{1, n, {2, 3}, 1ull << 60}, {4, -n, {5, 6}, 7}};
  wires[1].number *= wires[n - 3].pair[1];
  see(wires[1].number + wires[0].bits + sizeof wires + offsetof(Wire, pair));
}

int main() { return compareCases(); }
