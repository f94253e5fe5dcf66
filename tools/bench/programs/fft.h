// A complex transform by cuFFT, out of place.
#pragma once

#include "bench.h"

#include <cufft.h>

inline void benchmarkTransform(std::vector<int> Sizes, int Batches) {
  size_t Floats = 2 * Batches;
  for (int Size : Sizes)
    Floats *= Size;
  float *In = randomFloats(Floats), *Out = zeros<float>(Floats);
  cufftHandle Plan;
  checkStatus(cufftPlanMany(&Plan, Sizes.size(), Sizes.data(), nullptr, 1, 0, nullptr, 1, 0,
                            CUFFT_C2C, Batches));
  benchmark(Out, Floats, [=] {
    checkStatus(cufftExecC2C(Plan, reinterpret_cast<cufftComplex *>(In),
                             reinterpret_cast<cufftComplex *>(Out), CUFFT_FORWARD));
  });
}
