// Contended additions of floats in global memory.
#include "bench.h"

__global__ void deposit(const unsigned *Cells, const float *Charges, float *Grid) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&Grid[Cells[Index]], Charges[Index]);
}

int main() {
  int Count = scaled(1 << 22, 1 << 16), Size = 1024;
  unsigned *Cells = randomIntegers(Count, Size);
  float *Charges = randomFloats(Count), *Grid = zeros<float>(Size);
  benchmark(Grid, Size, [=] { deposit<<<Count / 256, 256>>>(Cells, Charges, Grid); });
}
