// Dimensions that cuRAND has and cu2cl lacks give no numbers.
// RUN: cu2cl-nvcc %s -lcurand -o %t && not --crash %t 2>&1 | FileCheck %s
#include <curand.h>

#include <cstdio>
#include <initializer_list>

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  curandGenerator_t Generator;
  curandCreateGeneratorHost(&Generator, CURAND_RNG_QUASI_DEFAULT);
  // CHECK: status 0
  // CHECK: Sobol sequences have at most 3667 dimensions, not 3668
  // CHECK: status 104
  for (unsigned Dimensions : {3667, 3668})
    printf("status %d\n", curandSetQuasiRandomGeneratorDimensions(Generator, Dimensions));

  curandDirectionVectors32_t *Vectors;
  curandGetDirectionVectors32(&Vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  // CHECK: row 3666 starts with 80000000
  // CHECK-NOT: row 3667
  for (int Row : {3666, 3667})
    printf("row %d starts with %x\n", Row, Vectors[Row][0]);
}
