// Constants that are taken apart into bytes or halves. Values from memory need no remedy.
// RUN: cu2cl-nvcc %s -o %t && %t
// RUN: cu2cl --no-validate --target mesa %s -o - | FileCheck %s
// RUN: cu2cl --no-validate --target amd %s -o - | not grep 'int)[{]'

#include "../Translate/Inputs/expect.h"

#define EIGHTS 0x08080808u

__global__ void bytes(unsigned given) {
  const unsigned twos = EIGHTS / 4, copy = given + 0;
  EXPECT(__dp4a(int(given), 0x01010101, 0), 10 + 11 + 12 + 13);
  EXPECT(__vsub4(copy, EIGHTS), 0x02030405);
  EXPECT(__vadd2(given, twos), 0x0c0d0e0f);
}

int main() {
  bytes<<<1, 1>>>(0x0a0b0c0d);
  return finish();
}

// CHECK-LABEL: __kernel void bytes(
// CHECK: as_char4((int)given), as_char4((int){0x01010101})
// CHECK: as_uchar4(copy) - as_uchar4((uint){EIGHTS})
// CHECK: as_ushort2((uint){twos})
