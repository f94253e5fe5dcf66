// The product of two sparse matrices.

#include "Keys.h"

/// The result, from when it is computed until it is copied to the caller's arrays.
struct cusparseSpGEMMDescr {
  cu2cl::libraries::DeviceArray Keys, Values;
  cu2cl::libraries::Index Entries = -1;
};

namespace cu2cl::libraries::sparse {
namespace {

void compute(const cusparseContext &Handle, const Factor &Alpha, const SparseMatrix &A,
             const SparseMatrix &B, cusparseSpGEMMDescr &Result) {
  cudaStream_t Stream = Handle.Stream;
  const char *Image = SparseExpandImages[precisionOf(A.Shape.Type)];
  size_t Bytes = sizeOf(A.Shape.Type);
  Index Factors = B.Shape.Entries == 0 ? 0 : A.Shape.Entries;
  Scratch Ends(Stream, Factors * sizeof(Index));
  auto List = [&](Index *Keys, Index *Order, void *Products) {
    CU2CL_LAUNCHER(Image, listProducts, Stream, blocksFor(Factors))(
        A.Shape, B.Shape, A.Lines, A.Places, A.Values, B.Lines, B.Places, B.Values,
        Ends.get<Index>(), Keys, Order, Products);
  };
  List(nullptr, nullptr, nullptr);
  KeyList Terms(Stream, accumulate(Stream, Ends.get<Index>(), Factors));
  Scratch Products(Stream, Terms.Count * Bytes), Ranks(Stream, Terms.Count * sizeof(Index));
  List(Terms.Keys, Terms.Order, Products.get());
  Terms.sort();
  CU2CL_LAUNCHER(Image, markNewKeys, Stream, blocksFor(Terms.Count))(Terms.Count, Terms.Keys,
                                                                     Ranks.get<Index>());
  Result.Entries = accumulate(Stream, Ranks.get<Index>(), Terms.Count);
  Result.Keys.resize(Result.Entries * sizeof(Index));
  CU2CL_LAUNCHER(Image, sumProducts, Stream, blocksFor(Terms.Count))(
      Terms.Count, Alpha.Parameter, Alpha.OnDevice, Terms.Keys, Terms.Order, Ranks.get<Index>(),
      Products.get(), Result.Keys.get<Index>(), Result.Values.resize(Result.Entries * Bytes));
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
    CU2CL_INDEX_LAUNCHER(writePattern, Handle.Stream, Result->Entries + C->rows() + 1)(
        C->Shape, Result->Keys.get<Index>(), C->Lines, C->Places);
    check(cudaMemcpyAsync(C->Values, Result->Values.get(), Result->Entries * sizeOf(Type),
                          cudaMemcpyDefault, Handle.Stream));
  }
}

template <class Function, class... Arguments>
cusparseStatus_t runWithoutBuffer(Function Routine, Arguments... Given) {
  return run(Routine, Given..., nullptr, nullptr);
}

} // namespace

CU2CL_ENTRY(cusparseSpGEMM_workEstimation, 13, run, multiply<Estimate>)
CU2CL_ENTRY(cusparseSpGEMM_compute, 13, run, multiply<Compute>)
CU2CL_ENTRY(cusparseSpGEMM_copy, 11, runWithoutBuffer, multiply<Copy>)

} // namespace cu2cl::libraries::sparse

using namespace cu2cl::libraries::sparse;

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *Out) { return create(Out); }
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t Doomed) {
  return destroy(Doomed);
}
