// What cuSPARSE's handles and descriptors hold, and the way into each function.

#ifndef CU2CL_LIBRARIES_SPARSE_DESCRIPTORS_H
#define CU2CL_LIBRARIES_SPARSE_DESCRIPTORS_H

#include "Common/Entry.h"
#include "Common/Launch.h"
#include "Common/Operands.h"
#include "Kernels/Kernels.h"
#include "cusparse.h"

struct cusparseContext {
  cudaStream_t Stream = nullptr;
  cusparsePointerMode_t PointerMode = CUSPARSE_POINTER_MODE_HOST;
};

struct cusparseMatDescr {
  cusparseMatrixType_t Type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t FillMode = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t DiagType = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t IndexBase = CUSPARSE_INDEX_BASE_ZERO;
};

namespace cu2cl::libraries::sparse {

struct SparseMatrix {
  Index rows() const { return LinesAreColumns ? Shape.Places : Shape.Lines; }
  Index columns() const { return LinesAreColumns ? Shape.Lines : Shape.Places; }
  cusparseFormat_t format() const;
  SparseMatrix inBatch(Index Batch) const;
  /// Fails unless it has the arrays that its entries need.
  void requireArrays() const;

  Pattern Shape;
  void *Lines, *Places, *Values;
  bool LinesAreColumns = false;
  cusparseMatDescr Triangle = {};
  Index Batches = 1, LinesStep = 0, EntriesStep = 0;
};

struct DenseMatrix : Matrix {
  Index Batches = 1;
};

/// With indices of 32 bits, as the functions without descriptors have them.
SparseMatrix narrowMatrix(cusparseFormat_t Format, int Rows, int Columns, int Entries,
                          const int *Lines, const int *Places, cusparseIndexBase_t Base);
SparseMatrix generalCsr(int Rows, int Columns, cusparseMatDescr_t Descriptor, int Entries,
                        const int *Starts, const int *Places, const void *Values,
                        cudaDataType Type);

SparseMatrix apply(cusparseOperation_t Operation, SparseMatrix Stored);
DenseMatrix apply(cusparseOperation_t Operation, const DenseMatrix &Stored);

Factor factorOf(const cusparseContext &Handle, const void *Address, cudaDataType Type);

/// Gives a number to the caller, in the handle's pointer mode.
void deliver(const cusparseContext &Handle, int *Result, int Number);

/// The functions allocate what they need. Some programs take a size of 0 for a failure.
constexpr int BufferBytes = 16;

constexpr StatusCodes Codes = {CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_NOT_SUPPORTED,
                               CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_EXECUTION_FAILED};

template <class Function> cusparseStatus_t api(const Function &Body) {
  return guard<cusparseStatus_t>(Codes, Body);
}

/// For CU2CL_ENTRY: calls `Routine` with the handle's object and the other arguments.
template <class Function, class... Arguments>
cusparseStatus_t run(Function Routine, cusparseHandle_t Handle, Arguments... Given) {
  return api([&] { Routine(required(Handle), Given...); });
}

/// The same for a function that only tells a buffer's size, through its last argument.
template <class... Arguments>
cusparseStatus_t tellSize(int Bytes, cusparseHandle_t Handle, Arguments... Given) {
  return api([&] {
    require(Handle);
    required(std::get<sizeof...(Given) - 1>(std::tie(Given...))) = Bytes;
  });
}

template <class T, class Made> cusparseStatus_t create(T **Out, const Made &Make) {
  return api([&] {
    require(Out);
    *Out = new T{Make()};
  });
}

template <class T> cusparseStatus_t create(T **Out) {
  return api([&] {
    require(Out);
    *Out = new T();
  });
}

template <class T> cusparseStatus_t destroy(T *Object) {
  delete Object;
  return CUSPARSE_STATUS_SUCCESS;
}

} // namespace cu2cl::libraries::sparse

struct cusparseSpMatDescr : cu2cl::libraries::sparse::SparseMatrix {};
struct cusparseDnMatDescr : cu2cl::libraries::sparse::DenseMatrix {
  cusparseOrder_t Order;
};
/// One row, and one column.
struct cusparseSpVecDescr : cu2cl::libraries::sparse::SparseMatrix {};
struct cusparseDnVecDescr : cu2cl::libraries::sparse::DenseMatrix {};

#endif
