// flags: -l:libclblast.a
#include "clblast-gemm.h"

int main() { benchmarkProduct<float>(); }
