// Matrices with matrices.

#include "Call.h"

namespace cu2cl::libraries::blas {
namespace {

void gemmStrided(Call &Work, cublasOperation_t OnA, cublasOperation_t OnB, Index Rows,
                 Index Columns, Index Depth, const void *Alpha, const void *A, Index LdA,
                 Index AStep, const void *B, Index LdB, Index BStep, const void *Beta,
                 const void *C, Index LdC, Index CStep, Index Batches) {
  Work.setBatches(Batches, Work.IsListed);
  Work.multiply(Work.factor(Alpha), Work.operand(OnA, A, Rows, Depth, LdA).batched(AStep),
                Work.operand(OnB, B, Depth, Columns, LdB).batched(BStep), Work.factor(Beta),
                Work.general(C, Rows, Columns, LdC).batched(CStep));
}

void gemm(Call &Work, cublasOperation_t OnA, cublasOperation_t OnB, Index Rows, Index Columns,
          Index Depth, const void *Alpha, const void *A, Index LdA, const void *B, Index LdB,
          const void *Beta, const void *C, Index LdC) {
  gemmStrided(Work, OnA, OnB, Rows, Columns, Depth, Alpha, A, LdA, 0, B, LdB, 0, Beta, C, LdC, 0,
              Work.Batches);
}

void gemmListed(Call &Work, cublasOperation_t OnA, cublasOperation_t OnB, Index Rows, Index Columns,
                Index Depth, const void *Alpha, const void *A, Index LdA, const void *B, Index LdB,
                const void *Beta, const void *C, Index LdC, Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/true);
  gemm(Work, OnA, OnB, Rows, Columns, Depth, Alpha, A, LdA, B, LdB, Beta, C, LdC);
}

template <bool AreListed>
void gemmMixed(Call &Work, cublasOperation_t OnA, cublasOperation_t OnB, Index Rows, Index Columns,
               Index Depth, const void *Alpha, const void *A, cudaDataType AType, Index LdA,
               Index AStep, const void *B, cudaDataType BType, Index LdB, Index BStep,
               const void *Beta, const void *C, cudaDataType CType, Index LdC, Index CStep,
               Index Batches, cublasComputeType_t Compute) {
  Work.setBatches(Batches, AreListed);
  Work.Type = AType;
  Matrix Left = Work.operand(OnA, A, Rows, Depth, LdA).batched(AStep);
  Matrix Right = Work.operand(OnB, B, Depth, Columns, LdB).batched(BStep);
  Work.Type = CType;
  Matrix Out = Work.general(C, Rows, Columns, LdC).batched(CStep);
  cudaDataType Scalars = choosePrecision(Work, Compute, AType, BType, CType);
  Work.multiply(Work.factor(Alpha, Scalars), Left, Right, Work.factor(Beta, Scalars), Out);
}

bool isLeft(cublasSideMode_t Side) {
  require(Side == CUBLAS_SIDE_LEFT || Side == CUBLAS_SIDE_RIGHT);
  return Side == CUBLAS_SIDE_LEFT;
}

/// The triangle of the square matrix that stands on one side of B.
Matrix triangleBeside(const Call &Work, const Matrix &B, cublasSideMode_t Side,
                      cublasFillMode_t Fill, const void *A, Index Ld) {
  Index Size = isLeft(Side) ? B.Rows : B.Columns;
  return triangleOf(Work.general(A, Size, Size, Ld), Fill);
}

template <int Symmetry>
void symm(Call &Work, cublasSideMode_t Side, cublasFillMode_t Fill, Index Rows, Index Columns,
          const void *Alpha, const void *A, Index LdA, const void *B, Index LdB, const void *Beta,
          void *C, Index LdC) {
  Matrix Other = Work.general(B, Rows, Columns, LdB);
  Matrix Square = triangleBeside(Work, Other, Side, Fill, A, LdA).with(Symmetry);
  Work.multiply(Work.factor(Alpha), isLeft(Side) ? Square : Other, isLeft(Side) ? Other : Square,
                Work.factor(Beta), Work.general(C, Rows, Columns, LdC));
}

void trmm(Call &Work, cublasSideMode_t Side, cublasFillMode_t Fill, cublasOperation_t Operation,
          cublasDiagType_t Diagonal, Index Rows, Index Columns, const void *Alpha, const void *A,
          Index LdA, const void *B, Index LdB, void *C, Index LdC) {
  Matrix Other = Work.general(B, Rows, Columns, LdB), Out = Work.general(C, Rows, Columns, LdC);
  Matrix Square = triangular(triangleBeside(Work, Other, Side, Fill, A, LdA), Operation, Diagonal);
  Scratch Room(Work.Stream);
  if (B == C)
    Other = Work.copyOf(Other, Room);
  Work.multiply(Work.factor(Alpha), isLeft(Side) ? Square : Other, isLeft(Side) ? Other : Square,
                Work.constant(0), Out);
}

void trsm(Call &Work, cublasSideMode_t Side, cublasFillMode_t Fill, cublasOperation_t Operation,
          cublasDiagType_t Diagonal, Index Rows, Index Columns, const void *Alpha, const void *A,
          Index LdA, const void *B, Index LdB) {
  Matrix Sides = Work.general(B, Rows, Columns, LdB);
  Matrix Square = triangular(triangleBeside(Work, Sides, Side, Fill, A, LdA), Operation, Diagonal);
  Factor Weight = Work.factor(Alpha);
  if (!Weight.is(0))
    Work.solve(isLeft(Side) ? Square : Square.transposed(),
               isLeft(Side) ? Sides : Sides.transposed());
  Work.scale(Weight, Sides);
}

void trsmListed(Call &Work, cublasSideMode_t Side, cublasFillMode_t Fill,
                cublasOperation_t Operation, cublasDiagType_t Diagonal, Index Rows, Index Columns,
                const void *Alpha, const void *A, Index LdA, const void *B, Index LdB,
                Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/true);
  trsm(Work, Side, Fill, Operation, Diagonal, Rows, Columns, Alpha, A, LdA, B, LdB);
}

void updateRank(const Call &Work, int Symmetry, bool Twice, cublasFillMode_t Fill,
                cublasOperation_t Operation, Index Size, Index Depth, const Factor &Alpha,
                const void *A, Index LdA, const void *B, Index LdB, const void *Beta, void *C,
                Index LdC) {
  bool IsHermitian = Symmetry == Hermitian;
  require(!isComplex(Work.Type) || Operation != (IsHermitian ? CUBLAS_OP_T : CUBLAS_OP_C));
  Work.updateSymmetric(Alpha, Work.operand(Operation, A, Size, Depth, LdA),
                       Work.operand(Operation, B, Size, Depth, LdB),
                       Work.factor(Beta, IsHermitian ? realTypeOf(Work.Type) : Work.Type),
                       triangleOf(Work.general(C, Size, Size, LdC), Fill).with(Symmetry), Twice);
}

template <int Symmetry>
void syrk(Call &Work, cublasFillMode_t Fill, cublasOperation_t Operation, Index Size, Index Depth,
          const void *Alpha, const void *A, Index LdA, const void *Beta, void *C, Index LdC) {
  Factor Weight = Work.factor(Alpha, Symmetry == Hermitian ? realTypeOf(Work.Type) : Work.Type);
  updateRank(Work, Symmetry, /*Twice=*/false, Fill, Operation, Size, Depth, Weight, A, LdA, A, LdA,
             Beta, C, LdC);
}

template <int Symmetry, bool Twice>
void syr2k(Call &Work, cublasFillMode_t Fill, cublasOperation_t Operation, Index Size, Index Depth,
           const void *Alpha, const void *A, Index LdA, const void *B, Index LdB, const void *Beta,
           void *C, Index LdC) {
  updateRank(Work, Symmetry, Twice, Fill, Operation, Size, Depth, Work.factor(Alpha), A, LdA, B,
             LdB, Beta, C, LdC);
}

void geam(Call &Work, cublasOperation_t OnA, cublasOperation_t OnB, Index Rows, Index Columns,
          const void *Alpha, const void *A, Index LdA, const void *Beta, const void *B, Index LdB,
          void *C, Index LdC) {
  Factor OfA = Work.factor(Alpha), OfB = Work.factor(Beta);
  require(A != C || OfA.is(0) || (OnA == CUBLAS_OP_N && LdA == LdC));
  require(B != C || OfB.is(0) || (OnB == CUBLAS_OP_N && LdB == LdC));
  Work.add(OfA, Work.operand(OnA, A, Rows, Columns, LdA), OfB,
           Work.operand(OnB, B, Rows, Columns, LdB), Work.general(C, Rows, Columns, LdC));
}

void dgmm(Call &Work, cublasSideMode_t Side, Index Rows, Index Columns, const void *A, Index LdA,
          const void *X, Index Step, void *C, Index LdC) {
  // The diagonal, repeated to the size of A. A step of 0 makes it one number.
  Matrix Repeated = Work.vector(X, isLeft(Side) ? Rows : Columns, Step ? Step : 1);
  Repeated.RowStep = Step;
  Repeated.Columns = isLeft(Side) ? Columns : Rows;
  Work.multiplyElements(Work.general(A, Rows, Columns, LdA),
                        isLeft(Side) ? Repeated : Repeated.transposed(),
                        Work.general(C, Rows, Columns, LdC));
}

} // namespace

#define CU2CL_BLAS_FILE "Blas/Level3.def"
#include "Entries.inc"

CU2CL_ENTRY(cublasHgemm, 14, run, gemm, CUDA_R_16F)
CU2CL_ENTRY(cublasHgemmBatched, 15, run, gemmListed, CUDA_R_16F)
CU2CL_ENTRY(cublasHgemmStridedBatched, 18, run, gemmStrided, CUDA_R_16F)

} // namespace cu2cl::libraries::blas

using namespace cu2cl::libraries::blas;

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t Handle, cublasOperation_t OnA,
                                          cublasOperation_t OnB, int Rows, int Columns, int Depth,
                                          const void *Alpha, const void *A, cudaDataType AType,
                                          int LdA, long long AStep, const void *B,
                                          cudaDataType BType, int LdB, long long BStep,
                                          const void *Beta, void *C, cudaDataType CType, int LdC,
                                          long long CStep, int Batches, cublasComputeType_t Compute,
                                          cublasGemmAlgo_t) {
  return run(gemmMixed<false>, CUDA_R_32F, Handle, OnA, OnB, Rows, Columns, Depth, Alpha, A, AType,
             LdA, AStep, B, BType, LdB, BStep, Beta, C, CType, LdC, CStep, Batches, Compute);
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t Handle, cublasOperation_t OnA,
                                   cublasOperation_t OnB, int Rows, int Columns, int Depth,
                                   const void *Alpha, const void *const A[], cudaDataType AType,
                                   int LdA, const void *const B[], cudaDataType BType, int LdB,
                                   const void *Beta, void *const C[], cudaDataType CType, int LdC,
                                   int Batches, cublasComputeType_t Compute, cublasGemmAlgo_t) {
  return run(gemmMixed<true>, CUDA_R_32F, Handle, OnA, OnB, Rows, Columns, Depth, Alpha, A, AType,
             LdA, 0, B, BType, LdB, 0, Beta, C, CType, LdC, 0, Batches, Compute);
}

cublasStatus_t cublasGemmEx(cublasHandle_t Handle, cublasOperation_t OnA, cublasOperation_t OnB,
                            int Rows, int Columns, int Depth, const void *Alpha, const void *A,
                            cudaDataType AType, int LdA, const void *B, cudaDataType BType, int LdB,
                            const void *Beta, void *C, cudaDataType CType, int LdC,
                            cublasComputeType_t Compute, cublasGemmAlgo_t Algorithm) {
  return cublasGemmStridedBatchedEx(Handle, OnA, OnB, Rows, Columns, Depth, Alpha, A, AType, LdA, 0,
                                    B, BType, LdB, 0, Beta, C, CType, LdC, 0, 1, Compute,
                                    Algorithm);
}

cublasStatus_t cublasSgemmEx(cublasHandle_t Handle, cublasOperation_t OnA, cublasOperation_t OnB,
                             int Rows, int Columns, int Depth, const float *Alpha, const void *A,
                             cudaDataType AType, int LdA, const void *B, cudaDataType BType,
                             int LdB, const float *Beta, void *C, cudaDataType CType, int LdC) {
  if (cu2cl::libraries::isComplex(CType))
    return CUBLAS_STATUS_NOT_SUPPORTED;
  return cublasGemmEx(Handle, OnA, OnB, Rows, Columns, Depth, Alpha, A, AType, LdA, B, BType, LdB,
                      Beta, C, CType, LdC, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
