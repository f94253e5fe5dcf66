// What each library returns for bad arguments. NVIDIA's also explain them on the standard streams.
// RUN: cu2cl-nvcc -std=c++17 %s -lcublas -lcublasLt -lcufft -lcurand -lcusparse -o %t
// RUN: %run-and-compare
#include "Inputs/arrays.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusparse.h>
#include <unistd.h>

FILE *Results;
#define SHOW(Call) (fprintf(Results, "%s: %d\n", #Call, int(Call)), fflush(Results))

float One = 1, *X;
int *Indices;

void blas() {
  constexpr cublasOperation_t N = CUBLAS_OP_N;
  constexpr cublasFillMode_t Lower = CUBLAS_FILL_MODE_LOWER;
  cublasHandle_t H;
  float Result;
  CHECK(cublasCreate(&H));
  SHOW(cublasSscal(nullptr, 1, &One, X, 1));
  SHOW(cublasSscal(H, -1, &One, X, 1));
  SHOW(cublasSdot(H, -1, X, 1, X, 1, &Result));
  SHOW(cublasSgemv(H, N, 3, 2, &One, X, 2, X, 1, &One, X, 1));
  SHOW(cublasSgbmv(H, N, 4, 4, 1, 1, &One, X, 2, X, 1, &One, X, 1));
  SHOW(cublasSgemm(H, N, N, -1, 2, 2, &One, X, 2, X, 2, &One, X, 2));
  SHOW(cublasSgemm(H, N, N, 2, 2, 3, &One, X, 2, X, 2, &One, X, 2));
  SHOW(cublasSgemm(H, cublasOperation_t(7), N, 2, 2, 2, &One, X, 2, X, 2, &One, X, 2));
  SHOW(cublasSgemm(H, N, N, 0, 2, 2, &One, X, 1, X, 2, &One, X, 1));
  SHOW(cublasSgemm(H, N, N, 2, 2, 2, nullptr, X, 2, X, 2, &One, X, 2));
  SHOW(cublasSgemmStridedBatched(H, N, N, 2, 2, 2, &One, X, 2, 0, X, 2, 0, &One, X, 2, 0, -1));
  SHOW(cublasSsyrk(H, CUBLAS_FILL_MODE_FULL, N, 2, 2, &One, X, 2, &One, X, 2));
  SHOW(cublasStrsm(H, CUBLAS_SIDE_RIGHT, Lower, N, CUBLAS_DIAG_UNIT, 2, 3, &One, X, 2, X, 2));
  SHOW(cublasSgeam(H, CUBLAS_OP_T, N, 2, 2, &One, X, 2, &One, X + 8, 2, X, 2));
  SHOW(cublasGemmEx(H, N, N, 2, 2, 2, &One, X, CUDA_R_32F, 2, X, CUDA_R_16F, 2, &One, X, CUDA_R_32F, 2,
                    CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  SHOW(cublasSetPointerMode(H, cublasPointerMode_t(5)));
  SHOW(cublasSetVector(1, 4, &One, 0, X, 1));
  SHOW(cublasSetMatrix(-1, 1, 4, &One, 1, X, 1));
  SHOW(cublasDestroy(nullptr));
  cublasLtMatmulDesc_t Product;
  CHECK(cublasLtMatmulDescCreate(&Product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  SHOW(cublasLtMatmulDescSetAttribute(Product, CUBLASLT_MATMUL_DESC_TRANSA, &N, 1));
  for (int Status : {0, 1, 3, 7, 8, 11, 13, 14, 15})
    fprintf(Results, "%s, %s\n", cublasGetStatusName(cublasStatus_t(Status)), cublasGetStatusString(cublasStatus_t(Status)));
}

void fft() {
  cufftHandle Plan;
  cufftComplex *C = reinterpret_cast<cufftComplex *>(X);
  int Sizes[] = {2, 2, 2, 2};
  SHOW(cufftPlan1d(&Plan, 0, CUFFT_C2C, 1));
  SHOW(cufftPlan1d(&Plan, 8, CUFFT_C2C, 0));
  SHOW(cufftPlan1d(&Plan, 8, cufftType(1), 1));
  SHOW(cufftPlanMany(&Plan, 4, Sizes, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  SHOW(cufftExecC2C(9999, C, C, CUFFT_FORWARD));
  CHECK(cufftCreate(&Plan));
  SHOW(cufftExecC2C(Plan, C, C, CUFFT_FORWARD));
  CHECK(cufftPlan1d(&Plan, 1, CUFFT_C2C, 1));
  SHOW(cufftExecC2C(Plan, C, C, 0));
  SHOW(cufftExecC2C(Plan, reinterpret_cast<cufftComplex *>(X + 1), C, CUFFT_FORWARD));
  SHOW(cufftDestroy(Plan));
  SHOW(cufftDestroy(Plan));
  SHOW(cufftSetStream(Plan, nullptr));
}

void random(curandRngType_t Type) {
  curandGenerator_t G;
  SHOW(curandCreateGenerator(&G, curandRngType_t(7)));
  CHECK(curandCreateGenerator(&G, Type));
  SHOW(curandGenerateUniform(nullptr, X, 2));
  SHOW(curandGenerateNormal(G, X, 3, 0, 1));
  SHOW(curandGenerateUniform(G, X, 0));
  SHOW(curandGeneratePoisson(G, reinterpret_cast<unsigned *>(X), 2, -1));
  SHOW(curandSetGeneratorOrdering(G, CURAND_ORDERING_QUASI_DEFAULT));
}

void sparse() {
  constexpr cusparseOperation_t N = CUSPARSE_OPERATION_NON_TRANSPOSE;
  constexpr cusparseIndexType_t I32 = CUSPARSE_INDEX_32I;
  constexpr cusparseIndexBase_t Zero = CUSPARSE_INDEX_BASE_ZERO;
  cusparseHandle_t H;
  cusparseSpMatDescr_t A;
  cusparseDnVecDescr_t Two, Three;
  cusparseDnMatDescr_t Dense;
  size_t Bytes;
  CHECK(cusparseCreate(&H));
  SHOW(cusparseCreateCsr(&A, -1, 2, 0, Indices, Indices, X, I32, I32, Zero, CUDA_R_32F));
  SHOW(cusparseCreateCsr(&A, 2, 2, 5, Indices, Indices, X, I32, I32, Zero, CUDA_R_32F));
  SHOW(cusparseCreateCsr(nullptr, 2, 2, 0, Indices, Indices, X, I32, I32, Zero, CUDA_R_32F));
  SHOW(cusparseCreateDnVec(&Two, -1, X, CUDA_R_32F));
  SHOW(cusparseCreateDnMat(&Dense, 3, 2, 2, X, CUDA_R_32F, CUSPARSE_ORDER_COL));
  CHECK(cusparseCreateCsr(&A, 2, 3, 1, Indices, Indices, X, I32, I32, Zero, CUDA_R_32F));
  CHECK(cusparseCreateDnVec(&Two, 2, X, CUDA_R_32F));
  CHECK(cusparseCreateDnVec(&Three, 3, X, CUDA_R_32F));
  SHOW(cusparseSpMV_bufferSize(H, N, &One, A, Two, &One, Three, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &Bytes));
  SHOW(cusparseSpMV_bufferSize(H, N, &One, A, Three, &One, Two, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, &Bytes));
  SHOW(cusparseSpMV_bufferSize(nullptr, N, &One, A, Three, &One, Two, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &Bytes));
  SHOW(cusparseCooSetPointers(A, Indices, Indices, X));
  for (int Status = 0; Status <= CUSPARSE_STATUS_INSUFFICIENT_RESOURCES; ++Status)
    fprintf(Results, "%s, %s\n", cusparseGetErrorName(cusparseStatus_t(Status)), cusparseGetErrorString(cusparseStatus_t(Status)));
}

int main() {
  Results = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  Array<float> Floats(64, 1);
  Array<int> Zeros(std::vector<int>(64));
  X = Floats, Indices = Zeros;
  blas();
  random(CURAND_RNG_PSEUDO_DEFAULT);
  sparse();
  fft();
}
