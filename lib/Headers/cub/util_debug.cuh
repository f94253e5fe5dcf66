// Checks of the runtime's results.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

namespace cub {

inline cudaError_t Debug(cudaError_t Error, const char *File, int Line) {
  if (Error != cudaSuccess)
    fprintf(stderr, "%s:%d: CUDA error %d: %s\n", File, Line, Error, cudaGetErrorString(Error));
  return Error;
}

} // namespace cub

#ifdef CUB_STDERR
#define CubDebug(Call) ::cub::Debug((cudaError_t)(Call), __FILE__, __LINE__)
#else
#define CubDebug(Call) ((cudaError_t)(Call))
#endif

#define CubDebugExit(Call)                                                                         \
  if (::cub::Debug((cudaError_t)(Call), __FILE__, __LINE__)) {                                     \
    exit(1);                                                                                       \
  }
