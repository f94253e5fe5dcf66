// Reads the indices of a sparse matrix.

#pragma once

#include "Common/Values.cuh"
#include "Kernels.h"

namespace cu2cl::libraries {

inline __device__ Index indexAt(const void *Array, bool IsWide, Index At) {
  return IsWide ? static_cast<const Index *>(Array)[At] : static_cast<const int *>(Array)[At];
}

inline __device__ Index startOf(const Pattern &Shape, const void *Lines, Index Line) {
  return indexAt(Lines, Shape.HasWideLines, Line) - Shape.Base;
}

inline __device__ Index placeOf(const Pattern &Shape, const void *Places, Index Entry) {
  return indexAt(Places, Shape.HasWidePlaces, Entry) - Shape.Base;
}

inline __device__ Index lineOf(const Pattern &Shape, const void *Lines, Index Entry) {
  if (!Shape.IsCompressed)
    return Lines ? startOf(Shape, Lines, Entry) : 0;
  Index Low = 0;
  for (Index High = Shape.Lines; High - Low > 1;) {
    Index Middle = (Low + High) / 2;
    if (startOf(Shape, Lines, Middle) <= Entry)
      Low = Middle;
    else
      High = Middle;
  }
  return Low;
}

inline __device__ Value entryOf(const Pattern &Shape, const void *Values, Index Entry) {
  return conjugateIf(Shape.IsConjugated, load(Values, Entry, Shape.Type));
}

inline __device__ Value elementOf(const Layout &Shape, const void *Data, Index Row, Index Column) {
  return conjugateIf(Shape.Flags, load(Data, offsetOf(Shape, Row, Column), Shape.Type));
}

struct Cell {
  Index Row, Column;
};

/// The element that this thread takes, so that neighbouring threads take neighbours in memory. Its
/// row or column is past the end if there is none.
inline __device__ Cell cellOfThread(const Layout &Shape) {
  if (Shape.ColumnStep == 1)
    return {threadIndex() / Shape.Columns, threadIndex() % Shape.Columns};
  return {threadIndex() % Shape.Rows, threadIndex() / Shape.Rows};
}

} // namespace cu2cl::libraries
