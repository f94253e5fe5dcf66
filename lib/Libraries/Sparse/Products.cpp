// Products with a dense result or dense operands.

#include "Descriptors.h"

namespace cu2cl::libraries::sparse {
namespace {

/// Operands may be narrower than the type of the computation, or real where it is complex.
void requireTypes(cudaDataType Compute, cudaDataType First, cudaDataType Second,
                  cudaDataType Result) {
  requireSupport(precisionOf(Compute) != Integer && typeOf(precisionOf(Compute)) == Compute);
  for (cudaDataType Type : {First, Second, Result})
    requireSupport(Type == Compute || (Type == realTypeOf(Compute) && Result == Compute) ||
                   (Compute == CUDA_R_32F && (Type == CUDA_R_16F || Type == CUDA_R_16BF ||
                                              (Type == CUDA_R_8I && Result == Compute))));
}

void requireBatches(Index Result, Index First, Index Second) {
  require((First == 1 || First == Result) && (Second == 1 || Second == Result));
}

/// Up to 16 entries for each thread of an average row.
int laneBitsFor(const Pattern &Shape) {
  int Bits = 0;
  while ((1 << Bits) < BlockThreads && (Shape.Lines << Bits) * 16 < Shape.Entries)
    ++Bits;
  return Bits;
}

void multiplyByRows(cudaStream_t Stream, Precision Kind, const Factor &Alpha, const SparseMatrix &A,
                    const Matrix &B, const Factor &Beta, const Matrix &C) {
  SparseProduct Job = {A.Shape, B, C, Alpha.Parameter, Beta.Parameter};
  const char *Image = SparseProductsImages[Kind];
  if (int LaneBits = laneBitsFor(A.Shape); C.Columns == 1)
    CU2CL_LAUNCHER(Image, multiplyVector, Stream, blocksFor(C.Rows << LaneBits))(
        Job, LaneBits, Alpha.OnDevice, Beta.OnDevice, A.Lines, A.Places, A.Values, B.Data, C.Data);
  else
    CU2CL_LAUNCHER(Image, multiplyMatrix, Stream, blocksFor(C.Rows * C.Columns))(
        Job, Alpha.OnDevice, Beta.OnDevice, A.Lines, A.Places, A.Values, B.Data, C.Data);
}

void multiplyByEntries(cudaStream_t Stream, Precision Kind, const Factor &Alpha,
                       const SparseMatrix &A, const Matrix &B, const Factor &Beta,
                       const Matrix &C) {
  const char *Image = SparseScatterImages[Kind];
  auto Scale = CU2CL_LAUNCHER(Image, scaleDense, Stream, blocksFor(C.Rows * C.Columns));
  Scratch Room(Stream);
  Matrix Sums = C;
  if (cudaDataType Type = typeOf(Kind); C.Type != Type)
    Sums = Matrix::dense(Room.allocate(C.Rows * C.Columns * sizeOf(Type)), Type, C.Rows, C.Columns,
                         C.Rows);
  if (Sums.Data != C.Data || !Beta.is(1))
    Scale(C, Sums, Beta.Parameter, Beta.OnDevice, C.Data, Sums.Data);
  CU2CL_LAUNCHER(Image, addProducts, Stream, blocksFor(A.Shape.Entries * C.Columns))(
      {A.Shape, B, Sums, Alpha.Parameter, Beta.Parameter}, A.LinesAreColumns, Alpha.OnDevice,
      A.Lines, A.Places, A.Values, B.Data, Sums.Data);
  if (Sums.Data != C.Data)
    Scale(Sums, C, Factor(Kind, 1).Parameter, nullptr, Sums.Data, C.Data);
}

/// Without `Runs`, these only check their arguments.
template <bool Runs>
void spmm(const cusparseContext &Handle, cusparseOperation_t OnA, cusparseOperation_t OnB,
          const void *Alpha, const SparseMatrix *StoredA, const DenseMatrix *StoredB,
          const void *Beta, const DenseMatrix *C, cudaDataType Compute, int /*Algorithm*/,
          void * /*Buffer*/) {
  SparseMatrix A = apply(OnA, required(StoredA));
  DenseMatrix B = apply(OnB, required(StoredB));
  require(A.columns() == B.Rows && required(C).Rows == A.rows() && C->Columns == B.Columns);
  requireTypes(Compute, A.Shape.Type, B.Type, C->Type);
  requireBatches(C->Batches, A.Batches, B.Batches);
  if (!Runs || C->isEmpty())
    return;
  A.requireArrays();
  require(C->Data && (B.Data || B.isEmpty()));
  auto Multiply = A.format() == CUSPARSE_FORMAT_CSR && A.Lines ? multiplyByRows : multiplyByEntries;
  for (Index Batch = 0; Batch < C->Batches; ++Batch)
    Multiply(Handle.Stream, precisionOf(Compute), factorOf(Handle, Alpha, Compute),
             A.inBatch(Batch), B.inBatch(Batch), factorOf(Handle, Beta, Compute),
             C->inBatch(Batch));
}

template <bool Runs>
void spmv(const cusparseContext &Handle, cusparseOperation_t OnA, const void *Alpha,
          const SparseMatrix *A, const DenseMatrix *X, const void *Beta, const DenseMatrix *Y,
          cudaDataType Compute, int Algorithm, void *Buffer) {
  spmm<Runs>(Handle, OnA, CUSPARSE_OPERATION_NON_TRANSPOSE, Alpha, A, X, Beta, Y, Compute,
             Algorithm, Buffer);
}

template <bool Runs>
void sddmm(const cusparseContext &Handle, cusparseOperation_t OnA, cusparseOperation_t OnB,
           const void *AlphaAt, const DenseMatrix *StoredA, const DenseMatrix *StoredB,
           const void *BetaAt, const SparseMatrix *C, cudaDataType Compute, int /*Algorithm*/,
           void * /*Buffer*/) {
  DenseMatrix A = apply(OnA, required(StoredA)), B = apply(OnB, required(StoredB));
  require(A.Columns == B.Rows && required(C).rows() == A.Rows && C->columns() == B.Columns);
  requireSupport(!C->LinesAreColumns);
  requireTypes(Compute, A.Type, B.Type, C->Shape.Type);
  requireBatches(C->Batches, A.Batches, B.Batches);
  if (!Runs || C->Shape.Entries == 0)
    return;
  C->requireArrays();
  require(A.isEmpty() || (A.Data && B.Data));
  Factor Alpha = factorOf(Handle, AlphaAt, Compute), Beta = factorOf(Handle, BetaAt, Compute);
  for (Index Batch = 0; Batch < C->Batches; ++Batch) {
    SparseMatrix One = C->inBatch(Batch);
    CU2CL_LAUNCHER(SparseProductsImages[precisionOf(Compute)], sampleProduct, Handle.Stream,
                   blocksFor(One.Shape.Entries))(
        {One.Shape, A.inBatch(Batch), B.inBatch(Batch), Alpha.Parameter, Beta.Parameter},
        Alpha.OnDevice, Beta.OnDevice, One.Lines, One.Places, One.Values, A.Data, B.Data);
  }
}

void spvv(const cusparseContext &Handle, cusparseOperation_t Operation, const SparseMatrix *X,
          const DenseMatrix *Y, void *Result, cudaDataType Compute, void * /*Buffer*/) {
  SparseMatrix Row = apply(Operation, required(X));
  Row.LinesAreColumns = false;
  require(Result && Row.columns() == required(Y).Rows && (Y->Data || Y->isEmpty()));
  requireTypes(Compute, Row.Shape.Type, Y->Type, Compute);
  Row.requireArrays();
  bool OnDevice = Handle.PointerMode == CUSPARSE_POINTER_MODE_DEVICE;
  Scratch Room(Handle.Stream);
  Matrix Sum = Matrix::dense(OnDevice ? Result : Room.allocate(sizeOf(Compute)), Compute, 1, 1, 1);
  Precision Kind = precisionOf(Compute);
  multiplyByEntries(Handle.Stream, Kind, {Kind, 1}, Row, *Y, {Kind, 0}, Sum);
  if (!OnDevice)
    copyAndWait(Result, Sum.Data, sizeOf(Compute), Handle.Stream);
}

void axpby(const cusparseContext &Handle, const void *Alpha, const SparseMatrix *X,
           const void *Beta, const DenseMatrix *Y) {
  SparseMatrix Column = apply(CUSPARSE_OPERATION_TRANSPOSE, required(X));
  require(Column.rows() == required(Y).Rows && (Y->Data || Y->isEmpty()));
  Precision Kind = precisionOf(Y->Type);
  requireTypes(typeOf(Kind), Column.Shape.Type, Y->Type, Y->Type);
  Column.requireArrays();
  multiplyByEntries(Handle.Stream, Kind, factorOf(Handle, Alpha, typeOf(Kind)), Column, {},
                    factorOf(Handle, Beta, typeOf(Kind)), *Y);
}

template <class Function, class... Arguments>
cusparseStatus_t checkAndTellSize(Function Check, Arguments... Given) {
  cusparseStatus_t Status = run(Check, Given...);
  return Status == CUSPARSE_STATUS_SUCCESS ? tellSize(BufferBytes, Given...) : Status;
}

} // namespace

CU2CL_ENTRY(cusparseSpMV_bufferSize, 10, checkAndTellSize, spmv<false>)
CU2CL_ENTRY(cusparseSpMV_preprocess, 10, run, spmv<false>)
CU2CL_ENTRY(cusparseSpMV, 10, run, spmv<true>)
CU2CL_ENTRY(cusparseSpMM_bufferSize, 11, checkAndTellSize, spmm<false>)
CU2CL_ENTRY(cusparseSpMM_preprocess, 11, run, spmm<false>)
CU2CL_ENTRY(cusparseSpMM, 11, run, spmm<true>)
CU2CL_ENTRY(cusparseSDDMM_bufferSize, 11, checkAndTellSize, sddmm<false>)
CU2CL_ENTRY(cusparseSDDMM_preprocess, 11, run, sddmm<false>)
CU2CL_ENTRY(cusparseSDDMM, 11, run, sddmm<true>)
CU2CL_ENTRY(cusparseSpVV_bufferSize, 7, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseSpVV, 7, run, spvv)
CU2CL_ENTRY(cusparseAxpby, 5, run, axpby)

} // namespace cu2cl::libraries::sparse
