#include "Call.h"

#include "Kernels/Kernels.h"

#include <algorithm>

namespace cu2cl::libraries::blas {
namespace {

/// The smallest power of two that is at least `Count`, within the bounds.
int powerOfTwo(Index Count, int Least, int Most) {
  while (Least < Most && Least < Count)
    Least *= 2;
  return Least;
}

/// How many rows a block of `multiplyColumn` takes: few enough to fill a device, and so many that
/// neighbouring threads read neighbouring elements.
int rowsOfColumnBlock(const Layout &A, Index Batches) {
  constexpr Index WantedBlocks = 1024;
  Index Length = std::min(A.Columns, 2 * std::max(A.Below, A.Above) + 1);
  int Busy = BlockThreads / powerOfTwo(Length / 4, 1, BlockThreads);
  int Filling = powerOfTwo(A.Rows * Batches / WantedBlocks, A.ColumnStep == 1 ? 1 : 8,
                           A.ColumnStep == 1 ? 8 : BlockThreads);
  return std::min(std::max(Busy, Filling), powerOfTwo(A.Rows, 1, BlockThreads));
}

void combine(const Call &Work, bool Multiplies, const Factor &Alpha, const Matrix &A,
             const Factor &Beta, const Matrix &B, const Matrix &C) {
  if (C.RowStep != 1 && C.ColumnStep == 1 && C.Columns > 1)
    return combine(Work, Multiplies, Alpha, A.transposed(), Beta, B.transposed(), C.transposed());
  if (C.isEmpty() || Work.Batches == 0)
    return;
  require(C.Data && (A.Data || Alpha.is(0)) && (B.Data || Beta.is(0)));
  bool ReadsAcross = (A.RowStep > 1 || B.RowStep > 1) && C.Columns > 1;
  int Rows = powerOfTwo(C.Rows, 1, ReadsAcross ? 32 : BlockThreads);
  Index Blocks = divideUp(C.Rows, Rows) * divideUp(C.Columns, BlockThreads / Rows) * Work.Batches;
  CU2CL_LAUNCHER(BlasMatrixImages[Work.Kind], combineElements, Work.Stream,
                 Blocks)({A, B, C, Alpha.Parameter, Beta.Parameter}, Rows, Multiplies,
                         Alpha.OnDevice, Beta.OnDevice, A.Data, B.Data, C.Data);
}

} // namespace

Call::Call(const cublasContext &Handle, cudaDataType Type)
    : Stream(Handle.Stream), Room(Handle.Room),
      ScalarsOnDevice(Handle.PointerMode == CUBLAS_POINTER_MODE_DEVICE), Type(Type),
      Kind(precisionOf(Type)) {}

Factor Call::factor(const void *Address, cudaDataType Of) const {
  return {Kind, Address, Of, ScalarsOnDevice};
}

Matrix Call::general(const void *Data, Index Rows, Index Columns, Index Ld) const {
  require(Rows >= 0 && Columns >= 0 && Ld >= std::max<Index>(Rows, 1));
  return Matrix::dense(Data, Type, Rows, Columns, Ld);
}

Matrix Call::operand(cublasOperation_t Operation, const void *Data, Index Rows, Index Columns,
                     Index Ld) const {
  if (Operation != CUBLAS_OP_N)
    std::swap(Rows, Columns);
  return apply(Operation, general(Data, Rows, Columns, Ld));
}

Matrix Call::vector(const void *Data, Index Count, Index Step) const {
  require(Count >= 0 && Step != 0);
  Matrix Column = Matrix::dense(Data, Type, Count, 1, 0);
  Column.RowStep = Step;
  Column.Offset = Step < 0 ? (1 - Count) * Step : 0;
  return Column;
}

void Call::setBatches(Index Count, bool AreListed) {
  require(Count >= 0);
  Batches = Count;
  IsListed = AreListed;
}

Matrix apply(cublasOperation_t Operation, const Matrix &Stored) {
  require(Operation == CUBLAS_OP_N || Operation == CUBLAS_OP_T || Operation == CUBLAS_OP_C);
  if (Operation == CUBLAS_OP_N)
    return Stored;
  return Stored.transposed().with(Operation == CUBLAS_OP_C ? Layout::Conjugated : 0);
}

Matrix triangleOf(Matrix Square, cublasFillMode_t Fill, Index Diagonals) {
  require(Fill == CUBLAS_FILL_MODE_LOWER || Fill == CUBLAS_FILL_MODE_UPPER);
  Square.Below = Fill == CUBLAS_FILL_MODE_LOWER ? Diagonals : 0;
  Square.Above = Diagonals - Square.Below;
  return Square;
}

Matrix triangular(const Matrix &Triangle, cublasOperation_t Operation, cublasDiagType_t Diagonal) {
  require(Diagonal == CUBLAS_DIAG_UNIT || Diagonal == CUBLAS_DIAG_NON_UNIT);
  return apply(Operation, Triangle.with(Diagonal == CUBLAS_DIAG_UNIT ? Layout::UnitDiagonal : 0));
}

Matrix Call::allocateLike(const Layout &Shape, Scratch &Memory) const {
  Index Count = Shape.Rows * Shape.Columns;
  void *Data = Memory.allocate(Count * Batches * sizeOf(typeOf(Kind)));
  return Matrix::dense(Data, typeOf(Kind), Shape.Rows, Shape.Columns, Shape.Rows).batched(Count);
}

Matrix Call::copyOf(const Matrix &Source, Scratch &Memory) const {
  Call Distinct = *this;
  Distinct.Batches = Source.BatchStep == 0 ? 1 : Batches;
  Matrix Copy = Distinct.allocateLike(Source, Memory);
  Distinct.copy(Source, Copy);
  return Source.BatchStep == 0 ? Copy.batched(0) : Copy;
}

void Call::multiply(const Factor &Alpha, Matrix A, Matrix B, const Factor &Beta, Matrix C) const {
  if (Alpha.is(0))
    A.Columns = B.Rows = 0;
  if (C.isEmpty() || Batches == 0 || (A.Columns == 0 && Beta.is(1)))
    return;
  require(C.Data && (A.Columns == 0 || (A.Data && B.Data)));
  if (C.Columns > 1 && (C.Rows == 1 || (C.RowStep != 1 && C.ColumnStep == 1))) {
    Matrix Left = B.transposed();
    B = A.transposed();
    A = Left;
    C = C.transposed();
  }
  if (multiplyWithClBlast(*this, Alpha, A, B, Beta, C))
    return;
  Product Job = {A, B.transposed(), C, Alpha.Parameter, Beta.Parameter};
  if (C.Columns == 1 && !IsListed) {
    int Rows = rowsOfColumnBlock(A, Batches);
    return CU2CL_LAUNCHER(BlasMatrixImages[Kind], multiplyColumn, Stream,
                          divideUp(C.Rows, Rows) * Batches)(Job, Rows, Alpha.OnDevice,
                                                            Beta.OnDevice, A.Data, B.Data, C.Data);
  }
  Index Blocks = divideUp(C.Rows, ProductTile) * divideUp(C.Columns, ProductTile) * Batches;
  auto Tiles = IsListed
                   ? CU2CL_LAUNCHER(BlasListedImages[Kind], multiplyListedTiles, Stream, Blocks)
                   : CU2CL_LAUNCHER(BlasMatrixImages[Kind], multiplyTiles, Stream, Blocks);
  Tiles(Job, Alpha.OnDevice, Beta.OnDevice, A.Data, B.Data, C.Data);
}

void Call::add(const Factor &Alpha, const Matrix &A, const Factor &Beta, const Matrix &B,
               const Matrix &C) const {
  combine(*this, /*Multiplies=*/false, Alpha, A, Beta, B, C);
}

void Call::copy(const Matrix &From, const Matrix &To) const {
  add(constant(1), From, constant(0), From, To);
}

void Call::multiplyElements(const Matrix &A, const Matrix &B, const Matrix &C) const {
  combine(*this, /*Multiplies=*/true, constant(1), A, constant(1), B, C);
}

void Call::scale(const Factor &Beta, const Matrix &C) const {
  multiply(constant(0), C, C, Beta, C);
}

void Call::updateSymmetric(const Factor &Alpha, const Matrix &A, const Matrix &B,
                           const Factor &Beta, const Matrix &C, bool Twice) const {
  bool Conjugates = C.Flags & Layout::Hermitian;
  cublasOperation_t Flip = Conjugates ? CUBLAS_OP_C : CUBLAS_OP_T;
  multiply(Alpha, A, apply(Flip, B), Beta, C);
  if (Twice)
    multiply(Conjugates ? Alpha.conjugate() : Alpha, B, apply(Flip, A), constant(1), C);
}

/// Halves the triangle, so that nearly all the work is in products.
void Call::solve(const Matrix &Triangle, const Matrix &B) const {
  constexpr Index Smallest = 32;
  Index Size = Triangle.Rows;
  if (B.isEmpty() || Batches == 0)
    return;
  require(Triangle.Data && B.Data);
  if (Size <= Smallest) {
    Index Blocks = blocksFor(B.Columns * Batches);
    auto Solver = IsListed
                      ? CU2CL_LAUNCHER(BlasListedImages[Kind], substituteListed, Stream, Blocks)
                      : CU2CL_LAUNCHER(BlasMatrixImages[Kind], substitute, Stream, Blocks);
    return Solver(Triangle, B, Batches, Triangle.Data, B.Data);
  }
  Index Cut = divideUp(Size / 2, Smallest) * Smallest;
  auto Part = [&](Index First, Index End) { return B.block(First, 0, End - First, B.Columns); };
  auto SolvePart = [&](Index First, Index End) {
    solve(Triangle.block(First, First, End - First, End - First), Part(First, End));
  };
  // Of a band, only the rows near the cut touch the other half.
  Index Reach = std::max(Triangle.Below, Triangle.Above);
  Index Low = std::max<Index>(Cut - Reach, 0), High = std::min(Cut + Reach, Size);
  if (Triangle.Above == 0) {
    SolvePart(0, Cut);
    multiply(constant(-1), Triangle.block(Cut, Low, High - Cut, Cut - Low), Part(Low, Cut),
             constant(1), Part(Cut, High));
    SolvePart(Cut, Size);
  } else {
    SolvePart(Cut, Size);
    multiply(constant(-1), Triangle.block(Low, Cut, Cut - Low, High - Cut), Part(Cut, High),
             constant(1), Part(Low, Cut));
    SolvePart(0, Cut);
  }
}

cudaDataType choosePrecision(Call &Work, cublasComputeType_t Compute, cudaDataType A,
                             cudaDataType B, cudaDataType C) {
  bool IsNarrow = A == CUDA_R_16F || A == CUDA_R_16BF || A == CUDA_R_8I;
  cudaDataType Scalars = isComplex(C) ? C : CUDA_R_32F;
  bool Exists = false;
  switch (Compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    Scalars = CUDA_R_16F;
    Exists = A == Scalars && C == Scalars;
    break;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
    Exists = IsNarrow ? C == CUDA_R_32F || (C == A && A != CUDA_R_8I)
                      : C == A && realTypeOf(A) == CUDA_R_32F;
    break;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    Scalars = C;
    Exists = C == A && realTypeOf(A) == CUDA_R_64F;
    break;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    Scalars = CUDA_R_32I;
    Exists = A == CUDA_R_8I && C == Scalars;
    break;
  }
  requireSupport(Exists && A == B);
  Work.Kind = precisionOf(Scalars);
  return Scalars;
}

} // namespace cu2cl::libraries::blas
