// A sparse matrix times a vector, with indirect read-only loads.
#include "bench.h"

struct Matrix {
  const unsigned *Starts, *Columns;
  const float *Values;
};

__global__ void multiply(Matrix Sparse, const float *In, float *Out) {
  unsigned Row = blockIdx.x * blockDim.x + threadIdx.x;
  float Sum = 0;
  for (unsigned Entry = Sparse.Starts[Row]; Entry < Sparse.Starts[Row + 1]; ++Entry)
    Sum += Sparse.Values[Entry] * __ldg(&In[Sparse.Columns[Entry]]);
  Out[Row] = Sum;
}

int main() {
  int Rows = scaled(1 << 20, 1 << 12), Entries = 12 * (Rows + 1);
  Matrix Sparse = {
      generate<unsigned>(Rows + 1, [](unsigned Row) { return 12 * Row + scramble(Row) % 12; }),
      randomIntegers(Entries, Rows), randomFloats(Entries)};
  float *In = randomFloats(Rows, 2), *Out = zeros<float>(Rows);
  benchmark(Out, Rows, [=] { multiply<<<Rows / 128, 128>>>(Sparse, In, Out); });
}
