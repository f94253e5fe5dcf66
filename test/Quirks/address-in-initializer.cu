// Local objects that start with the addresses of strings and of constant tables.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: cu2cl --no-validate --target mesa %s -o - | FileCheck %s
// RUN: cu2cl --no-validate --target amd %s -o - | FileCheck %s --check-prefix=PLAIN

#include "../Translate/Inputs/expect.h"

__device__ const int primes[4] = {2, 3, 5, 7};

struct Span {
  const int *first;
  int size;
};

struct Names {
  const char *each[4];
};

__global__ void lookUp(int one) {
  const char *const words[3] = {"ab", "cd"};
  const Span tail = {primes + 2, 2};
  Span spans[2][2] = {{{primes, 1}, {&primes[3], 1}}};
  Names names = {{"n", "e", "s", "w"}};
  EXPECT(words[one][one] + !words[2 * one], 'd' + 1);
  EXPECT(tail.first[one] * tail.size, 14);
  EXPECT(*spans[0][one].first + spans[one][one].size, 7);
  EXPECT(*names.each[one + 2], 'w');
  int loaded[2] = {primes[one], 1};
  EXPECT(loaded[one - 1], 3);
  int sum = 0;
  for (Span rest = {primes, 4}; rest.size > one; --rest.size)
    sum += *rest.first++;
  EXPECT(sum, 10);
}

int main() {
  lookUp<<<1, 1>>>(1);
  return finish();
}

// CHECK:      __constant int *[[FIRST:.*]] = primes + 2;
// CHECK-NEXT: const Span tail = {[[FIRST]], 2};
// CHECK:      int loaded[2] = {primes[one], 1};
// PLAIN:      const Span tail = {primes + 2, 2};
