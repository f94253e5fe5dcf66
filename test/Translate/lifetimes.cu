// Temporaries, elision and destructors.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/noisy.h"

#include <initializer_list>
#include <new>

BOTH int idOf(const Noisy &object = Noisy(7)) { return object.id; }
BOTH Noisy make(int id) { return Noisy(id); }

CASE(temporariesInConditions) {
  see(n > 2 && idOf(1) && (idOf(0) || idOf(2)) ? idOf(3) : idOf(4));
  for (int i = 0; idOf(i) < n; i += idOf(1)) {
    if (idOf(i) == 1)
      continue;
    see(i % 2 ? idOf() : 0);
  }
  int i = 0;
  do {
    if (++i == 2)
      continue;
    see(i);
  } while (Noisy(n - i));
  switch (idOf(n)) {
  case 3:
    see(Noisy(5).self().id);
  }
}

struct Holder {
  Noisy first, second;
  int numbers[2];
};
struct Borrower {
  const Noisy &object;
  const int &number;
};
BOTH Holder makeHolder(int n) { return {n, n + 1, {n, 2 * n}}; }

CASE(extendedTemporaries) {
  const Noisy &member = makeHolder(n).second;
  const int &element = makeHolder(n + 2).numbers[1];
  Borrower borrower{Noisy(8), n * 2};
  const Noisy &chosen = n > 5 ? Noisy(1) : make(2);
  const Noisy &last = (see(0), Noisy(9));
  Noisy &&moved = static_cast<Noisy &&>(make(6));
  see(member.id + element + borrower.object.id + borrower.number + chosen.id + last.id + moved.id);
}

CASE(temporariesOfLoops) {
  for (int number : makeHolder(n).numbers)
    see(number);
  for (const Noisy &object : {Noisy(1), Noisy(n)})
    see(object.id);
  Noisy row[2] = {4, 5};
  for (Noisy copy : row)
    if (copy.id == 14)
      continue;
    else
      break;
}

CASE(declarationsInConditions) {
  if (Noisy outer(n); Noisy inner = make(0))
    see(1);
  else if (Noisy other(2); other.id == outer.id)
    see(2);
  else
    see(inner.id);
  int left = n;
  while (Noisy each = make(left--))
    if (each.id == 2)
      continue;
  switch (Noisy guard(1); int key = guard.id + n) {
  case 4: {
    Noisy inner(key);
    break;
  }
  default:
    see(9);
  }
  for (Noisy counter(0); counter.id < n; ++counter.id)
    if (Noisy inner(7); counter.id == 1)
      return;
}

CASE(jumpsAcrossLifetimes) {
  int round = 0;
  Noisy outer(1);
again:
  Noisy repeated(round + 2);
  for (;;) {
    Noisy inner(9);
    switch (round++) {
    case 0:
      goto again;
    case 1:
      continue;
    default: {
      Noisy deepest(8);
      if (n)
        goto done;
    }
    }
  }
done:
  see(round);
}

BOTH Noisy either(bool first) {
  Noisy a(1), b(2);
  if (first)
    return a;
  return b;
}
BOTH Noisy through(Noisy object) { return object; }
struct Doubler {
  int &target;
  BOTH ~Doubler() { target *= 2; }
};
BOTH int readsBeforeDestruction(int n) {
  Doubler guard{n};
  return n;
}
BOTH int &refersAfterDestruction(int &n) {
  Doubler guard{n};
  return n;
}

CASE(results) {
  Noisy a = either(n > 2), b = n > 2 ? a : make(4);
  make(5);
  (void)through(make(6));
  see(readsBeforeDestruction(n));
  see(refersAfterDestruction(n));
  a = n ? make(7) : make(8);
}

CASE(arraysOfObjects) {
  Noisy grid[2][2] = {{1}, {n, 4}};
  Holder holder = makeHolder(n), copy = holder;
  copy = holder;
  auto closure = [grid] { return grid[1][0].id; };
  see(closure());
  auto [first, second] = grid[1];
  see(first.id + second.id);
}

CASE(explicitLifetimes) {
  union Slot {
    BOTH Slot() {}
    BOTH ~Slot() {}
    Noisy object;
    int number;
  } slot;
  new (&slot.object) Noisy(n);
  slot.object.~Noisy();
  alignas(Noisy) char bytes[2 * sizeof(Noisy)];
  Noisy *second = new (bytes + sizeof(Noisy)) Noisy(make(4));
  second->~Noisy();
  Noisy *many = new Noisy[n]{1, 2};
  Holder *one = new Holder(makeHolder(5));
  delete[] many;
  delete one;
  delete static_cast<Noisy *>(nullptr);
  int(*rows)[2] = new int[n][2]();
  see(rows[n - 1][1]);
  delete[] rows;
}

#define CHECKED(value)                                                                             \
  ({                                                                                               \
    Noisy checked(value);                                                                          \
    if (!checked)                                                                                  \
      return;                                                                                      \
    checked.id;                                                                                    \
  })

CASE(statementExpressions) {
  Noisy outer(1);
  see(CHECKED(n) + 1);
  see(CHECKED(n - 3) + 1);
}

BOTH int descend(int depth, const Noisy &above) {
  Noisy here(depth);
  for (int i = 0; i < depth; ++i)
    if (descend(i, Noisy(above.id + 1)) == 1)
      break;
  return here.id;
}

CASE(recursionWithDestructors) { see(descend(n, Noisy(20))); }

int main() { return compareCases(); }
