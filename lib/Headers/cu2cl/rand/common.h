// What the states of all generators share.
#pragma once

#include <cuda_runtime.h>
#include <math.h>

#define CU2CL_RAND_API inline __host__ __device__

// Normal numbers come in pairs, and the second waits here. The double is kept as bits, so that a
// kernel that draws none runs on a device without doubles.
#define CU2CL_SPARE_NORMALS                                                                        \
  int boxmuller_flag, boxmuller_flag_double;                                                       \
  float boxmuller_extra;                                                                           \
  unsigned long long boxmuller_extra_bits;

namespace cu2cl {
namespace rng {

template <class State> CU2CL_RAND_API void dropSpareNormals(State *Generator) {
  Generator->boxmuller_flag = 0;
  Generator->boxmuller_flag_double = 0;
  Generator->boxmuller_extra = 0;
  Generator->boxmuller_extra_bits = 0;
}

} // namespace rng
} // namespace cu2cl
