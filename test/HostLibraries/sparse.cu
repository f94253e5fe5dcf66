// cuSPARSE's functions over its formats, index types, bases, operations and orders.
// RUN: cu2cl-nvcc -std=c++17 %s -lcusparse -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <cusparse.h>

#define ALL(Name) forType<T>(cusparseS##Name, cusparseD##Name, cusparseC##Name, cusparseZ##Name)
#define RUN(Function, ...) CHECK(Function(Handle, __VA_ARGS__))
/// For a function whose last argument is its buffer.
#define RUN_WITH_BUFFER(Function, ...)                                                             \
  (RUN(Function##_bufferSize, __VA_ARGS__, &Bytes), RUN(Function, __VA_ARGS__, buffer()))

constexpr cusparseOperation_t Plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr cusparseFormat_t Csr = CUSPARSE_FORMAT_CSR, Csc = CUSPARSE_FORMAT_CSC, Coo = CUSPARSE_FORMAT_COO;
constexpr int M = 300, N = 41, Ld = 303;

cusparseHandle_t Handle;
size_t Bytes;

void *buffer() {
  void *Memory;
  CHECK(cudaMalloc(&Memory, Bytes + 1));
  return Memory;
}

/// Some rows are empty, and one is full.
bool isScattered(int Row, int Column) { return Row == 7 || (Row % 9 != 4 && smallNumber(Row * 1009 + Column) == 3); }
bool isBanded(int Row, int Column) { return abs(Row - Column) <= 1 || abs(Row - Column) == 17; }

template <class T, class I = int> struct Sparse {
  struct Parts {
    std::vector<I> Lines, Places;
    std::vector<T> Values;
  };

  /// With `Dominant`, the diagonal outweighs the rest.
  static Parts make(cusparseFormat_t Format, int Rows, int Columns, bool Has(int, int), int Base, bool Dominant) {
    Parts Made;
    for (int Line = 0; Line < (Format == Csc ? Columns : Rows); ++Line) {
      if (Format != Coo)
        Made.Lines.push_back(Made.Values.size() + Base);
      for (int Place = 0; Place < (Format == Csc ? Rows : Columns); ++Place) {
        if (!(Format == Csc ? Has(Place, Line) : Has(Line, Place)))
          continue;
        if (Format == Coo)
          Made.Lines.push_back(Line + Base);
        Made.Places.push_back(Place + Base);
        Made.Values.push_back(Dominant && Line == Place ? number<T>(32) : number<T>(1 + (Line + Place) % 3, smallNumber(Line)));
      }
    }
    if (Format != Coo)
      Made.Lines.push_back(Made.Values.size() + Base);
    return Made;
  }

  Sparse(cusparseFormat_t Format, int Rows, int Columns, bool Has(int, int) = isScattered, int Base = 0, bool Dominant = false)
      : Host(make(Format, Rows, Columns, Has, Base, Dominant)), Lines(Host.Lines), Places(Host.Places), Values(Host.Values) {
    cusparseIndexType_t Width = sizeof(I) == 8 ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    if (Format == Coo)
      CHECK(cusparseCreateCoo(&Matrix, Rows, Columns, Entries, Lines, Places, Values, Width, cusparseIndexBase_t(Base), dataType<T>()));
    else
      CHECK((Format == Csr ? cusparseCreateCsr : cusparseCreateCsc)(&Matrix, Rows, Columns, Entries, Lines, Places, Values, Width, Width,
                                                                    cusparseIndexBase_t(Base), dataType<T>()));
  }

  void show() const { Lines.show(), Places.show(), Values.show(); }

  Parts Host;
  Array<I> Lines, Places;
  Array<T> Values;
  int Entries = Values.Count;
  cusparseSpMatDescr_t Matrix;
};

template <class T> struct Dense : Array<T> {
  Dense(int Rows, int Columns, unsigned Seed, cusparseOrder_t Order = CUSPARSE_ORDER_COL) : Array<T>(Ld * Ld, Seed) {
    CHECK(cusparseCreateDnMat(&Matrix, Rows, Columns, Ld, this->Data, dataType<T>(), Order));
    CHECK(cusparseCreateDnVec(&Vector, Rows, this->Data, dataType<T>()));
  }

  cusparseDnMatDescr_t Matrix;
  cusparseDnVecDescr_t Vector;
};

template <class T> struct Functions {
  T Alpha = number<T>(2, -1), Beta = number<T>(-0.5, 1), One = number<T>(1), Zero = number<T>(0);
  cudaDataType Type = dataType<T>();
  cusparseOperation_t Flip = IsComplex<T> ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE : CUSPARSE_OPERATION_TRANSPOSE;
  cusparseMatDescr_t General;

  template <class I> void products(cusparseFormat_t Format, int Base) {
    Sparse<T, I> A(Format, M, N, isScattered, Base);
    line("SpMV, SpMM");
    for (cusparseOperation_t Op : {Plain, CUSPARSE_OPERATION_TRANSPOSE, Flip}) {
      int Rows = Op == Plain ? M : N, Depth = M + N - Rows;
      Dense<T> X(Depth, 5, 1), Y(Rows, 5, 2), Across(5, Depth, 3, CUSPARSE_ORDER_ROW), ByRows(Rows, 5, 4, CUSPARSE_ORDER_ROW);
      RUN_WITH_BUFFER(cusparseSpMV, Op, &Alpha, A.Matrix, X.Vector, &Beta, Y.Vector, Type, CUSPARSE_SPMV_ALG_DEFAULT), Y.show();
      RUN_WITH_BUFFER(cusparseSpMM, Op, Plain, &Alpha, A.Matrix, X.Matrix, &Zero, Y.Matrix, Type, CUSPARSE_SPMM_ALG_DEFAULT), Y.show();
      RUN_WITH_BUFFER(cusparseSpMM, Op, CUSPARSE_OPERATION_TRANSPOSE, &Alpha, A.Matrix, Across.Matrix, &Beta, ByRows.Matrix, Type,
                      CUSPARSE_SPMM_ALG_DEFAULT), ByRows.show();
    }
    line("to dense and back");
    Dense<T> Full(M, N, 5, Base ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL);
    RUN_WITH_BUFFER(cusparseSparseToDense, A.Matrix, Full.Matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT), Full.show();
    CHECK(cudaMemset(A.Places, 0, A.Entries * sizeof(I)));
    CHECK(cudaMemset(A.Values, 0, A.Entries * sizeof(T)));
    RUN(cusparseDenseToSparse_bufferSize, Full.Matrix, A.Matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &Bytes);
    void *Buffer = buffer();
    RUN(cusparseDenseToSparse_analysis, Full.Matrix, A.Matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, Buffer);
    RUN(cusparseDenseToSparse_convert, Full.Matrix, A.Matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, Buffer), A.Lines.show();
    // cuSPARSE does not sort the entries of a line.
    RUN_WITH_BUFFER(cusparseSparseToDense, A.Matrix, Full.Matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT), Full.show();
  }

  void sparseResults() {
    Sparse<T> A(Csr, M, N), B(Csr, N, M), Band(Csr, M, N, isBanded), Product(Csr, M, M, [](int, int) { return true; });
    Dense<T> Left(M, 9, 1), Right(N, 9, 2);
    line("SDDMM");
    RUN_WITH_BUFFER(cusparseSDDMM, Plain, CUSPARSE_OPERATION_TRANSPOSE, &Alpha, Left.Matrix, Right.Matrix, &Beta, Band.Matrix, Type,
                    CUSPARSE_SDDMM_ALG_DEFAULT), Band.Values.show();

    line("SpGEMM");
    cusparseSpMatDescr_t C;
    cusparseSpGEMMDescr_t State;
    CHECK(cusparseCreateCsr(&C, M, M, 0, Product.Lines, nullptr, nullptr, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, Type));
    CHECK(cusparseSpGEMM_createDescr(&State));
    auto Stage = [&](auto Function, auto... Rest) {
      RUN(Function, Plain, Plain, &Alpha, A.Matrix, B.Matrix, &Zero, C, Type, CUSPARSE_SPGEMM_DEFAULT, State, Rest...);
    };
    for (auto Function : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute}) {
      Stage(Function, &Bytes, nullptr);
      Stage(Function, &Bytes, buffer());
    }
    CHECK(cusparseCsrSetPointers(C, Product.Lines, Product.Places, Product.Values));
    Stage(cusparseSpGEMM_copy), Product.show();

    line("csrgeam2");
    int Entries = -1;
    RUN(ALL(csrgeam2_bufferSizeExt), M, N, &Alpha, General, A.Entries, A.Values, A.Lines, A.Places, &Beta, General, Band.Entries,
        Band.Values, Band.Lines, Band.Places, General, Product.Values, Product.Lines, Product.Places, &Bytes);
    void *Buffer = buffer();
    RUN(cusparseXcsrgeam2Nnz, M, N, General, A.Entries, A.Lines, A.Places, General, Band.Entries, Band.Lines, Band.Places, General,
        Product.Lines, &Entries, Buffer);
    RUN(ALL(csrgeam2), M, N, &Alpha, General, A.Entries, A.Values, A.Lines, A.Places, &Beta, General, Band.Entries, Band.Values,
        Band.Lines, Band.Places, General, Product.Values, Product.Lines, Product.Places, Buffer);
    printf(" %d", Entries), Product.show();
  }

  void vectors() {
    Sparse<T> Row(Csr, 1, M);
    Dense<T> Y(M, 1, 1);
    cusparseSpVecDescr_t X;
    std::vector<T> Dot(1);
    CHECK(cusparseCreateSpVec(&X, M, Row.Entries, Row.Places, Row.Values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, Type));
    line("SpVV, Axpby, Scatter, Gather");
    RUN_WITH_BUFFER(cusparseSpVV, IsComplex<T> ? Flip : Plain, X, Y.Vector, Dot.data(), Type), printf(" %u", fingerprint(Dot));
    RUN(cusparseAxpby, &Alpha, X, &Beta, Y.Vector), Y.show();
    RUN(cusparseGather, Y.Vector, X), Row.Values.show();
    Dense<T> Other(M, 1, 2);
    RUN(cusparseScatter, X, Other.Vector), Other.show();
  }

  void conversions() {
    Sparse<T> A(Csr, M, N, isScattered, 1), B(Csc, M, N), List(Coo, M, N);
    line("Csr2csc, csr2coo, coosort, coo2csr, csrsort, nnz");
    RUN_WITH_BUFFER(cusparseCsr2cscEx2, M, N, A.Entries, A.Values, A.Lines, A.Places, B.Values, B.Lines, B.Places, Type,
                    CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ONE, CUSPARSE_CSR2CSC_ALG1), B.show();
    Array<int> Order(A.Entries, 1);
    RUN(cusparseXcsr2coo, A.Lines, A.Entries, M, Order, CUSPARSE_INDEX_BASE_ONE), Order.show();
    RUN(cusparseCreateIdentityPermutation, A.Entries, Order);
    RUN(cusparseXcoosort_bufferSizeExt, M, N, A.Entries, List.Lines, List.Places, &Bytes);
    RUN(cusparseXcoosortByColumn, M, N, A.Entries, List.Lines, List.Places, Order, buffer()), List.show(), Order.show();
    RUN(cusparseXcoo2csr, List.Places, A.Entries, N, B.Lines, CUSPARSE_INDEX_BASE_ZERO), B.Lines.show();
    Sparse<T> Sorted(Csr, M, N);
    std::vector<int> Mirrored = Sorted.Host.Places;
    for (int &Column : Mirrored)
      Column = N - 1 - Column;
    Array<int> Places(Mirrored);
    RUN(cusparseXcsrsort_bufferSizeExt, M, N, A.Entries, Sorted.Lines, Places, &Bytes);
    RUN(cusparseXcsrsort, M, N, A.Entries, General, Sorted.Lines, Places, Order, buffer()), Places.show(), Order.show();
    Dense<T> Full(M, N, 1);
    int Total = -1;
    RUN(ALL(nnz), CUSPARSE_DIRECTION_COLUMN, M, N, General, Full, Ld, Order, &Total), Order.show(), printf(" %d", Total);
  }

  /// For results that are not exact.
  void showSize(const Array<T> &Values, size_t Count) {
    std::vector<T> Host = Values.read();
    double Sum = 0;
    for (size_t At = 0; At < Count * (IsComplex<T> ? 2 : 1); ++At)
      Sum += smallNumber(At) * reinterpret_cast<RealOf<T> *>(Host.data())[At];
    printf(" %.4e", Sum);
  }

  void triangles() {
    line("SpSV, SpSM");
    for (cusparseFillMode_t Fill : {CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER})
      for (cusparseOperation_t Op : {Plain, Flip}) {
        Sparse<T> A(Op == Plain ? Csr : Coo, M, M, isBanded, 0, true);
        Dense<T> B(M, 3, 1), X(M, 3, 2);
        cusparseSpSVDescr_t OfVector;
        cusparseSpSMDescr_t OfMatrix;
        CHECK(cusparseSpMatSetAttribute(A.Matrix, CUSPARSE_SPMAT_FILL_MODE, &Fill, sizeof Fill));
        CHECK(cusparseSpSV_createDescr(&OfVector));
        CHECK(cusparseSpSM_createDescr(&OfMatrix));
#define VECTOR Op, &Alpha, A.Matrix, B.Vector, X.Vector, Type, CUSPARSE_SPSV_ALG_DEFAULT, OfVector
#define MATRIX Op, Plain, &Alpha, A.Matrix, B.Matrix, X.Matrix, Type, CUSPARSE_SPSM_ALG_DEFAULT, OfMatrix
        RUN(cusparseSpSV_bufferSize, VECTOR, &Bytes), RUN(cusparseSpSV_analysis, VECTOR, buffer());
        RUN(cusparseSpSV_solve, VECTOR), showSize(X, M);
        RUN(cusparseSpSM_bufferSize, MATRIX, &Bytes), RUN(cusparseSpSM_analysis, MATRIX, buffer());
        RUN(cusparseSpSM_solve, MATRIX), showSize(X, 3 * Ld);
      }

    line("csrilu02, csric02");
    auto Factor = [&](auto Create, auto Info, auto Size, auto Analyze, auto Compute, auto FindPivot) {
      Sparse<T> A(Csr, M, M, isBanded, 0, true);
      int Narrow, Pivot;
      CHECK(Create(&Info));
      RUN(Size, M, A.Entries, General, A.Values, A.Lines, A.Places, Info, &Narrow);
      Bytes = Narrow;
      void *Buffer = buffer();
      RUN(Analyze, M, A.Entries, General, A.Values, A.Lines, A.Places, Info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, Buffer);
      RUN(Compute, M, A.Entries, General, A.Values, A.Lines, A.Places, Info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, Buffer);
      RUN(FindPivot, Info, &Pivot), showSize(A.Values, A.Entries), printf(" %d", Pivot);
    };
    Factor(cusparseCreateCsrilu02Info, csrilu02Info_t(), ALL(csrilu02_bufferSize), ALL(csrilu02_analysis), ALL(csrilu02), cusparseXcsrilu02_zeroPivot);
    Factor(cusparseCreateCsric02Info, csric02Info_t(), ALL(csric02_bufferSize), ALL(csric02_analysis), ALL(csric02), cusparseXcsric02_zeroPivot);
  }

  Functions() {
    CHECK(cusparseCreateMatDescr(&General));
    for (cusparseFormat_t Format : {Csr, Csc, Coo}) {
      products<int>(Format, 0);
      products<long long>(Format, 1);
    }
    vectors();
    conversions();
    triangles();
    sparseResults();
  }
};

int main() {
  CHECK(cusparseCreate(&Handle));
  // One source makes the kernels of every type, and this type takes the most paths.
  Functions<cuComplex>();
  puts("");
  CHECK(cusparseDestroy(Handle));
}
