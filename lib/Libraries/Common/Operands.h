// The host's side of scalars and matrices.

#ifndef CU2CL_LIBRARIES_COMMON_OPERANDS_H
#define CU2CL_LIBRARIES_COMMON_OPERANDS_H

#include "Parameters.h"

#include <cstddef>

namespace cu2cl::libraries {

size_t sizeOf(cudaDataType Type);
bool isComplex(cudaDataType Type);
cudaDataType realTypeOf(cudaDataType Type);

/// Of the kernels that compute with `Type`, and the type that those hold their numbers in.
Precision precisionOf(cudaDataType Type);
cudaDataType typeOf(Precision Kind);

struct Factor {
  /// A constant.
  Factor(Precision Kind, double Re, double Im = 0);
  /// Element `At` of the caller's array.
  Factor(Precision Kind, const void *Address, cudaDataType Type, bool IsOnDevice, int At = 0);

  /// Whether the host knows it to be that.
  bool is(double Number) const { return !OnDevice && Re == Number && Im == 0; }
  Factor conjugate() const;

  double Re = 0, Im = 0;
  Scalar Parameter = {};
  const void *OnDevice = nullptr;
};

struct Matrix : Layout {
  /// Column after column.
  static Matrix dense(const void *Data, cudaDataType Type, Index Rows, Index Columns, Index Ld);

  Matrix transposed() const;
  /// Flips flags, so that conjugating twice changes nothing.
  Matrix with(int Toggled) const;
  Matrix batched(Index Step) const;
  Matrix inBatch(Index Batch) const;
  /// A block on the diagonal, or one that does not touch it. The matrix is not packed.
  Matrix block(Index Row, Index Column, Index RowCount, Index ColumnCount) const;
  bool isEmpty() const { return Rows == 0 || Columns == 0; }
  /// Of the first element.
  void *address() const { return static_cast<char *>(Data) + Offset * Index(sizeOf(Type)); }

  void *Data = nullptr;
};

} // namespace cu2cl::libraries

#endif
