// Matrices with vectors.

#include "Call.h"

namespace cu2cl::libraries::blas {
namespace {

/// Band storage keeps each diagonal in a row, so a step along a row goes one place up as well.
Matrix band(const Call &Work, const void *Data, Index Rows, Index Columns, Index Below, Index Above,
            Index Ld) {
  require(Rows >= 0 && Columns >= 0 && Below >= 0 && Above >= 0 && Ld > Below + Above);
  Matrix Band = Matrix::dense(Data, Work.Type, Rows, Columns, Ld - 1);
  Band.Below = Below;
  Band.Above = Band.Offset = Above;
  return Band;
}

Matrix bandTriangle(const Call &Work, cublasFillMode_t Fill, const void *Data, Index Size,
                    Index Diagonals, Index Ld) {
  Matrix Triangle = triangleOf({}, Fill, Diagonals);
  return band(Work, Data, Size, Size, Triangle.Below, Triangle.Above, Ld);
}

Matrix fullTriangle(const Call &Work, cublasFillMode_t Fill, const void *Data, Index Size,
                    Index Ld) {
  return triangleOf(Work.general(Data, Size, Size, Ld), Fill);
}

Matrix packedTriangle(const Call &Work, cublasFillMode_t Fill, const void *Data, Index Size) {
  return fullTriangle(Work, Fill, Data, Size, Size + 1)
      .with(Fill == CUBLAS_FILL_MODE_UPPER ? Layout::PackedUpper : Layout::PackedLower);
}

void multiplyVector(const Call &Work, const void *Alpha, const Matrix &A, const void *X,
                    Index XStep, const void *Beta, void *Y, Index YStep, Index XBatchStep = 0,
                    Index YBatchStep = 0) {
  Matrix In = Work.vector(X, A.Columns, XStep), Out = Work.vector(Y, A.Rows, YStep);
  if (!A.isEmpty())
    Work.multiply(Work.factor(Alpha), A, In.batched(XBatchStep), Work.factor(Beta),
                  Out.batched(YBatchStep));
}

void gemv(Call &Work, cublasOperation_t Operation, Index Rows, Index Columns, const void *Alpha,
          const void *A, Index Ld, const void *X, Index XStep, const void *Beta, void *Y,
          Index YStep) {
  multiplyVector(Work, Alpha, apply(Operation, Work.general(A, Rows, Columns, Ld)), X, XStep, Beta,
                 Y, YStep);
}

void gemvListed(Call &Work, cublasOperation_t Operation, Index Rows, Index Columns,
                const void *Alpha, const void *A, Index Ld, const void *X, Index XStep,
                const void *Beta, const void *Y, Index YStep, Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/true);
  gemv(Work, Operation, Rows, Columns, Alpha, A, Ld, X, XStep, Beta, const_cast<void *>(Y), YStep);
}

void gemvStrided(Call &Work, cublasOperation_t Operation, Index Rows, Index Columns,
                 const void *Alpha, const void *A, Index Ld, Index ABatchStep, const void *X,
                 Index XStep, Index XBatchStep, const void *Beta, void *Y, Index YStep,
                 Index YBatchStep, Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/false);
  multiplyVector(Work, Alpha,
                 apply(Operation, Work.general(A, Rows, Columns, Ld).batched(ABatchStep)), X, XStep,
                 Beta, Y, YStep, XBatchStep, YBatchStep);
}

void gbmv(Call &Work, cublasOperation_t Operation, Index Rows, Index Columns, Index Below,
          Index Above, const void *Alpha, const void *A, Index Ld, const void *X, Index XStep,
          const void *Beta, void *Y, Index YStep) {
  multiplyVector(Work, Alpha, apply(Operation, band(Work, A, Rows, Columns, Below, Above, Ld)), X,
                 XStep, Beta, Y, YStep);
}

template <int Symmetry>
void symv(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *A, Index Ld,
          const void *X, Index XStep, const void *Beta, void *Y, Index YStep) {
  multiplyVector(Work, Alpha, fullTriangle(Work, Fill, A, Size, Ld).with(Symmetry), X, XStep, Beta,
                 Y, YStep);
}

void hbmv(Call &Work, cublasFillMode_t Fill, Index Size, Index Diagonals, const void *Alpha,
          const void *A, Index Ld, const void *X, Index XStep, const void *Beta, void *Y,
          Index YStep) {
  multiplyVector(Work, Alpha, bandTriangle(Work, Fill, A, Size, Diagonals, Ld).with(Hermitian), X,
                 XStep, Beta, Y, YStep);
}

void hpmv(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *A,
          const void *X, Index XStep, const void *Beta, void *Y, Index YStep) {
  multiplyVector(Work, Alpha, packedTriangle(Work, Fill, A, Size).with(Hermitian), X, XStep, Beta,
                 Y, YStep);
}

using TriangleOperation = void(const Call &, const Matrix &, const Matrix &);

void multiplyInPlace(const Call &Work, const Matrix &Triangle, const Matrix &X) {
  Scratch Room(Work.Stream);
  Work.multiply(Work.constant(1), Triangle, Work.copyOf(X, Room), Work.constant(0), X);
}

void solveInPlace(const Call &Work, const Matrix &Triangle, const Matrix &X) {
  if (!(Triangle.Flags & (Layout::PackedUpper | Layout::PackedLower)))
    return Work.solve(Triangle, X);
  // Solving takes blocks, which a packed matrix does not have.
  Scratch Room(Work.Stream);
  Work.solve(triangleOf(Work.copyOf(Triangle, Room),
                        Triangle.Above == 0 ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER),
             X);
}

template <TriangleOperation Run>
void withFullTriangle(Call &Work, cublasFillMode_t Fill, cublasOperation_t Operation,
                      cublasDiagType_t Diagonal, Index Size, const void *A, Index Ld, void *X,
                      Index Step) {
  Run(Work, triangular(fullTriangle(Work, Fill, A, Size, Ld), Operation, Diagonal),
      Work.vector(X, Size, Step));
}

template <TriangleOperation Run>
void withBandTriangle(Call &Work, cublasFillMode_t Fill, cublasOperation_t Operation,
                      cublasDiagType_t Diagonal, Index Size, Index Diagonals, const void *A,
                      Index Ld, void *X, Index Step) {
  Run(Work, triangular(bandTriangle(Work, Fill, A, Size, Diagonals, Ld), Operation, Diagonal),
      Work.vector(X, Size, Step));
}

template <TriangleOperation Run>
void withPackedTriangle(Call &Work, cublasFillMode_t Fill, cublasOperation_t Operation,
                        cublasDiagType_t Diagonal, Index Size, const void *A, void *X, Index Step) {
  Run(Work, triangular(packedTriangle(Work, Fill, A, Size), Operation, Diagonal),
      Work.vector(X, Size, Step));
}

template <cublasOperation_t Flip>
void ger(Call &Work, Index Rows, Index Columns, const void *Alpha, const void *X, Index XStep,
         const void *Y, Index YStep, void *A, Index Ld) {
  Work.multiply(Work.factor(Alpha), Work.vector(X, Rows, XStep),
                apply(Flip, Work.vector(Y, Columns, YStep)), Work.constant(1),
                Work.general(A, Rows, Columns, Ld));
}

void updateByOne(const Call &Work, const void *Alpha, const void *X, Index Step, const Matrix &A) {
  Matrix Column = Work.vector(X, A.Rows, Step);
  Factor Weight = Work.factor(Alpha, A.Flags & Layout::Hermitian ? realTypeOf(A.Type) : A.Type);
  Work.updateSymmetric(Weight, Column, Column, Work.constant(1), A, /*Twice=*/false);
}

void updateByTwo(const Call &Work, const void *Alpha, const void *X, Index XStep, const void *Y,
                 Index YStep, const Matrix &A) {
  Work.updateSymmetric(Work.factor(Alpha), Work.vector(X, A.Rows, XStep),
                       Work.vector(Y, A.Rows, YStep), Work.constant(1), A, /*Twice=*/true);
}

template <int Symmetry>
void syr(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *X,
         Index Step, void *A, Index Ld) {
  updateByOne(Work, Alpha, X, Step, fullTriangle(Work, Fill, A, Size, Ld).with(Symmetry));
}

template <int Symmetry>
void syr2(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *X,
          Index XStep, const void *Y, Index YStep, void *A, Index Ld) {
  updateByTwo(Work, Alpha, X, XStep, Y, YStep,
              fullTriangle(Work, Fill, A, Size, Ld).with(Symmetry));
}

void hpr(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *X,
         Index Step, void *A) {
  updateByOne(Work, Alpha, X, Step, packedTriangle(Work, Fill, A, Size).with(Hermitian));
}

void hpr2(Call &Work, cublasFillMode_t Fill, Index Size, const void *Alpha, const void *X,
          Index XStep, const void *Y, Index YStep, void *A) {
  updateByTwo(Work, Alpha, X, XStep, Y, YStep, packedTriangle(Work, Fill, A, Size).with(Hermitian));
}

void tpttr(Call &Work, cublasFillMode_t Fill, Index Size, const void *Packed, void *A, Index Ld) {
  Work.copy(packedTriangle(Work, Fill, Packed, Size), fullTriangle(Work, Fill, A, Size, Ld));
}

void trttp(Call &Work, cublasFillMode_t Fill, Index Size, const void *A, Index Ld, void *Packed) {
  Work.copy(fullTriangle(Work, Fill, A, Size, Ld), packedTriangle(Work, Fill, Packed, Size));
}

} // namespace

#define CU2CL_BLAS_FILE "Blas/Level2.def"
#include "Entries.inc"

} // namespace cu2cl::libraries::blas
