// The product and the sum of two sparse matrices.

#include "Keys.h"

/// The result, from when it is computed until it is copied to the caller's arrays.
struct cusparseSpGEMMDescr {
  cu2cl::libraries::DeviceArray Keys, Values;
  cu2cl::libraries::Index Entries = -1;
};

namespace cu2cl::libraries::sparse {
namespace {

void sumTerms(cudaStream_t Stream, cudaDataType Type, const Factor &Alpha, KeyList &Terms,
              const void *Products, cusparseSpGEMMDescr &Result) {
  const char *Image = SparseExpandImages[precisionOf(Type)];
  Scratch Ranks(Stream, Terms.Count * sizeof(Index));
  Terms.sort();
  CU2CL_LAUNCHER(Image, markNewKeys, Stream, blocksFor(Terms.Count))(Terms.Count, Terms.Keys,
                                                                     Ranks.get<Index>());
  Result.Entries = accumulate(Stream, Ranks.get<Index>(), Terms.Count);
  Result.Keys.resize(Result.Entries * sizeof(Index));
  CU2CL_LAUNCHER(Image, sumProducts, Stream, blocksFor(Terms.Count))(
      Terms.Count, Alpha.Parameter, Alpha.OnDevice, Terms.Keys, Terms.Order, Ranks.get<Index>(),
      Products, Result.Keys.get<Index>(), Result.Values.resize(Result.Entries * sizeOf(Type)));
}

/// Fills those of C's arrays that are not null.
void copyResult(cudaStream_t Stream, const cusparseSpGEMMDescr &Result, SparseMatrix C) {
  C.Shape.Entries = Result.Entries;
  CU2CL_INDEX_LAUNCHER(writePattern, Stream, Result.Entries + C.rows() + 1)(
      C.Shape, Result.Keys.get<Index>(), C.Lines, C.Places);
  if (C.Values)
    check(cudaMemcpyAsync(C.Values, Result.Values.get(), Result.Entries * sizeOf(C.Shape.Type),
                          cudaMemcpyDefault, Stream));
}

void compute(const cusparseContext &Handle, const Factor &Alpha, const SparseMatrix &A,
             const SparseMatrix &B, cusparseSpGEMMDescr &Result) {
  cudaStream_t Stream = Handle.Stream;
  const char *Image = SparseExpandImages[precisionOf(A.Shape.Type)];
  Index Factors = B.Shape.Entries == 0 ? 0 : A.Shape.Entries;
  Scratch Ends(Stream, Factors * sizeof(Index));
  auto List = [&](Index *Keys, Index *Order, void *Products) {
    CU2CL_LAUNCHER(Image, listProducts, Stream, blocksFor(Factors))(
        A.Shape, B.Shape, A.Lines, A.Places, A.Values, B.Lines, B.Places, B.Values,
        Ends.get<Index>(), Keys, Order, Products);
  };
  List(nullptr, nullptr, nullptr);
  KeyList Terms(Stream, accumulate(Stream, Ends.get<Index>(), Factors));
  Scratch Products(Stream, Terms.Count * sizeOf(A.Shape.Type));
  List(Terms.Keys, Terms.Order, Products.get());
  sumTerms(Stream, A.Shape.Type, Alpha, Terms, Products.get(), Result);
}

enum Stage { Estimate, Compute, Copy };

/// A stage that has a buffer is called twice, and first only tells its size.
template <Stage Which>
void multiply(const cusparseContext &Handle, cusparseOperation_t OnA, cusparseOperation_t OnB,
              const void *Alpha, const SparseMatrix *A, const SparseMatrix *B, const void *Beta,
              SparseMatrix *C, cudaDataType Type, int /*Algorithm*/, cusparseSpGEMMDescr *Result,
              size_t *Bytes, void *Buffer) {
  require(A && B && C && Result && A->columns() == B->rows() && C->rows() == A->rows() &&
          C->columns() == B->columns());
  Factor OfC = factorOf(Handle, Beta, Type);
  requireSupport(OnA == CUSPARSE_OPERATION_NON_TRANSPOSE && OnB == OnA &&
                 precisionOf(Type) != Integer && typeOf(precisionOf(Type)) == Type &&
                 (OfC.is(0) || OfC.OnDevice));
  for (const SparseMatrix *Each : {A, B, static_cast<const SparseMatrix *>(C)})
    requireSupport(Each->format() == CUSPARSE_FORMAT_CSR && Each->Shape.Type == Type);
  if (Which != Copy && !Buffer) {
    required(Bytes) = BufferBytes;
  } else if (Which == Compute) {
    A->requireArrays();
    B->requireArrays();
    compute(Handle, factorOf(Handle, Alpha, Type), *A, *B, *Result);
    C->Shape.Entries = Result->Entries;
  } else if (Which == Copy) {
    require(C->Shape.Entries == Result->Entries);
    C->requireArrays();
    copyResult(Handle.Stream, *Result, *C);
  }
}

/// Returns the number of entries. Without C's values, it finds only the pattern.
Index add(cudaStream_t Stream, const Factor &Alpha, const SparseMatrix &A, const Factor &Beta,
          const SparseMatrix &B, const SparseMatrix &C) {
  Precision Kind = precisionOf(C.Shape.Type);
  KeyList Terms(Stream, A.Shape.Entries + B.Shape.Entries);
  Scratch Products(Stream, C.Values ? Terms.Count * sizeOf(C.Shape.Type) : 0);
  auto List = [&](const Factor &Weight, const SparseMatrix &Of, Index First) {
    CU2CL_LAUNCHER(SparseExpandImages[Kind], listEntries, Stream, blocksFor(Of.Shape.Entries))(
        Of.Shape, Weight.Parameter, First, Weight.OnDevice, Of.Lines, Of.Places, Of.Values,
        Terms.Keys, Terms.Order, Products.get());
  };
  List(Alpha, A, 0);
  List(Beta, B, A.Shape.Entries);
  cusparseSpGEMMDescr Result;
  sumTerms(Stream, C.Shape.Type, {Kind, 1}, Terms, Products.get(), Result);
  copyResult(Stream, Result, C);
  return Result.Entries;
}

void addPatterns(const cusparseContext &Handle, int Rows, int Columns, cusparseMatDescr_t OfA,
                 int InA, const int *AStarts, const int *APlaces, cusparseMatDescr_t OfB, int InB,
                 const int *BStarts, const int *BPlaces, cusparseMatDescr_t OfC, int *CStarts,
                 int *Entries, void * /*Buffer*/) {
  auto Describe = [&](auto... Given) {
    return generalCsr(Rows, Columns, Given..., nullptr, CUDA_R_32F);
  };
  require(CStarts);
  deliver(Handle, Entries,
          add(Handle.Stream, {Float, 1}, Describe(OfA, InA, AStarts, APlaces), {Float, 1},
              Describe(OfB, InB, BStarts, BPlaces), Describe(OfC, 0, CStarts, nullptr)));
}

template <cudaDataType Type>
void addValues(const cusparseContext &Handle, int Rows, int Columns, const void *Alpha,
               cusparseMatDescr_t OfA, int InA, const void *A, const int *AStarts,
               const int *APlaces, const void *Beta, cusparseMatDescr_t OfB, int InB, const void *B,
               const int *BStarts, const int *BPlaces, cusparseMatDescr_t OfC, void *C,
               int *CStarts, int *CPlaces, void * /*Buffer*/) {
  auto Describe = [&](auto... Given) { return generalCsr(Rows, Columns, Given..., Type); };
  require((A || InA == 0) && (B || InB == 0) && ((C && CPlaces) || (InA == 0 && InB == 0)));
  add(Handle.Stream, factorOf(Handle, Alpha, Type), Describe(OfA, InA, AStarts, APlaces, A),
      factorOf(Handle, Beta, Type), Describe(OfB, InB, BStarts, BPlaces, B),
      Describe(OfC, 0, CStarts, CPlaces, C));
}

template <class Function, class... Arguments>
cusparseStatus_t runWithoutBuffer(Function Routine, Arguments... Given) {
  return run(Routine, Given..., nullptr, nullptr);
}

} // namespace

CU2CL_ENTRY(cusparseSpGEMM_workEstimation, 13, run, multiply<Estimate>)
CU2CL_ENTRY(cusparseSpGEMM_compute, 13, run, multiply<Compute>)
CU2CL_ENTRY(cusparseSpGEMM_copy, 11, runWithoutBuffer, multiply<Copy>)
CU2CL_ENTRY(cusparseXcsrgeam2Nnz, 15, run, addPatterns)

#define CU2CL_DEFINE(L, T, Type)                                                                   \
  CU2CL_ENTRY(cusparse##L##csrgeam2_bufferSizeExt, 20, tellSize, BufferBytes)                      \
  CU2CL_ENTRY(cusparse##L##csrgeam2, 20, run, addValues<Type>)
CU2CL_FOR_EACH_SPARSE_TYPE(CU2CL_DEFINE)

} // namespace cu2cl::libraries::sparse

using namespace cu2cl::libraries::sparse;

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *Out) { return create(Out); }
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t Doomed) {
  return destroy(Doomed);
}
