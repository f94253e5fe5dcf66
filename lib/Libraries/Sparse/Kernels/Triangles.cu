// Work that goes through a triangle level by level.
// variants: 4

#include "Patterns.cuh"

namespace cu2cl::libraries {

template <class Function>
__device__ void forEachRow(const Schedule &Plan, LevelRange Range, const int *Table,
                           const Function &Visit) {
  int Level = Range.First;
  do {
    for (int At = Table[Plan.Levels + Level] + blockIdx.x % Range.Blocks * BlockThreads + threadIdx.x;
         At < Table[Plan.Levels + Level + 1]; At += Range.Blocks * BlockThreads)
      Visit(Table[Plan.Rows + At]);
    __syncthreads();
  } while (++Level < Range.End);
}

CU2CL_KERNEL solveLevels(Schedule Plan, LevelRange Range, SparseProduct Job, int HasUnitDiagonal,
                         const void *AlphaAt, const int *Table, const void *Values, const void *B,
                         void *C) {
  Index Column = blockIdx.x / Range.Blocks;
  forEachRow(Plan, Range, Table, [&](int Row) {
    Value Rest = valueOf(Job.Alpha, AlphaAt) * elementOf(Job.First, B, Row, Column);
    for (int At = Table[Plan.Starts + Row]; At < Table[Plan.Starts + Row + 1]; ++At)
      Rest = Rest - entryOf(Job.Sparse, Values, Table[Plan.Entries + At]) *
                        elementOf(Job.Second, C, Table[Plan.Columns + At], Column);
    if (int Diagonal = Table[Plan.Diagonals + Row]; !HasUnitDiagonal)
      Rest = Rest / (Diagonal < 0 ? makeValue(0) : entryOf(Job.Sparse, Values, Diagonal));
    store(C, offsetOf(Job.Second, Row, Column), ValueType, Rest);
  });
}

/// A CSR matrix with sorted rows.
struct Factors {
  const int *Starts, *Columns, *Diagonals;
  Value *Values;
  int Base;

  __device__ int start(int Row) const { return Starts[Row] - Base; }
  __device__ int column(int Entry) const { return Columns[Entry] - Base; }
  __device__ Value pivot(int Row) const {
    return Diagonals[Row] < 0 ? makeValue(0) : Values[Diagonals[Row]];
  }

  /// Calls `Visit` with each pair of entries, one from each range, that are in one column.
  template <class Function>
  __device__ void match(int Own, int OwnEnd, int Other, int OtherEnd, const Function &Visit) const {
    while (Own < OwnEnd && Other < OtherEnd) {
      int Lead = Columns[Own] - Columns[Other];
      if (Lead == 0)
        Visit(Own, Other);
      Own += Lead <= 0;
      Other += Lead >= 0;
    }
  }

  __device__ void eliminate(int Row) const {
    for (int Entry = start(Row), End = start(Row + 1); Entry < End && column(Entry) < Row; ++Entry) {
      int Earlier = column(Entry);
      Value Weight = Values[Entry] = Values[Entry] / pivot(Earlier);
      match(Entry + 1, End, start(Earlier), start(Earlier + 1),
            [&](int Own, int Other) { Values[Own] = Values[Own] - Weight * Values[Other]; });
    }
  }

  __device__ void takeRoot(int Row) const {
    for (int Entry = start(Row); Entry < start(Row + 1) && column(Entry) <= Row; ++Entry) {
      int Earlier = column(Entry);
      Value Rest = Values[Entry];
      match(start(Row), Entry, start(Earlier), start(Earlier + 1), [&](int Own, int Other) {
        Rest = Rest - Values[Own] * conjugateIf(true, Values[Other]);
      });
      Values[Entry] = Earlier < Row ? Rest / pivot(Earlier) : makeValue(sqrt(fabs(realPart(Rest))));
    }
  }
};

CU2CL_KERNEL factorLevels(Schedule Plan, LevelRange Range, int Base, int IsCholesky, const int *Table,
                          const int *Starts, const int *Columns, void *Values, int *ZeroPivot) {
  Factors Matrix = {Starts, Columns, Table + Plan.Diagonals, static_cast<Value *>(Values), Base};
  forEachRow(Plan, Range, Table, [&](int Row) {
    if (IsCholesky)
      Matrix.takeRoot(Row);
    else
      Matrix.eliminate(Row);
    if (isZero(Matrix.pivot(Row)))
      atomicMin(ZeroPivot, Row);
  });
}

} // namespace cu2cl::libraries
