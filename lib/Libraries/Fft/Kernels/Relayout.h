// Copies a batch of arrays between the caller's layout and VkFFT's.

#ifndef CU2CL_LIBRARIES_FFT_KERNELS_RELAYOUT_H
#define CU2CL_LIBRARIES_FFT_KERNELS_RELAYOUT_H

#include "Common/Parameters.h"

namespace cu2cl::libraries {

/// Three dimensions, from the innermost on, and then the batch. A dimension may have one element.
constexpr int Axes = 4;

struct ArrayLayout {
  Index Sizes[Axes], Steps[Axes];
  cudaDataType Type;

  __host__ __device__ Index count() const { return Sizes[0] * Sizes[1] * Sizes[2] * Sizes[3]; }
};

/// The variants are those of the two complex types. Where `To` has longer rows than `From`, the
/// rest follows from the symmetry of a real array's spectrum.
extern const char *const FftRelayoutImages[];
CU2CL_KERNEL relayout(ArrayLayout From, ArrayLayout To, const void *In, void *Out);

} // namespace cu2cl::libraries

#endif
