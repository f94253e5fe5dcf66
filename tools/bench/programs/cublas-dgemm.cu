// cuBLAS's product of two matrices of 4,096 by 4,096 doubles.
// flags: -lcublas
#include "gemm.h"

int main() { benchmarkProduct<double>(cublasDgemm); }
