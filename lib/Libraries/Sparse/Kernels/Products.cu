// Products in which one thread or one group owns each result.
// variants: 4

#define CU2CL_NARROW_TYPES
#include "Patterns.cuh"

namespace cu2cl::libraries {

__device__ void finish(const SparseProduct &Job, const void *AlphaAt, const void *BetaAt, Value Sum,
                       void *Out, Index At, cudaDataType Type) {
  Value Result = scaled(valueOf(Job.Alpha, AlphaAt), Sum), Beta = valueOf(Job.Beta, BetaAt);
  store(Out, At, Type, isZero(Beta) ? Result : Result + Beta * load(Out, At, Type));
}

/// Of every `Lanes`th entry of a row with a column of B.
__device__ Value rowProduct(const SparseProduct &Job, Cell At, int Lane, int Lanes, const void *Lines,
                            const void *Places, const void *Values, const void *B) {
  const Pattern &A = Job.Sparse;
  Index First = startOf(A, Lines, At.Row) + Lane, End = startOf(A, Lines, At.Row + 1);
  Value Sum = makeValue(0);
  if (A.HasWideLines || A.HasWidePlaces || A.IsConjugated || Job.First.Flags || A.Type != ValueType ||
      Job.First.Type != ValueType) {
    for (Index Entry = First; Entry < End; Entry += Lanes)
      Sum = Sum + entryOf(A, Values, Entry) * elementOf(Job.First, B, placeOf(A, Places, Entry), At.Column);
    return Sum;
  }
  // Without a branch among them, the loads of several entries are under way at once.
  constexpr int Together = 4;
  const Value *Column = static_cast<const Value *>(B) + offsetOf(Job.First, 0, At.Column);
  for (unsigned Entry = First, Last = End; Entry < Last; Entry += Together * Lanes) {
    Value Left[Together], Right[Together];
#pragma unroll
    for (int Part = 0; Part < Together; ++Part) {
      unsigned Own = min(Entry + Part * Lanes, Last - 1);
      Left[Part] = static_cast<const Value *>(Values)[Own];
      Right[Part] = Column[(static_cast<const int *>(Places)[Own] - A.Base) * Job.First.RowStep];
    }
#pragma unroll
    for (int Part = 0; Part < Together; ++Part)
      Sum = Sum + (Entry + Part * Lanes < Last ? Left[Part] * Right[Part] : makeValue(0));
  }
  return Sum;
}

CU2CL_KERNEL multiplyVector(SparseProduct Job, int LaneBits, const void *AlphaAt, const void *BetaAt,
                            const void *Lines, const void *Places, const void *Values, const void *B,
                            void *C) {
  // A gap after each 32 keeps the rows' sums in different banks.
  __shared__ Value Partials[BlockThreads + BlockThreads / 32];
  int Lanes = 1 << LaneBits, Rows = BlockThreads >> LaneBits;
  Index FirstRow = Index(blockIdx.x) * Rows, Row = FirstRow + (threadIdx.x >> LaneBits);
  Partials[threadIdx.x + threadIdx.x / 32] =
      Row < Job.Sparse.Lines
          ? rowProduct(Job, {Row, 0}, threadIdx.x & (Lanes - 1), Lanes, Lines, Places, Values, B)
          : makeValue(0);
  __syncthreads();
  if (threadIdx.x < Rows && FirstRow + threadIdx.x < Job.Sparse.Lines) {
    Value Sum = makeValue(0);
    for (unsigned At = threadIdx.x * Lanes; At < (threadIdx.x + 1) * Lanes; ++At)
      Sum = Sum + Partials[At + At / 32];
    finish(Job, AlphaAt, BetaAt, Sum, C, offsetOf(Job.Second, FirstRow + threadIdx.x, 0),
           Job.Second.Type);
  }
}

CU2CL_KERNEL multiplyMatrix(SparseProduct Job, const void *AlphaAt, const void *BetaAt,
                            const void *Lines, const void *Places, const void *Values, const void *B,
                            void *C) {
  if (Cell At = cellOfThread(Job.Second); At.Row < Job.Second.Rows && At.Column < Job.Second.Columns)
    finish(Job, AlphaAt, BetaAt, rowProduct(Job, At, 0, 1, Lines, Places, Values, B), C,
           offsetOf(Job.Second, At.Row, At.Column), Job.Second.Type);
}

CU2CL_KERNEL sampleProduct(SparseProduct Job, const void *AlphaAt, const void *BetaAt,
                           const void *Lines, const void *Places, void *Values, const void *A,
                           const void *B) {
  Index Entry = threadIndex();
  if (Entry >= Job.Sparse.Entries)
    return;
  Index Row = lineOf(Job.Sparse, Lines, Entry), Column = placeOf(Job.Sparse, Places, Entry);
  Value Sum = makeValue(0);
  for (Index Step = 0; Step < Job.First.Columns; ++Step)
    Sum = Sum + elementOf(Job.First, A, Row, Step) * elementOf(Job.Second, B, Step, Column);
  finish(Job, AlphaAt, BetaAt, Sum, Values, Entry, Job.Sparse.Type);
}

} // namespace cu2cl::libraries
