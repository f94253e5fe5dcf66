// RUN: cu2cl-nvcc --expt-relaxed-constexpr %s -o %t && %t

#include "Inputs/expect.h"
#include <variant>

using Number = std::variant<int, float>;

__global__ void run(int n) {
  Number half = n > 0 ? Number(2.5f) : Number(1), whole = n;
  EXPECT(std::visit([](auto value) { return long(value * 4); }, half), 10);
  EXPECT(std::visit([](auto a, auto b) { return long(a * b * 2); }, half, whole), 15);
  whole = half;
  EXPECT(whole.index() + std::get<float>(whole) * 2, 6);
}

int main() {
  run<<<1, 1>>>(3);
  return finish();
}
