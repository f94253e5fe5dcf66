// Levels 2 and 3.
// variants: 5

#include "Matrices.cuh"

namespace cu2cl::libraries {

CU2CL_KERNEL multiplyTiles(Product Job, const void *AlphaAt, const void *BetaAt, const void *A,
                           const void *B, void *C) {
  multiplyTile(Job, placeBlock(Job.C, ProductTile, ProductTile), valueOf(Job.Alpha, AlphaAt),
               valueOf(Job.Beta, BetaAt), A, B, C);
}

/// Of every `Lanes`th element of a row of A with the vector B.
__device__ Value partialProduct(const Layout &OfA, const Layout &OfB, Index Row, int Lane, int Lanes,
                                const void *A, const void *B) {
  Value Sum = makeValue(0);
  if (OfA.isDense() && OfA.Type == ValueType && OfB.Type == ValueType && OfB.Flags == 0) {
    const Value *Left = static_cast<const Value *>(A) + offsetOf(OfA, Row, 0);
    const Value *Right = static_cast<const Value *>(B) + OfB.Offset;
#pragma unroll 4
    for (Index At = Lane; At < OfA.Columns; At += Lanes)
      Sum = Sum + conjugateIf(OfA.Flags, Left[At * OfA.ColumnStep]) * Right[At * OfB.ColumnStep];
    return Sum;
  }
  Index Reach = OfA.Flags & Layout::Mirrored ? max(OfA.Below, OfA.Above) : -Layout::Unbounded;
  Index End = min(OfA.Columns, Row + max(OfA.Above, Reach) + 1);
  for (Index At = max(Row - max(OfA.Below, Reach), 0LL) + Lane; At < End; At += Lanes)
    Sum = Sum + element(OfA, A, Row, At) * element(OfB, B, 0, At);
  return Sum;
}

CU2CL_KERNEL multiplyColumn(Product Job, int BlockRows, const void *AlphaAt, const void *BetaAt,
                            const void *A, const void *B, void *C) {
  __shared__ Value Partials[BlockThreads];
  BlockPlace Place = placeBlock(Job.C, BlockRows, 1);
  int Lanes = BlockThreads / BlockRows;
  bool ByRows = Job.A.ColumnStep == 1;
  int Row = ByRows ? threadIdx.x / Lanes : threadIdx.x % BlockRows;
  int Lane = ByRows ? threadIdx.x % Lanes : threadIdx.x / BlockRows;
  Value Sum = makeValue(0);
  if (Place.Row + Row < Job.C.Rows)
    Sum = partialProduct(inBatch(Job.A, Place.Batch), inBatch(Job.B, Place.Batch), Place.Row + Row,
                         Lane, Lanes, A, B);
  Partials[Lane * BlockRows + Row] = Sum;
  __syncthreads();
  if (threadIdx.x < BlockRows) {
    Value Total = makeValue(0);
    for (int At = threadIdx.x; At < BlockThreads; At += BlockRows)
      Total = Total + Partials[At];
    update(inBatch(Job.C, Place.Batch), C, Place.Row + threadIdx.x, 0,
           scaled(valueOf(Job.Alpha, AlphaAt), Total), valueOf(Job.Beta, BetaAt));
  }
}

__device__ Value term(Value Factor, const Layout &Shape, const void *Data, BlockPlace At) {
  if (isZero(Factor))
    return Factor;
  Value X = element(inBatch(Shape, At.Batch), Data, At.Row, At.Column);
  // A complex 1 would turn an infinity into NaN.
  return isZero(Factor - makeValue(1)) ? X : Factor * X;
}

CU2CL_KERNEL combineElements(Product Job, int BlockRows, int Multiplies, const void *AlphaAt,
                             const void *BetaAt, const void *A, const void *B, void *C) {
  BlockPlace At = placeBlock(Job.C, BlockRows, BlockThreads / BlockRows);
  At.Row += threadIdx.x % BlockRows;
  At.Column += threadIdx.x / BlockRows;
  if (At.Row >= Job.C.Rows || At.Column >= Job.C.Columns || !isStored(Job.C, At.Row, At.Column))
    return;
  Value Left = term(valueOf(Job.Alpha, AlphaAt), Job.A, A, At);
  Value Right = term(valueOf(Job.Beta, BetaAt), Job.B, B, At);
  update(inBatch(Job.C, At.Batch), C, At.Row, At.Column, Multiplies ? Left * Right : Left + Right,
         makeValue(0));
}

#if CU2CL_VARIANT != 4
CU2CL_KERNEL substitute(Layout Triangle, Layout Sides, Index Batches, const void *A, void *B) {
  if (Index Batch = threadIndex() / Sides.Columns; Batch < Batches)
    substituteColumn(inBatch(Triangle, Batch), inBatch(Sides, Batch), threadIndex() % Sides.Columns,
                     A, B);
}
#endif

} // namespace cu2cl::libraries
