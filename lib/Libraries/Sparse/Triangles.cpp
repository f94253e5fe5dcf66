// Triangular systems and incomplete factors. The analysis runs on the host, and groups the rows
// into levels whose rows do not need each other.

#include "Descriptors.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace cu2cl::libraries::sparse {
namespace {

std::vector<Index> downloadIndices(cudaStream_t Stream, const void *Array, Index Count, bool IsWide,
                                   int Base) {
  std::vector<Index> Wide(Count);
  std::vector<int> Narrow(IsWide ? 0 : Count);
  require(Array || Count == 0);
  if (IsWide)
    copyAndWait(Wide.data(), Array, Count * sizeof(Index), Stream);
  else
    copyAndWait(Narrow.data(), Array, Count * sizeof(int), Stream);
  for (Index At = 0; At < Count; ++At)
    Wide[At] = (IsWide ? Wide[At] : Narrow[At]) - Base;
  return Wide;
}

/// The line of each entry.
std::vector<Index> downloadLines(cudaStream_t Stream, const SparseMatrix &A) {
  const Pattern &Shape = A.Shape;
  if (!Shape.IsCompressed || Shape.Entries == 0)
    return downloadIndices(Stream, A.Lines, Shape.Entries, Shape.HasWideLines, Shape.Base);
  std::vector<Index> Lines,
      Starts = downloadIndices(Stream, A.Lines, Shape.Lines + 1, Shape.HasWideLines, Shape.Base);
  require(Starts[0] == 0 && Starts.back() == Shape.Entries &&
          std::is_sorted(Starts.begin(), Starts.end()));
  for (Index Line = 0; Line < Shape.Lines; ++Line)
    Lines.resize(Starts[Line + 1], Line);
  return Lines;
}

struct Groups {
  std::vector<int> Starts, Members;
};

/// Sorts the positions by their group. A negative group leaves its position out.
Groups groupBy(const std::vector<int> &GroupOf, int Count) {
  Groups Result = {std::vector<int>(Count + 1), {}};
  for (int Group : GroupOf)
    if (Group >= 0)
      ++Result.Starts[Group];
  std::partial_sum(Result.Starts.begin(), Result.Starts.end(), Result.Starts.begin());
  Result.Members.resize(Result.Starts.back());
  for (int At = GroupOf.size(); At-- > 0;)
    if (GroupOf[At] >= 0)
      Result.Members[--Result.Starts[GroupOf[At]]] = At;
  return Result;
}

} // namespace

class Analysis {
public:
  void analyze(cudaStream_t Stream, const SparseMatrix &A, bool IsLower) {
    require(A.rows() == A.columns());
    requireSupport(A.rows() < INT_MAX && A.Shape.Entries < INT_MAX);
    int Count = A.rows();
    std::vector<Index> Rows = downloadLines(Stream, A),
                       Columns = downloadIndices(Stream, A.Places, A.Shape.Entries,
                                                 A.Shape.HasWidePlaces, A.Shape.Base);
    if (A.LinesAreColumns)
      std::swap(Rows, Columns);
    std::vector<int> RowOf(Rows.size(), -1), Diagonals(Count, -1), LevelOf(Count), Needed;
    for (size_t Entry = 0; Entry < Rows.size(); ++Entry) {
      auto [Low, High] = std::minmax(Rows[Entry], Columns[Entry]);
      require(Low >= 0 && High < Count);
      if (Low == High)
        Diagonals[Low] = Entry;
      else if ((Rows[Entry] == High) == IsLower)
        RowOf[Entry] = Rows[Entry];
    }
    Groups Entries = groupBy(RowOf, Count);
    Needed.reserve(Entries.Members.size());
    for (int Entry : Entries.Members)
      Needed.push_back(Columns[Entry]);
    int Depth = 0;
    for (int Step = 0; Step < Count; ++Step) {
      int Row = IsLower ? Step : Count - 1 - Step;
      for (int At = Entries.Starts[Row]; At < Entries.Starts[Row + 1]; ++At)
        LevelOf[Row] = std::max(LevelOf[Row], LevelOf[Needed[At]] + 1);
      Depth = std::max(Depth, LevelOf[Row] + 1);
    }
    Groups Levels = groupBy(LevelOf, Depth);
    planLaunches(Levels.Starts);

    std::vector<int> All;
    auto Append = [&](const std::vector<int> &Part) -> Index {
      All.insert(All.end(), Part.begin(), Part.end());
      return All.size() - Part.size();
    };
    Plan = {Append(Levels.Starts), Append(Levels.Members),  Append(Entries.Starts),
            Append(Needed),        Append(Entries.Members), Append(Diagonals)};
    copyAndWait(Table.resize(All.size() * sizeof(int)), All.data(), All.size() * sizeof(int),
                Stream);
    FirstMissingPivot = std::find(Diagonals.begin(), Diagonals.end(), -1) - Diagonals.begin();
    Size = Count;
    EntryCount = A.Shape.Entries;
  }

  void requireFor(const SparseMatrix &A) const {
    require(Size == A.rows() && EntryCount == A.Shape.Entries);
    A.requireArrays();
  }

  Schedule Plan = {};
  DeviceArray Table;
  std::vector<LevelRange> Launches;
  /// `Size` if there is none.
  int FirstMissingPivot = -1;
  int Size = -1;

private:
  /// A run of narrow levels shares a launch.
  void planLaunches(const std::vector<int> &Starts) {
    Launches.clear();
    for (int Level = 0, End = Starts.size() - 1; Level < End; ++Level) {
      int Blocks = blocksFor(Starts[Level + 1] - Starts[Level]);
      Blocks = Blocks <= 2 ? 1 : Blocks;
      if (Blocks == 1 && !Launches.empty() && Launches.back().Blocks == 1)
        ++Launches.back().End;
      else
        Launches.push_back({Level, Level + 1, Blocks});
    }
  }

  Index EntryCount = 0;
};

struct Factorization : Analysis {
  DeviceArray ZeroPivot;
  int Base = 0;
};

} // namespace cu2cl::libraries::sparse

struct cusparseSpSVDescr : cu2cl::libraries::sparse::Analysis {};
struct cusparseSpSMDescr : cu2cl::libraries::sparse::Analysis {};
struct csrilu02Info : cu2cl::libraries::sparse::Factorization {};
struct csric02Info : cu2cl::libraries::sparse::Factorization {};

namespace cu2cl::libraries::sparse {
namespace {

void solve(const cusparseContext &Handle, cusparseOperation_t OnA, cusparseOperation_t OnB,
           const void *AlphaAt, const SparseMatrix *StoredA, const DenseMatrix *StoredB,
           const DenseMatrix *C, cudaDataType Type, int /*Algorithm*/, const Analysis *Known) {
  SparseMatrix A = apply(OnA, required(StoredA));
  DenseMatrix B = apply(OnB, required(StoredB));
  required(Known).requireFor(A);
  require(B.Rows == A.rows() && required(C).Rows == B.Rows && C->Columns == B.Columns &&
          (B.isEmpty() || (B.Data && C->Data)));
  Precision Kind = precisionOf(Type);
  requireSupport(Kind != Integer && typeOf(Kind) == Type && A.Shape.Type == Type &&
                 B.Type == Type && C->Type == Type);
  Factor Alpha = factorOf(Handle, AlphaAt, Type);
  for (LevelRange Range : Known->Launches)
    CU2CL_LAUNCHER(SparseTrianglesImages[Kind], solveLevels, Handle.Stream,
                   Range.Blocks *
                       B.Columns)(Known->Plan, Range, {A.Shape, B, *C, Alpha.Parameter, {}},
                                  A.Triangle.DiagType == CUSPARSE_DIAG_TYPE_UNIT, Alpha.OnDevice,
                                  Known->Table.get<int>(), A.Values, B.Data, C->Data);
}

void analyzeSystem(const cusparseContext &Handle, cusparseOperation_t OnA, cusparseOperation_t,
                   const void *, const SparseMatrix *A, const DenseMatrix *, const DenseMatrix *,
                   cudaDataType, int /*Algorithm*/, Analysis *Known, void * /*Buffer*/) {
  bool IsLower = required(A).Triangle.FillMode == CUSPARSE_FILL_MODE_LOWER;
  required(Known).analyze(Handle.Stream, apply(OnA, *A),
                          IsLower == (OnA == CUSPARSE_OPERATION_NON_TRANSPOSE));
}

/// A vector is a matrix that is not transposed.
template <class Function, class... Arguments>
cusparseStatus_t runOnVector(Function Routine, cusparseHandle_t Handle, cusparseOperation_t OnA,
                             Arguments... Rest) {
  return run(Routine, Handle, OnA, CUSPARSE_OPERATION_NON_TRANSPOSE, Rest...);
}

enum Stage { Analyze, Lu, Cholesky };

void factor(Stage Which, Precision Kind, const cusparseContext &Handle, int Size, int Entries,
            cusparseMatDescr_t Descriptor, const void *Values, const int *Starts,
            const int *Columns, Factorization *Known, int /*Policy*/, void * /*Buffer*/) {
  SparseMatrix A =
      generalCsr(Size, Size, Descriptor, Entries, Starts, Columns, Values, typeOf(Kind));
  required(Known).Base = A.Shape.Base;
  if (Which == Analyze)
    Known->analyze(Handle.Stream, A, /*IsLower=*/true);
  Known->requireFor(A);
  check(cudaMemcpyAsync(Known->ZeroPivot.resize(sizeof(int)), &Known->FirstMissingPivot,
                        sizeof(int), cudaMemcpyDefault, Handle.Stream));
  if (Which != Analyze)
    for (LevelRange Range : Known->Launches)
      CU2CL_LAUNCHER(SparseTrianglesImages[Kind], factorLevels, Handle.Stream, Range.Blocks)(
          Known->Plan, Range, A.Shape.Base, Which == Cholesky, Known->Table.get<int>(), Starts,
          Columns, A.Values, Known->ZeroPivot.get<int>());
}

template <class... Arguments>
cusparseStatus_t runFactor(Stage Which, cudaDataType Type, cusparseHandle_t Handle,
                           Arguments... Given) {
  return api([&] { factor(Which, precisionOf(Type), required(Handle), Given...); });
}

void findZeroPivot(const cusparseContext &Handle, const Factorization *Known, int *Position) {
  int Row = required(Known).Size;
  if (Known->ZeroPivot.get())
    copyAndWait(&Row, Known->ZeroPivot.get(), sizeof Row, Handle.Stream);
  deliver(Handle, Position, Row == Known->Size ? -1 : Row + Known->Base);
  require(Row == Known->Size, CUSPARSE_STATUS_ZERO_PIVOT);
}

} // namespace

CU2CL_ENTRY(cusparseSpSV_bufferSize, 10, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseSpSV_analysis, 10, runOnVector, analyzeSystem)
CU2CL_ENTRY(cusparseSpSV_solve, 9, runOnVector, solve)
CU2CL_ENTRY(cusparseSpSM_bufferSize, 11, tellSize, BufferBytes)
CU2CL_ENTRY(cusparseSpSM_analysis, 11, run, analyzeSystem)
CU2CL_ENTRY(cusparseSpSM_solve, 10, run, solve)
CU2CL_ENTRY(cusparseXcsrilu02_zeroPivot, 3, run, findZeroPivot)
CU2CL_ENTRY(cusparseXcsric02_zeroPivot, 3, run, findZeroPivot)

#define CU2CL_FACTOR(Name, Which, Type)                                                            \
  CU2CL_ENTRY(Name##_bufferSize, 9, tellSize, BufferBytes)                                         \
  CU2CL_ENTRY(Name##_analysis, 10, runFactor, Analyze, Type)                                       \
  CU2CL_ENTRY(Name, 10, runFactor, Which, Type)
#define CU2CL_DEFINE(L, T, Type)                                                                   \
  CU2CL_FACTOR(cusparse##L##csrilu02, Lu, Type)                                                    \
  CU2CL_FACTOR(cusparse##L##csric02, Cholesky, Type)
CU2CL_FOR_EACH_SPARSE_TYPE(CU2CL_DEFINE)

} // namespace cu2cl::libraries::sparse

using namespace cu2cl::libraries::sparse;

cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *Out) { return create(Out); }
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *Out) { return create(Out); }
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *Out) { return create(Out); }
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t *Out) { return create(Out); }
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t Doomed) { return destroy(Doomed); }
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t Doomed) { return destroy(Doomed); }
