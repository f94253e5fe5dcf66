// CUDA's copies and fills, of up to three dimensions and between any kinds of memory.

#ifndef CU2CL_RUNTIME_MEMORY_TRANSFER_H
#define CU2CL_RUNTIME_MEMORY_TRANSFER_H

#include "cuda_runtime_api.h"

#include <cstdint>

namespace cu2cl::runtime {

class Stream;

/// Where the bytes of a box are.
struct Region {
  const void *Address;
  size_t RowPitch, SlicePitch;
};

struct Copy {
  Region To, From;
  /// The width is in bytes.
  cudaExtent Extent;
  cudaMemcpyKind Kind;
};

struct Fill {
  Region To;
  cudaExtent Extent;
  /// As for enqueueLinearFill.
  uint32_t Pattern;
};

/// For elements of 1, 2 or 4 bytes, which take the low bits of `Value`.
constexpr uint32_t fillPattern(uint32_t Value, size_t ElementBytes) {
  uint32_t Ones = UINT32_MAX >> (32 - 8 * ElementBytes);
  return (Value & Ones) * (UINT32_MAX / Ones);
}

inline Copy linearCopy(const void *To, const void *From, size_t Size, cudaMemcpyKind Kind) {
  return {{To, Size, Size}, {From, Size, Size}, {Size, 1, 1}, Kind};
}

inline Region planarRegion(const void *Address, size_t Pitch) { return {Address, Pitch, 0}; }

Copy describeCopy(const cudaMemcpy3DParms &Parameters);

/// Whether the program called a function whose name ends in Async.
enum class Timing { Synchronous, Asynchronous };

/// Submits the operation, and waits if CUDA would.
void run(Stream &Target, const Copy &Operation, Timing When);
void run(Stream &Target, const Fill &Operation, Timing When);

} // namespace cu2cl::runtime

#endif
