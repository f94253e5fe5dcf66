// A square product by cuBLAS.
#pragma once

#include "bench.h"

#include <cublas_v2.h>

template <class Real, class Routine> void benchmarkProduct(Routine Gemm) {
  int Side = scaled(4096, 1024), Count = Side * Side;
  auto Random = [](size_t Index) { return Real(scramble(Index + 1) >> 8) / (1 << 24); };
  Real *A = generate<Real>(Count, Random), *B = generate<Real>(Count, Random);
  Real *C = zeros<Real>(Count), One = 1, Zero = 0;
  cublasHandle_t Handle;
  checkStatus(cublasCreate(&Handle));
  benchmark(C, Count, [&] {
    checkStatus(Gemm(Handle, CUBLAS_OP_N, CUBLAS_OP_N, Side, Side, Side, &One, A, Side, B, Side,
                     &Zero, C, Side));
  });
}
