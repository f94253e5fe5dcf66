// CUDA arrays, which are device memory in rows.

#ifndef CU2CL_RUNTIME_MEMORY_ARRAY_H
#define CU2CL_RUNTIME_MEMORY_ARRAY_H

#include "Allocation.h"
#include "Transfer.h"

namespace cu2cl::runtime {

struct ChannelFormat {
  /// Fails with cudaErrorInvalidChannelDescriptor.
  explicit ChannelFormat(const cudaChannelFormatDesc &Description);

  size_t elementSize() const { return static_cast<size_t>(Channels) * Bits / 8; }

  int Channels, Bits;
  cudaChannelFormatKind Kind;
};

struct Array {
  size_t elementSize() const { return ChannelFormat(Format).elementSize(); }
  size_t rowBytes() const { return Extent.width * elementSize(); }
  /// Rows that start in the same bank of a GPU's cache slow down a fetch from several, so those
  /// get a gap.
  size_t rowPitch() const { return rowBytes() + (Extent.height && rowBytes() % 128 == 0 ? 16 : 0); }
  size_t rows() const { return Extent.height ? Extent.height : 1; }
  size_t slices() const { return Extent.depth ? Extent.depth : 1; }

  /// The box at `Start`, with `x` and the width in bytes. Fails unless all of it is in the array.
  Region region(cudaPos Start, cudaExtent Box) const;

  cudaChannelFormatDesc Format;
  /// As the program gave it: a dimension that the array lacks is 0.
  cudaExtent Extent;
  unsigned Flags;
  AllocationPtr Memory;
  /// It goes only with its mipmap.
  bool IsLevel = false;
};

struct Mipmap {
  std::vector<cudaArray_t> Levels;
};

std::shared_ptr<Array> findArray(cudaArray_const_t Handle);

} // namespace cu2cl::runtime

#endif
