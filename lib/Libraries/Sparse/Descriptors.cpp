#include "Descriptors.h"

#include <cstring>

namespace cu2cl::libraries::sparse {
namespace {

bool isWide(cusparseIndexType_t Type) {
  requireSupport(Type != CUSPARSE_INDEX_16U);
  require(Type == CUSPARSE_INDEX_32I || Type == CUSPARSE_INDEX_64I);
  return Type == CUSPARSE_INDEX_64I;
}

cusparseIndexType_t indexType(bool IsWide) {
  return IsWide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
}

SparseMatrix describe(cusparseFormat_t Format, Index Rows, Index Columns, Index Entries,
                      const void *Lines, const void *Places, const void *Values,
                      cusparseIndexType_t OfLines, cusparseIndexType_t OfPlaces,
                      cusparseIndexBase_t Base, cudaDataType Type) {
  require(Rows >= 0 && Columns >= 0 && Entries >= 0 && unsigned(Base) <= CUSPARSE_INDEX_BASE_ONE);
  // A position in the matrix is one number.
  requireSupport(Columns == 0 || Rows < LLONG_MAX / Columns);
  bool ByColumns = Format == CUSPARSE_FORMAT_CSC;
  return {{ByColumns ? Columns : Rows, ByColumns ? Rows : Columns, Entries, Type, Base,
           Format != CUSPARSE_FORMAT_COO, isWide(OfLines), isWide(OfPlaces), false},
          const_cast<void *>(Lines),
          const_cast<void *>(Places),
          const_cast<void *>(Values),
          ByColumns};
}

template <class T, class... Arguments>
cusparseStatus_t createCompressed(cusparseFormat_t Format, T **Out, Arguments... Given) {
  return create(Out, [&] {
    SparseMatrix Made = describe(Format, Given...);
    require(Made.Shape.Entries <= Made.rows() * Made.columns());
    return Made;
  });
}

template <class T>
cusparseStatus_t createCoo(cusparseFormat_t Format, T **Out, Index Rows, Index Columns,
                           Index Entries, const void *Lines, const void *Places, const void *Values,
                           cusparseIndexType_t OfIndices, cusparseIndexBase_t Base,
                           cudaDataType Type) {
  return createCompressed(Format, Out, Rows, Columns, Entries, Lines, Places, Values, OfIndices,
                          OfIndices, Base, Type);
}

template <class T, class... Arguments>
cusparseStatus_t createSparseVector(Index Rows, T **Out, Index Size, Index Entries,
                                    Arguments... Given) {
  if (Entries > Size)
    return CUSPARSE_STATUS_INVALID_VALUE;
  return createCoo(CUSPARSE_FORMAT_COO, Out, Rows, Size, Entries, nullptr, Given...);
}

template <class T>
cusparseStatus_t createDenseVector(Index Columns, T **Out, Index Size, const void *Values,
                                   cudaDataType Type) {
  return create(Out, [&] {
    require(Size >= 0);
    return DenseMatrix{Matrix::dense(Values, Type, Size, Columns, 0)};
  });
}

SparseMatrix &withFormat(cusparseFormat_t Format, cusparseSpMatDescr_t Descriptor) {
  require(required(Descriptor).format() == Format);
  return *Descriptor;
}

cusparseStatus_t getParts(cusparseFormat_t Format, cusparseSpMatDescr_t Descriptor, int64_t *Rows,
                          int64_t *Columns, int64_t *Entries, void **Lines, void **Places,
                          void **Values, cusparseIndexType_t *OfLines,
                          cusparseIndexType_t *OfPlaces, cusparseIndexBase_t *Base,
                          cudaDataType *Type) {
  return api([&] {
    const SparseMatrix &Of = withFormat(Format, Descriptor);
    required(Rows) = Of.rows();
    required(Columns) = Of.columns();
    required(Entries) = Of.Shape.Entries;
    required(Lines) = Of.Lines;
    required(Places) = Of.Places;
    required(Values) = Of.Values;
    required(OfLines) = indexType(Of.Shape.HasWideLines);
    required(OfPlaces) = indexType(Of.Shape.HasWidePlaces);
    required(Base) = cusparseIndexBase_t(Of.Shape.Base);
    required(Type) = Of.Shape.Type;
  });
}

cusparseStatus_t setPointers(cusparseFormat_t Format, cusparseSpMatDescr_t Descriptor, void *Lines,
                             void *Places, void *Values) {
  return api([&] {
    SparseMatrix &Of = withFormat(Format, Descriptor);
    Of.Lines = Lines;
    Of.Places = Places;
    Of.Values = Values;
  });
}

cusparseStatus_t setBatches(cusparseFormat_t Format, cusparseSpMatDescr_t Descriptor, int Batches,
                            Index LinesStep, Index EntriesStep) {
  return api([&] {
    SparseMatrix &Of = withFormat(Format, Descriptor);
    require(Batches > 0 && LinesStep >= 0 && EntriesStep >= 0);
    Of.Batches = Batches;
    Of.LinesStep = Batches == 1 ? 0 : LinesStep;
    Of.EntriesStep = Batches == 1 ? 0 : EntriesStep;
  });
}

template <class Descriptor>
auto attributeOf(Descriptor *Of, cusparseSpMatAttribute_t Which, const void *Data, size_t Bytes) {
  require(Of && Data && Bytes == sizeof(int) && unsigned(Which) <= CUSPARSE_SPMAT_DIAG_TYPE);
  using Pointer = std::conditional_t<std::is_const_v<Descriptor>, const void *, void *>;
  return Which == CUSPARSE_SPMAT_FILL_MODE ? Pointer(&Of->Triangle.FillMode)
                                           : Pointer(&Of->Triangle.DiagType);
}

} // namespace

cusparseFormat_t SparseMatrix::format() const {
  return !Shape.IsCompressed ? CUSPARSE_FORMAT_COO
         : LinesAreColumns   ? CUSPARSE_FORMAT_CSC
                             : CUSPARSE_FORMAT_CSR;
}

SparseMatrix SparseMatrix::inBatch(Index Batch) const {
  auto Skip = [&](void *Array, Index Step, size_t Bytes) -> void * {
    return static_cast<char *>(Array) + Batch * Step * Bytes;
  };
  SparseMatrix One = *this;
  One.Lines = Skip(Lines, LinesStep, Shape.HasWideLines ? 8 : 4);
  One.Places = Skip(Places, EntriesStep, Shape.HasWidePlaces ? 8 : 4);
  One.Values = Skip(Values, EntriesStep, sizeOf(Shape.Type));
  return One;
}

void SparseMatrix::requireArrays() const {
  require(Shape.Entries == 0 || (Places && Values && (Lines || Shape.Lines == 1)));
}

SparseMatrix narrowMatrix(cusparseFormat_t Format, int Rows, int Columns, int Entries,
                          const int *Lines, const int *Places, cusparseIndexBase_t Base) {
  return describe(Format, Rows, Columns, Entries, Lines, Places, nullptr, CUSPARSE_INDEX_32I,
                  CUSPARSE_INDEX_32I, Base, CUDA_R_32I);
}

SparseMatrix generalCsr(int Rows, int Columns, cusparseMatDescr_t Descriptor, int Entries,
                        const int *Starts, const int *Places, const void *Values,
                        cudaDataType Type) {
  require(required(Descriptor).Type == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  require(Entries == 0 || (Starts && Places));
  SparseMatrix Made = narrowMatrix(CUSPARSE_FORMAT_CSR, Rows, Columns, Entries, Starts, Places,
                                   Descriptor->IndexBase);
  Made.Values = const_cast<void *>(Values);
  Made.Shape.Type = Type;
  return Made;
}

SparseMatrix apply(cusparseOperation_t Operation, SparseMatrix Stored) {
  require(unsigned(Operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  Stored.LinesAreColumns ^= Operation != CUSPARSE_OPERATION_NON_TRANSPOSE;
  Stored.Shape.IsConjugated = Operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return Stored;
}

DenseMatrix apply(cusparseOperation_t Operation, const DenseMatrix &Stored) {
  require(unsigned(Operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  if (Operation == CUSPARSE_OPERATION_NON_TRANSPOSE)
    return Stored;
  return {
      Stored.transposed().with(Operation == CUSPARSE_OPERATION_TRANSPOSE ? 0 : Layout::Conjugated),
      Stored.Batches};
}

Factor factorOf(const cusparseContext &Handle, const void *Address, cudaDataType Type) {
  return {precisionOf(Type), Address, Type, Handle.PointerMode == CUSPARSE_POINTER_MODE_DEVICE};
}

void deliver(const cusparseContext &Handle, int *Result, int Number) {
  require(Result);
  if (Handle.PointerMode == CUSPARSE_POINTER_MODE_DEVICE)
    copyAndWait(Result, &Number, sizeof Number, Handle.Stream);
  else
    *Result = Number;
}

CU2CL_ENTRY(cusparseCreateCsr, 11, createCompressed, CUSPARSE_FORMAT_CSR)
CU2CL_ENTRY(cusparseCreateCsc, 11, createCompressed, CUSPARSE_FORMAT_CSC)
CU2CL_ENTRY(cusparseCreateCoo, 10, createCoo, CUSPARSE_FORMAT_COO)
CU2CL_ENTRY(cusparseCreateConstCsr, 11, createCompressed, CUSPARSE_FORMAT_CSR)
CU2CL_ENTRY(cusparseCreateConstCsc, 11, createCompressed, CUSPARSE_FORMAT_CSC)
CU2CL_ENTRY(cusparseCreateConstCoo, 10, createCoo, CUSPARSE_FORMAT_COO)
CU2CL_ENTRY(cusparseCreateSpVec, 8, createSparseVector, 1)
CU2CL_ENTRY(cusparseCreateConstSpVec, 8, createSparseVector, 1)
CU2CL_ENTRY(cusparseCreateDnVec, 4, createDenseVector, 1)
CU2CL_ENTRY(cusparseCreateConstDnVec, 4, createDenseVector, 1)
CU2CL_ENTRY(cusparseCsrGet, 11, getParts, CUSPARSE_FORMAT_CSR)
CU2CL_ENTRY(cusparseCscGet, 11, getParts, CUSPARSE_FORMAT_CSC)
CU2CL_ENTRY(cusparseCsrSetPointers, 4, setPointers, CUSPARSE_FORMAT_CSR)
CU2CL_ENTRY(cusparseCscSetPointers, 4, setPointers, CUSPARSE_FORMAT_CSC)
CU2CL_ENTRY(cusparseCooSetPointers, 4, setPointers, CUSPARSE_FORMAT_COO)
CU2CL_ENTRY(cusparseCsrSetStridedBatch, 4, setBatches, CUSPARSE_FORMAT_CSR)

} // namespace cu2cl::libraries::sparse

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::sparse;

cusparseStatus_t cusparseCreate(cusparseHandle_t *Handle) {
  return create(Handle, [] {
    startDevice(CUSPARSE_STATUS_NOT_INITIALIZED);
    return cusparseContext();
  });
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *Out) { return create(Out); }
cusparseStatus_t cusparseDestroy(cusparseHandle_t Handle) { return destroy(Handle); }
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t Doomed) { return destroy(Doomed); }

cusparseStatus_t cusparseGetVersion(cusparseHandle_t, int *Version) {
  return api([&] { required(Version) = CUSPARSE_VERSION; });
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType Type, int *Value) {
  return api([&] {
    required(Value) = versionPart(Type, CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH);
  });
}

static const char *describeStatus(cusparseStatus_t Status, bool ByName) {
  switch (Status) {
#define CU2CL_STATUS(Name, Message)                                                                \
  case CUSPARSE_STATUS_##Name:                                                                     \
    return ByName ? "CUSPARSE_STATUS_" #Name : Message;
    CU2CL_STATUS(SUCCESS, "success")
    CU2CL_STATUS(NOT_INITIALIZED, "initialization error")
    CU2CL_STATUS(ALLOC_FAILED, "out of memory")
    CU2CL_STATUS(INVALID_VALUE, "invalid value")
    CU2CL_STATUS(ARCH_MISMATCH, "architecture mismatch")
    CU2CL_STATUS(MAPPING_ERROR, "texture memory mapping error")
    CU2CL_STATUS(EXECUTION_FAILED, "kernel launch failure")
    CU2CL_STATUS(INTERNAL_ERROR, "internal error")
    CU2CL_STATUS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported")
    CU2CL_STATUS(ZERO_PIVOT, "zero pivot")
    CU2CL_STATUS(NOT_SUPPORTED, "operation not supported")
    CU2CL_STATUS(INSUFFICIENT_RESOURCES, "insufficient resources")
  }
  return "unrecognized error code";
}

const char *cusparseGetErrorName(cusparseStatus_t Status) { return describeStatus(Status, true); }
const char *cusparseGetErrorString(cusparseStatus_t Status) {
  return describeStatus(Status, false);
}

/// A pair of functions for one member of a descriptor.
#define CU2CL_MEMBER(Prefix, Name, Descriptor, Member)                                             \
  cusparseStatus_t Prefix##Set##Name(Descriptor *Of, decltype(Descriptor::Member) Value) {         \
    return api([&] { required(Of).Member = Value; });                                              \
  }                                                                                                \
  cusparseStatus_t Prefix##Get##Name(Descriptor *Of, decltype(Descriptor::Member) *Value) {        \
    return api([&] { required(Value) = required(Of).Member; });                                    \
  }
CU2CL_MEMBER(cusparse, Stream, cusparseContext, Stream)
CU2CL_MEMBER(cusparse, PointerMode, cusparseContext, PointerMode)
CU2CL_MEMBER(cusparseSpMat, Values, cusparseSpMatDescr, Values)
CU2CL_MEMBER(cusparseSpVec, Values, cusparseSpVecDescr, Values)
CU2CL_MEMBER(cusparseDnMat, Values, cusparseDnMatDescr, Data)
CU2CL_MEMBER(cusparseDnVec, Values, cusparseDnVecDescr, Data)

#define CU2CL_PROPERTY(Member, Last)                                                               \
  cusparseStatus_t cusparseSetMat##Member(cusparseMatDescr_t Of, decltype(Last) Value) {           \
    return api([&] {                                                                               \
      require(unsigned(Value) <= Last);                                                            \
      required(Of).Member = Value;                                                                 \
    });                                                                                            \
  }                                                                                                \
  decltype(Last) cusparseGetMat##Member(cusparseMatDescr_t Of) {                                   \
    return Of ? Of->Member : cusparseMatDescr().Member;                                            \
  }
CU2CL_PROPERTY(Type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
CU2CL_PROPERTY(FillMode, CUSPARSE_FILL_MODE_UPPER)
CU2CL_PROPERTY(DiagType, CUSPARSE_DIAG_TYPE_UNIT)
CU2CL_PROPERTY(IndexBase, CUSPARSE_INDEX_BASE_ONE)

cusparseStatus_t cusparseCooGet(cusparseSpMatDescr_t Of, int64_t *Rows, int64_t *Columns,
                                int64_t *Entries, void **Lines, void **Places, void **Values,
                                cusparseIndexType_t *OfIndices, cusparseIndexBase_t *Base,
                                cudaDataType *Type) {
  return getParts(CUSPARSE_FORMAT_COO, Of, Rows, Columns, Entries, Lines, Places, Values, OfIndices,
                  OfIndices, Base, Type);
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t Of, int Batches, int64_t Step) {
  return setBatches(CUSPARSE_FORMAT_COO, Of, Batches, Step, Step);
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t Of, int *Batches) {
  return api([&] { required(Batches) = required(Of).Batches; });
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t Of, int64_t *Rows, int64_t *Columns,
                                      int64_t *Entries) {
  return api([&] {
    required(Rows) = required(Of).rows();
    required(Columns) = Of->columns();
    required(Entries) = Of->Shape.Entries;
  });
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t Of, cusparseFormat_t *Format) {
  return api([&] { required(Format) = required(Of).format(); });
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t Of,
                                           cusparseIndexBase_t *Base) {
  return api([&] { required(Base) = cusparseIndexBase_t(required(Of).Shape.Base); });
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t Of,
                                           cusparseSpMatAttribute_t Which, void *Data,
                                           size_t Bytes) {
  return api([&] { std::memcpy(Data, attributeOf(Of, Which, Data, Bytes), Bytes); });
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t Of, cusparseSpMatAttribute_t Which,
                                           void *Data, size_t Bytes) {
  return api([&] { std::memcpy(attributeOf(Of, Which, Data, Bytes), Data, Bytes); });
}

cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t Of, int64_t *Size, void **Values,
                                  cudaDataType *Type) {
  return api([&] {
    required(Size) = required(Of).Rows;
    required(Values) = Of->Data;
    required(Type) = Of->Type;
  });
}

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t *Out, int64_t Rows, int64_t Columns,
                                     int64_t Ld, void *Values, cudaDataType Type,
                                     cusparseOrder_t Order) {
  return create(Out, [&] {
    bool ByRows = Order == CUSPARSE_ORDER_ROW;
    require(Rows >= 0 && Columns >= 0 && (ByRows || Order == CUSPARSE_ORDER_COL) &&
            Ld >= (ByRows ? Columns : Rows));
    return cusparseDnMatDescr{{ByRows ? Matrix::dense(Values, Type, Columns, Rows, Ld).transposed()
                                      : Matrix::dense(Values, Type, Rows, Columns, Ld)},
                              Order};
  });
}

cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t *Out, int64_t Rows,
                                          int64_t Columns, int64_t Ld, const void *Values,
                                          cudaDataType Type, cusparseOrder_t Order) {
  return cusparseCreateDnMat(const_cast<cusparseDnMatDescr_t *>(Out), Rows, Columns, Ld,
                             const_cast<void *>(Values), Type, Order);
}

cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t Of, int64_t *Rows, int64_t *Columns,
                                  int64_t *Ld, void **Values, cudaDataType *Type,
                                  cusparseOrder_t *Order) {
  return api([&] {
    required(Rows) = required(Of).Rows;
    required(Columns) = Of->Columns;
    required(Ld) = Of->Order == CUSPARSE_ORDER_ROW ? Of->RowStep : Of->ColumnStep;
    required(Values) = Of->Data;
    required(Type) = Of->Type;
    required(Order) = Of->Order;
  });
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t Of, int Batches, int64_t Step) {
  return api([&] {
    require(Of && Batches > 0 && Step >= 0);
    Of->Batches = Batches;
    Of->BatchStep = Batches == 1 ? 0 : Step;
  });
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t Of, int *Batches,
                                              int64_t *Step) {
  return api([&] {
    required(Batches) = required(Of).Batches;
    required(Step) = Of->BatchStep;
  });
}
