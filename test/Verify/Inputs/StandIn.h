// What StandIn.cpp has beyond the API: the functions that nvcc's host code calls.

#include "cuda_runtime_api.h"

/// Its address stands for the kernel, as that of nvcc's stub does.
struct StandInKernel {
  void (*Body)(void **Arguments);
  /// Of the parameters, and then 0.
  size_t Sizes[8];
};

extern uint3 threadIdx, blockIdx;
extern dim3 blockDim;

extern "C" {
void __cudaRegisterFunction(void **, const void *, char *, const char *, int, void *, void *,
                            void *, void *, void *);
void __cudaRegisterVar(void **, void *, char *, const char *, int, size_t, int, int);
void __cudaRegisterManagedVar(void **, void *, char *, const char *, int, size_t, int, int);
int cuLaunchKernelEx(const void *, void *, void **, void **);
cudaError_t __cudaGetKernel(void **, const void *);
cudaError_t __cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);
}
