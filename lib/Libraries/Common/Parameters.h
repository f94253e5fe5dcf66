// What the libraries' host code and kernels agree on. Pointers are parameters of their own, so that
// the kernels run without shared virtual memory.

#ifndef CU2CL_LIBRARIES_COMMON_PARAMETERS_H
#define CU2CL_LIBRARIES_COMMON_PARAMETERS_H

#include "host_defines.h"
#include "library_types.h"

/// A kernel's declaration, from which the host takes its parameters' types. Its symbol is its name.
#define CU2CL_KERNEL extern "C" __global__ void

namespace cu2cl::libraries {

using Index = long long;

/// Of every launch. Any OpenCL GPU takes this many, and a driver may compile again for each size.
constexpr int BlockThreads = 256;

/// The type that a kernel computes in. A file of kernels is translated once for each of the first
/// few, as CU2CL_VARIANT, so a device builds only the one in use and needs no doubles for the rest.
enum Precision { Float, Double, ComplexFloat, ComplexDouble, Integer };

/// A factor such as alpha. It comes with a pointer, which is null unless the device holds the
/// value.
struct Scalar {
  /// The bits of the value's parts, in the kernel's precision.
  unsigned long long Re, Im;
  /// Of the value behind the pointer.
  cudaDataType Type;
  int Conjugated;
};

/// Where the elements of a matrix are, and how to read them. Distances count elements.
struct Layout {
  enum Flag {
    Conjugated = 1,
    /// An element that is not stored is that across the diagonal, and not zero.
    Mirrored = 2,
    /// The diagonal is real, and mirroring conjugates.
    Hermitian = 4,
    UnitDiagonal = 8,
    /// One triangle, column after column, with no gaps. The steps are not used.
    PackedUpper = 16,
    PackedLower = 32,
  };
  static constexpr Index Unbounded = 1LL << 60;

  Index Rows, Columns, RowStep, ColumnStep;
  cudaDataType Type;
  int Flags = 0;
  /// How many diagonals are stored below and above the main one.
  Index Below = Unbounded, Above = Unbounded;
  Index Offset = 0, BatchStep = 0;

  /// Whether each element is stored where the steps lead.
  __host__ __device__ bool isDense() const {
    return Below >= Rows - 1 && Above >= Columns - 1 && (Flags & ~Conjugated) == 0;
  }
};

} // namespace cu2cl::libraries

#endif
