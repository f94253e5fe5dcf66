// cuRAND's host API: 16 M normal numbers from the default generator.
// flags: -lcurand
#include "bench.h"

#include <curand.h>

int main() {
  int Count = scaled(1 << 24, 1 << 16);
  float *Out = zeros<float>(Count);
  curandGenerator_t Generator;
  checkStatus(curandCreateGenerator(&Generator, CURAND_RNG_PSEUDO_DEFAULT));
  benchmark(Out, Count, [=] { checkStatus(curandGenerateNormal(Generator, Out, Count, 0, 1)); });
}
