// Matrices of any layout, and the work that strided and listed batches share.

#pragma once

#define CU2CL_NARROW_TYPES
#include "Common/Values.cuh"
#include "Kernels.h"

namespace cu2cl::libraries {

inline __device__ bool isStored(const Layout &Shape, Index Row, Index Column) {
  return Row - Column <= Shape.Below && Column - Row <= Shape.Above;
}

inline __device__ Index placeOf(const Layout &Shape, Index Row, Index Column) {
  if (!(Shape.Flags & (Layout::PackedUpper | Layout::PackedLower)))
    return offsetOf(Shape, Row, Column);
  Index Low = min(Row, Column), High = max(Row, Column);
  return Shape.Flags & Layout::PackedUpper ? Low + High * (High + 1) / 2
                                           : High + Low * (2 * Shape.Rows - Low - 1) / 2;
}

inline __device__ Value element(const Layout &Shape, const void *Data, Index Row, Index Column) {
  bool Conjugates = Shape.Flags & Layout::Conjugated, IsHermitian = Shape.Flags & Layout::Hermitian;
  if (Row == Column && (Shape.Flags & Layout::UnitDiagonal))
    return makeValue(1);
  bool Mirrors = !isStored(Shape, Row, Column);
  if (Mirrors && !((Shape.Flags & Layout::Mirrored) && isStored(Shape, Column, Row)))
    return makeValue(0);
  Value X = load(Data, placeOf(Shape, Mirrors ? Column : Row, Mirrors ? Row : Column), Shape.Type);
  if (IsHermitian && Row == Column)
    return makeValue(realPart(X));
  return conjugateIf(Conjugates != (Mirrors && IsHermitian), X);
}

/// Makes the element `X` plus `Beta` times itself, if it is one that the matrix stores.
inline __device__ void update(const Layout &Shape, void *Data, Index Row, Index Column, Value X,
                              Value Beta) {
  if (Row >= Shape.Rows || Column >= Shape.Columns || !isStored(Shape, Row, Column))
    return;
  Index At = placeOf(Shape, Row, Column);
  if (!isZero(Beta))
    X = X + Beta * load(Data, At, Shape.Type);
  bool IsReal = Row == Column && (Shape.Flags & Layout::Hermitian);
  store(Data, At, Shape.Type, IsReal ? makeValue(realPart(X)) : X);
}

/// Where this block's part of a batch of matrices starts.
struct BlockPlace {
  Index Row, Column, Batch;
};

inline __device__ BlockPlace placeBlock(const Layout &Shape, unsigned Rows, unsigned Columns) {
  unsigned Down = (Shape.Rows + Rows - 1) / Rows, Across = (Shape.Columns + Columns - 1) / Columns;
  unsigned Rest = blockIdx.x / Down;
  return {Index(blockIdx.x % Down) * Rows, Index(Rest % Across) * Columns, Rest / Across};
}

inline __device__ Layout inBatch(Layout Shape, Index Batch) {
  Shape.Offset += Batch * Shape.BatchStep;
  return Shape;
}

/// A thread multiplies every `Side`th row and column of a tile.
constexpr int Side = 16, Each = ProductTile / Side, TileDepth = sizeof(Value) > 8 ? 8 : 16;

/// Its elements of a column lie together, for one wide load.
struct alignas(16) Strip {
  Value Parts[Each];
};
using Tile = Strip[TileDepth][Side + 1];

/// Neighbouring threads read neighbouring elements, whichever way the matrix lies.
inline __device__ void readTile(Tile &Into, const Layout &Shape, const void *Data, Index FirstRow,
                                Index FirstColumn) {
  constexpr int Turns = ProductTile * TileDepth / BlockThreads;
  bool ByRows = Shape.ColumnStep == 1;
  unsigned Row = ByRows ? threadIdx.x / TileDepth : threadIdx.x % ProductTile;
  unsigned Column = ByRows ? threadIdx.x % TileDepth : threadIdx.x / ProductTile;
  unsigned Down = ByRows ? ProductTile / Turns : 0, Across = ByRows ? 0 : TileDepth / Turns;
  if (Shape.isDense() && Shape.Flags == 0 && Shape.Type == ValueType &&
      FirstRow + ProductTile <= Shape.Rows && FirstColumn + TileDepth <= Shape.Columns) {
    const Value *From =
        static_cast<const Value *>(Data) + offsetOf(Shape, FirstRow + Row, FirstColumn + Column);
    Index Step = Down * Shape.RowStep + Across * Shape.ColumnStep;
#pragma unroll
    for (int Turn = 0; Turn < Turns; ++Turn, Row += Down, Column += Across)
      Into[Column][Row % Side].Parts[Row / Side] = From[Turn * Step];
    return;
  }
#pragma unroll 1
  for (int Turn = 0; Turn < Turns; ++Turn, Row += Down, Column += Across) {
    bool IsInside = FirstRow + Row < Shape.Rows && FirstColumn + Column < Shape.Columns;
    Into[Column][Row % Side].Parts[Row / Side] =
        IsInside ? element(Shape, Data, FirstRow + Row, FirstColumn + Column) : makeValue(0);
  }
}

inline __device__ void multiplyTile(const Product &Job, BlockPlace Place, Value Alpha, Value Beta,
                                    const void *A, const void *B, void *C) {
  __shared__ Tile Left, Right;
  Layout OfA = inBatch(Job.A, Place.Batch), OfB = inBatch(Job.B, Place.Batch);
  unsigned Row = threadIdx.x % Side, Column = threadIdx.x / Side;
  Value Sums[Each][Each] = {};
  Index Done = 0;
  do {
    readTile(Left, OfA, A, Place.Row, Done);
    readTile(Right, OfB, B, Place.Column, Done);
    __syncthreads();
    for (int Step = 0; Step < TileDepth; ++Step)
#pragma unroll
      for (int J = 0; J < Each; ++J)
#pragma unroll
        for (int I = 0; I < Each; ++I)
          Sums[J][I] = Sums[J][I] + Left[Step][Row].Parts[I] * Right[Step][Column].Parts[J];
    __syncthreads();
    Done += TileDepth;
  } while (Done < Job.A.Columns);

  // A loop that indexes `Sums` would keep it out of registers, and unrolling `update` is slow to
  // build.
  Value Results[Each * Each];
#pragma unroll
  for (int At = 0; At < Each * Each; ++At)
    Results[At] = Sums[At / Each][At % Each];
  Layout OfC = inBatch(Job.C, Place.Batch);
#pragma unroll 1
  for (int At = 0; At < Each * Each; ++At)
    update(OfC, C, Place.Row + Row + At % Each * Side, Place.Column + Column + At / Each * Side,
           scaled(Alpha, Results[At]), Beta);
}

inline __device__ void substituteColumn(const Layout &Triangle, const Layout &Sides, Index Column,
                                        const void *A, void *B) {
  auto *X = static_cast<Value *>(B);
  Index Last = Triangle.Rows - 1;
  bool IsForward = Triangle.Above == 0;
  for (Index Step = 0; Step <= Last; ++Step) {
    Index Row = IsForward ? Step : Last - Step;
    Value Rest = X[offsetOf(Sides, Row, Column)];
    for (Index Earlier = 0; Earlier < Step; ++Earlier)
      if (Index Known = IsForward ? Earlier : Last - Earlier; isStored(Triangle, Row, Known))
        Rest = Rest - element(Triangle, A, Row, Known) * X[offsetOf(Sides, Known, Column)];
    X[offsetOf(Sides, Row, Column)] = Rest / element(Triangle, A, Row, Row);
  }
}

} // namespace cu2cl::libraries
