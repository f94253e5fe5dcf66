// LU and QR factors of many small matrices.
// variants: 4

#include "Common/Values.cuh"
#include "Kernels.h"

namespace cu2cl::libraries {

__device__ Value &at(void *Data, const Layout &Shape, int Row, int Column) {
  return static_cast<Value *>(Data)[offsetOf(Shape, Row, Column)];
}

__device__ void exchangeRows(void *Data, const Layout &Shape, int First, int Second, int Column) {
  Value Kept = at(Data, Shape, First, Column);
  at(Data, Shape, First, Column) = at(Data, Shape, Second, Column);
  at(Data, Shape, Second, Column) = Kept;
}

__device__ void divideBelowDiagonal(void *Data, const Layout &Shape, int Column, Value Divisor) {
  for (int Row = Column + 1 + threadIdx.x; Row < Shape.Rows && !isZero(Divisor); Row += BlockThreads)
    at(Data, Shape, Row, Column) = at(Data, Shape, Row, Column) / Divisor;
}

CU2CL_KERNEL factorLu(Layout Shape, int Size, void *const *A, int *Pivots, int *Infos) {
  void *Data = A[blockIdx.x];
  int Info = 0, Step = 0;
  do {
    int Best = Step;
    for (int Row = Step + 1; Pivots && Row < Size; ++Row)
      if (magnitude(at(Data, Shape, Row, Step)) > magnitude(at(Data, Shape, Best, Step)))
        Best = Row;
    Value Pivot = at(Data, Shape, Best, Step);
    if (isZero(Pivot) && Info == 0)
      Info = Step + 1;
    if (Pivots && threadIdx.x == 0)
      Pivots[Index(blockIdx.x) * Size + Step] = Best + 1;
    __syncthreads();
    for (int Column = threadIdx.x; Column < Size; Column += BlockThreads)
      exchangeRows(Data, Shape, Step, Best, Column);
    __syncthreads();
    divideBelowDiagonal(Data, Shape, Step, Pivot);
    __syncthreads();
    int Next = Step + 1;
    for (int Column = Next + threadIdx.x / 16; Column < Size; Column += BlockThreads / 16)
      for (int Row = Next + threadIdx.x % 16; Row < Size; Row += 16)
        at(Data, Shape, Row, Column) =
            at(Data, Shape, Row, Column) - at(Data, Shape, Row, Step) * at(Data, Shape, Step, Column);
    __syncthreads();
  } while (++Step < Size);
  if (Infos && threadIdx.x == 0)
    Infos[blockIdx.x] = Info;
}

/// The length of a column below the diagonal.
__device__ Real lengthBelow(void *Data, const Layout &Shape, int Column) {
  Real Scale = 0, Sum = 0;
  for (int Row = Column + 1; Row < Shape.Rows; ++Row)
    Scale = fmax(Scale, magnitude(at(Data, Shape, Row, Column)));
  for (int Row = Column + 1; Row < Shape.Rows && Scale != 0; ++Row) {
    Real Re = realPart(at(Data, Shape, Row, Column)) / Scale;
    Real Im = imaginaryPart(at(Data, Shape, Row, Column)) / Scale;
    Sum += Re * Re + Im * Im;
  }
  return Scale * sqrt(Sum);
}

/// Applies the reflection that column `Step` of `Data` holds to the columns from `First` on.
__device__ void reflect(void *Data, const Layout &Shape, int Step, Value Tau, void *Target,
                        const Layout &OfTarget, int First) {
  for (int Column = First + threadIdx.x; Column < OfTarget.Columns; Column += BlockThreads) {
    Value Dot = at(Target, OfTarget, Step, Column);
    for (int Row = Step + 1; Row < Shape.Rows; ++Row)
      Dot = Dot + conjugateIf(true, at(Data, Shape, Row, Step)) * at(Target, OfTarget, Row, Column);
    Dot = conjugateIf(true, Tau) * Dot;
    for (int Row = Step; Row < Shape.Rows; ++Row)
      at(Target, OfTarget, Row, Column) =
          at(Target, OfTarget, Row, Column) - (Row == Step ? Dot : at(Data, Shape, Row, Step) * Dot);
  }
}

CU2CL_KERNEL factorQr(Layout Shape, int Steps, Layout Sides, void *const *A, void *const *Taus,
                      void *const *C) {
  void *Data = A[blockIdx.x];
  int Step = 0;
  do {
    Value Head = at(Data, Shape, Step, Step), NewHead = Head, Tau = makeValue(0);
    if (Real Rest = lengthBelow(Data, Shape, Step); Rest != 0 || imaginaryPart(Head) != 0) {
      Real Length = hypot(hypot(realPart(Head), imaginaryPart(Head)), Rest);
      NewHead = makeValue(-copysign(Length, realPart(Head)));
      Tau = (NewHead - Head) / NewHead;
    }
    __syncthreads();
    divideBelowDiagonal(Data, Shape, Step, Head - NewHead);
    if (threadIdx.x == 0)
      at(Data, Shape, Step, Step) = NewHead;
    if (Taus && threadIdx.x == 0)
      static_cast<Value *>(Taus[blockIdx.x])[Step] = Tau;
    __syncthreads();
    reflect(Data, Shape, Step, Tau, Data, Shape, Step + 1);
    if (C)
      reflect(Data, Shape, Step, Tau, C[blockIdx.x], Sides, 0);
    __syncthreads();
  } while (++Step < Steps);
}

CU2CL_KERNEL findZeroPivots(Layout Shape, const void *const *A, int *Infos) {
  if (threadIdx.x != 0)
    return;
  int Info = 0;
  for (int Step = Shape.Columns; Step > 0; --Step)
    if (isZero(load(A[blockIdx.x], offsetOf(Shape, Step - 1, Step - 1), ValueType)))
      Info = Step;
  Infos[blockIdx.x] = Info;
}

CU2CL_KERNEL permuteRows(Layout Shape, Permutation Job, const int *Pivots,
                         const void *const *Sources, void *const *B) {
  void *Data = B[blockIdx.x];
  int Size = Shape.Rows;
  for (int Column = threadIdx.x; Column < Shape.Columns; Column += BlockThreads) {
    for (int Row = 0; Row < Size && Job.First != Permutation::FromItself; ++Row)
      at(Data, Shape, Row, Column) =
          Job.First == Permutation::FromIdentity
              ? makeValue(Row == Column)
              : load(Sources[blockIdx.x], offsetOf(Job.Source, Row, Column), ValueType);
    for (int Step = 0; Pivots && Step < Size; ++Step) {
      int Row = Job.IsBackward ? Size - 1 - Step : Step;
      exchangeRows(Data, Shape, Row, Pivots[Index(blockIdx.x) * Size + Row] - 1, Column);
    }
  }
}

CU2CL_KERNEL listMatrices(void *First, Index Step, Index Count, void **List) {
  if (Index At = threadIndex(); At < Count)
    List[At] = static_cast<Value *>(First) + At * Step;
}

} // namespace cu2cl::libraries
