// Conversions between formats, and sorting.

#include "Keys.h"

#include <algorithm>

namespace cu2cl::libraries::sparse {

KeyList::KeyList(cudaStream_t Stream, Index Count)
    : Count(Count), Stream(Stream), Room(Stream, 2 * Count * sizeof(Index)), Spare(Stream) {
  Keys = Room.get<Index>();
  Order = Keys + Count;
}

KeyList::KeyList(cudaStream_t Stream, const SparseMatrix &Source, bool Transposes)
    : KeyList(Stream, Source.Shape.Entries) {
  require(Count == 0 || Source.Lines);
  CU2CL_INDEX_LAUNCHER(makeKeys, Stream, Count)(Source.Shape, Transposes, Source.Lines,
                                                Source.Places, Keys, Order);
}

void KeyList::sort() {
  auto *Other = static_cast<Index *>(Spare.allocate(2 * Count * sizeof(Index)));
  for (Index Run = 1; Run < Count; Run *= 2) {
    CU2CL_INDEX_LAUNCHER(mergeRuns, Stream, Count)(Count, Run, Keys, Order, Other, Other + Count);
    std::swap(Keys, Other);
    Order = Keys + Count;
  }
}

void KeyList::write(const SparseMatrix &Target) const {
  Index Threads = std::max(Count, Target.Shape.IsCompressed ? Target.Shape.Lines + 1 : 0);
  CU2CL_INDEX_LAUNCHER(writePattern, Stream, Threads)(Target.Shape, Keys, Target.Lines,
                                                      Target.Places);
}

void KeyList::gather(const void *From, void *To, cudaDataType Type) const {
  SparseMatrix Picks = {{1, Count, Count, Type, 0, false, true, true}, nullptr, Order, To};
  transferEntries(Stream, Picks, Matrix::dense(From, Type, 1, Count, 1), /*ToDense=*/false);
}

Index accumulate(cudaStream_t Stream, Index *Counts, Index Length) {
  Scratch Room(Stream, Length * sizeof(Index));
  Index *In = Counts, *Out = Room.get<Index>(), Total = 0;
  // A last pass that adds nothing brings the sums home.
  for (Index Distance = 1; Distance < Length || In != Counts; Distance *= 2) {
    CU2CL_INDEX_LAUNCHER(addEarlier, Stream, Length)(Length, Distance, In, Out);
    std::swap(In, Out);
  }
  if (Length > 0)
    copyAndWait(&Total, Counts + Length - 1, sizeof Total, Stream);
  return Total;
}

void transferEntries(cudaStream_t Stream, const SparseMatrix &Sparse, const Matrix &Dense,
                     bool ToDense) {
  Sparse.requireArrays();
  require(Dense.Data || Sparse.Shape.Entries == 0);
  CU2CL_INDEX_LAUNCHER(moveEntries, Stream, Sparse.Shape.Entries)(
      Sparse.Shape, Sparse.LinesAreColumns ? Dense.transposed() : Dense, sizeOf(Dense.Type),
      ToDense, Sparse.Lines, Sparse.Places, Sparse.Values, Dense.Data);
}

namespace {

void requireSameShape(const SparseMatrix *Sparse, const Matrix &Dense) {
  require(required(Sparse).rows() == Dense.Rows && Sparse->columns() == Dense.Columns);
  requireSupport(Sparse->Shape.Type == Dense.Type);
}

void visitNonzeros(cudaStream_t Stream, const Matrix &Dense, Index *Ends, Index *Keys) {
  require(Dense.Data || Dense.isEmpty());
  CU2CL_INDEX_LAUNCHER(findNonzeros, Stream, Dense.Rows)(
      Dense, sizeOf(Dense.Type), isComplex(Dense.Type) ? 2 : 1, Dense.Data, Ends, Keys);
}

/// The analysis counts the entries and writes the lines' starts. The conversion does all.
template <bool Converts>
void denseToSparse(const cusparseContext &Handle, const DenseMatrix *Dense, SparseMatrix *Sparse,
                   int /*Algorithm*/, void * /*Buffer*/) {
  requireSameShape(Sparse, required(Dense));
  Matrix Lines = Sparse->LinesAreColumns ? Dense->transposed() : Matrix(*Dense);
  Scratch Ends(Handle.Stream, Lines.Rows * sizeof(Index));
  visitNonzeros(Handle.Stream, Lines, Ends.get<Index>(), nullptr);
  KeyList Found(Handle.Stream, accumulate(Handle.Stream, Ends.get<Index>(), Lines.Rows));
  require(!Converts || Found.Count == Sparse->Shape.Entries);
  Sparse->Shape.Entries = Found.Count;
  if (Found.Count > 0)
    visitNonzeros(Handle.Stream, Lines, Ends.get<Index>(), Found.Keys);
  SparseMatrix Target = *Sparse;
  if (!Converts) {
    Target.Places = nullptr;
    Target.Lines = Target.Shape.IsCompressed ? Target.Lines : nullptr;
  }
  Found.write(Target);
  if (Converts)
    transferEntries(Handle.Stream, Target, *Dense, /*ToDense=*/false);
}

void sparseToDense(const cusparseContext &Handle, const SparseMatrix *Sparse,
                   const DenseMatrix *Dense, int /*Algorithm*/, void * /*Buffer*/) {
  requireSameShape(Sparse, required(Dense));
  if (Dense->isEmpty())
    return;
  Matrix Stored = Dense->RowStep == 1 && Dense->ColumnStep >= Dense->Rows ? Matrix(*Dense)
                                                                          : Dense->transposed();
  size_t Bytes = sizeOf(Stored.Type);
  require(Stored.Data);
  check(cudaMemset2DAsync(Stored.Data, Stored.ColumnStep * Bytes, 0, Stored.Rows * Bytes,
                          Stored.Columns, Handle.Stream));
  transferEntries(Handle.Stream, *Sparse, *Dense, /*ToDense=*/true);
}

template <cudaDataType Type>
void countNonzeros(const cusparseContext &Handle, cusparseDirection_t Direction, int Rows,
                   int Columns, cusparseMatDescr_t, const void *A, int Ld, int *Counts,
                   int *Total) {
  require(Rows >= 0 && Columns >= 0 && Ld >= Rows && Counts);
  Matrix Lines = Matrix::dense(A, Type, Rows, Columns, Ld);
  if (Direction == CUSPARSE_DIRECTION_COLUMN)
    Lines = Lines.transposed();
  Scratch Wide(Handle.Stream, Lines.Rows * sizeof(Index));
  visitNonzeros(Handle.Stream, Lines, Wide.get<Index>(), nullptr);
  CU2CL_INDEX_LAUNCHER(narrowIndices, Handle.Stream, Lines.Rows)(Lines.Rows, Wide.get<Index>(),
                                                                 Counts);
  deliver(Handle, Total, accumulate(Handle.Stream, Wide.get<Index>(), Lines.Rows));
}

void csrToCsc(const cusparseContext &Handle, int Rows, int Columns, int Entries, const void *Values,
              const int *RowStarts, const int *ColumnIndices, void *NewValues, int *ColumnStarts,
              int *RowIndices, cudaDataType Type, cusparseAction_t Action, cusparseIndexBase_t Base,
              int /*Algorithm*/, void * /*Buffer*/) {
  require(ColumnStarts && (Entries == 0 || (ColumnIndices && RowIndices)));
  KeyList List(
      Handle.Stream,
      narrowMatrix(CUSPARSE_FORMAT_CSR, Rows, Columns, Entries, RowStarts, ColumnIndices, Base),
      /*Transposes=*/true);
  List.sort();
  List.write(
      narrowMatrix(CUSPARSE_FORMAT_CSC, Rows, Columns, Entries, ColumnStarts, RowIndices, Base));
  if (Action == CUSPARSE_ACTION_NUMERIC)
    List.gather(Values, NewValues, Type);
}

template <cusparseFormat_t From, cusparseFormat_t To>
void convertRows(const cusparseContext &Handle, const int *Old, int Entries, int Rows, int *New,
                 cusparseIndexBase_t Base) {
  require(New || Entries == 0);
  KeyList(Handle.Stream, narrowMatrix(From, Rows, 1, Entries, Old, nullptr, Base),
          /*Transposes=*/false)
      .write(narrowMatrix(To, Rows, 1, Entries, New, nullptr, Base));
}

void identity(const cusparseContext &Handle, int Count, int *Permutation) {
  require(Count == 0 || (Count > 0 && Permutation));
  CU2CL_INDEX_LAUNCHER(narrowIndices, Handle.Stream, Count)(Count, nullptr, Permutation);
}

void sortInPlace(cudaStream_t Stream, SparseMatrix Sorted, int *Permutation) {
  size_t Bytes = Sorted.Shape.Entries * sizeof(int);
  if (Bytes == 0)
    return;
  require(Sorted.Places && Permutation);
  KeyList List(Stream, Sorted, /*Transposes=*/false);
  List.sort();
  if (Sorted.Shape.IsCompressed)
    Sorted.Lines = nullptr;
  List.write(Sorted);
  Scratch Old(Stream, Bytes);
  check(cudaMemcpyAsync(Old.get(), Permutation, Bytes, cudaMemcpyDefault, Stream));
  List.gather(Old.get(), Permutation, CUDA_R_32I);
}

template <bool ByColumns>
void sortCoo(const cusparseContext &Handle, int Rows, int Columns, int Entries, int *RowIndices,
             int *ColumnIndices, int *Permutation, void * /*Buffer*/) {
  require(Rows >= 0 && Columns >= 0);
  // The base is not known, so an index may equal its bound.
  sortInPlace(Handle.Stream,
              narrowMatrix(CUSPARSE_FORMAT_COO, INT_MAX, INT_MAX, Entries,
                           ByColumns ? ColumnIndices : RowIndices,
                           ByColumns ? RowIndices : ColumnIndices, CUSPARSE_INDEX_BASE_ZERO),
              Permutation);
}

template <cusparseFormat_t Format>
void sortLines(const cusparseContext &Handle, int Rows, int Columns, int Entries,
               cusparseMatDescr_t Descriptor, const int *Starts, int *Places, int *Permutation,
               void * /*Buffer*/) {
  sortInPlace(
      Handle.Stream,
      narrowMatrix(Format, Rows, Columns, Entries, Starts, Places, required(Descriptor).IndexBase),
      Permutation);
}

template <bool ToDense>
void transferVector(const cusparseContext &Handle, const SparseMatrix *Sparse,
                    const DenseMatrix *Dense) {
  requireSameShape(Sparse, required(Dense).transposed());
  transferEntries(Handle.Stream, *Sparse, Dense->transposed(), ToDense);
}

void gather(const cusparseContext &Handle, const DenseMatrix *Dense, const SparseMatrix *Sparse) {
  transferVector<false>(Handle, Sparse, Dense);
}

} // namespace

CU2CL_ENTRY(cusparseDenseToSparse_bufferSize, 5, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseDenseToSparse_analysis, 5, run, denseToSparse<false>)
CU2CL_ENTRY(cusparseDenseToSparse_convert, 5, run, denseToSparse<true>)
CU2CL_ENTRY(cusparseSparseToDense_bufferSize, 5, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseSparseToDense, 5, run, sparseToDense)
CU2CL_ENTRY(cusparseCsr2cscEx2_bufferSize, 15, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseCsr2cscEx2, 15, run, csrToCsc)
CU2CL_ENTRY(cusparseXcoo2csr, 6, run, convertRows<CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_CSR>)
CU2CL_ENTRY(cusparseXcsr2coo, 6, run, convertRows<CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO>)
CU2CL_ENTRY(cusparseCreateIdentityPermutation, 3, run, identity)
CU2CL_ENTRY(cusparseXcoosort_bufferSizeExt, 7, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseXcoosortByRow, 8, run, sortCoo<false>)
CU2CL_ENTRY(cusparseXcoosortByColumn, 8, run, sortCoo<true>)
CU2CL_ENTRY(cusparseXcsrsort_bufferSizeExt, 7, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseXcsrsort, 9, run, sortLines<CUSPARSE_FORMAT_CSR>)
CU2CL_ENTRY(cusparseXcscsort_bufferSizeExt, 7, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseXcscsort, 9, run, sortLines<CUSPARSE_FORMAT_CSC>)
CU2CL_ENTRY(cusparseScatter, 3, run, transferVector<true>)
CU2CL_ENTRY(cusparseGather, 3, run, gather)

#define CU2CL_DEFINE(L, T, Type) CU2CL_ENTRY(cusparse##L##nnz, 9, run, countNonzeros<Type>)
CU2CL_FOR_EACH_SPARSE_TYPE(CU2CL_DEFINE)

} // namespace cu2cl::libraries::sparse
