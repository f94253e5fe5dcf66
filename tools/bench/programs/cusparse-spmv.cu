// cuSPARSE's CSR matrix times a vector: 2 M rows of 1 to 47 entries, scattered near the diagonal.
// flags: -lcusparse
#include "bench.h"

#include <cusparse.h>

int main() {
  constexpr int Average = 24, Spread = 64;
  int Rows = scaled(1 << 21, 1 << 12), Width = Rows + 2 * Average * Spread;
  auto Start = [](int Row) { return Average * Row + int(scramble(Row) % Average); };
  std::vector<int> Places;
  for (int Row = 0; Row < Rows; ++Row)
    for (int Step = 0; Step < Start(Row + 1) - Start(Row); ++Step)
      Places.push_back(Row + Step * Spread + scramble(Places.size()) % Spread);
  int *Starts = generate<int>(Rows + 1, Start);
  int *Columns = generate<int>(Places.size(), [&](size_t Entry) { return Places[Entry]; });
  float *Out = zeros<float>(Rows), One = 1, Zero = 0;

  cusparseHandle_t Handle;
  cusparseSpMatDescr_t A;
  cusparseDnVecDescr_t X, Y;
  size_t Bytes;
  checkStatus(cusparseCreate(&Handle));
  checkStatus(cusparseCreateCsr(&A, Rows, Width, Places.size(), Starts, Columns,
                                randomFloats(Places.size()), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  checkStatus(cusparseCreateDnVec(&X, Width, randomFloats(Width, 2), CUDA_R_32F));
  checkStatus(cusparseCreateDnVec(&Y, Rows, Out, CUDA_R_32F));
  auto Call = [&](auto Function, auto Last) {
    checkStatus(Function(Handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &One, A, X, &Zero, Y, CUDA_R_32F,
                         CUSPARSE_SPMV_ALG_DEFAULT, Last));
  };
  Call(cusparseSpMV_bufferSize, &Bytes);
  char *Buffer = zeros<char>(Bytes);
  benchmark(Out, Rows, [&] { Call(cusparseSpMV, Buffer); });
}
