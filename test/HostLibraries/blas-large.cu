// Products that go to CLBlast: plain ones, and those whose operands must be copied first.
// RUN: cu2cl-nvcc -std=c++17 %s -lcublas -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <cublas_v2.h>

int main() {
  constexpr int M = 1030, N = 1021, K = 130, Ld = 1033, Size = Ld * Ld;
  constexpr cublasOperation_t No = CUBLAS_OP_N, Yes = CUBLAS_OP_T;
  Array<float> A(Size, 1), B(Size, 2), C(2 * Size, 3), Scalars(std::vector<float>{2, 1});
  Array<__half> Halves(Size, 4);
  float Alpha = 2, Beta = -1;
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));

  line("inside an allocation, transposed, batched");
  CHECK(cublasSgemm(Handle, No, No, M, N, K, &Alpha, A + 3, Ld, B + 1, Ld, &Beta, C + 5, Ld)), C.show();
  CHECK(cublasSgemmStridedBatched(Handle, Yes, Yes, M, N, K, &Alpha, A, Ld, 7, B, Ld, 0, &Beta, C, Ld, Size, 2)), C.show();
  line("one triangle, halves");
  CHECK(cublasSsyrk(Handle, CUBLAS_FILL_MODE_UPPER, No, M, K, &Alpha, A, Ld, &Beta, C, Ld)), C.show();
  CHECK(cublasSgemmEx(Handle, No, Yes, M, N, K, &Alpha, Halves, CUDA_R_16F, Ld, Halves + 8, CUDA_R_16F, Ld, &Beta, C, CUDA_R_32F, Ld)), C.show();

  line("scalars on the device, in a graph that runs twice");
  cudaStream_t Stream;
  cudaGraph_t Graph;
  cudaGraphExec_t Runnable;
  CHECK(cudaStreamCreate(&Stream));
  CHECK(cublasSetStream(Handle, Stream));
  CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
  CHECK(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  CHECK(cublasSgemm(Handle, No, No, M, N, K, Scalars, A, Ld, B, Ld, Scalars + 1, C, Ld));
  CHECK(cudaStreamEndCapture(Stream, &Graph));
  CHECK(cudaGraphInstantiate(&Runnable, Graph, 0));
  for (int Round = 0; Round < 2; ++Round)
    CHECK(cudaGraphLaunch(Runnable, Stream)), C.show();
  puts("");
  CHECK(cublasDestroy(Handle));
}
