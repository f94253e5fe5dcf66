/* The C++ forms of the runtime's functions on kernels. */

#ifndef CU2CL_KERNEL_OVERLOADS_H
#define CU2CL_KERNEL_OVERLOADS_H

#include "../cuda_runtime_api.h"

/* Clang turns `<<<...>>>` into a call of this. */
extern "C" unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem = 0,
                                                cudaStream_t stream = 0) CU2CL_IN_KERNELS;

#ifdef __CUDA__
/* In device code it wants these two. */
extern "C" __device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
extern "C" __device__ cudaError_t cudaLaunchDevice(void *func, void *parameterBuffer, dim3 gridDim,
                                                   dim3 blockDim, unsigned sharedMem,
                                                   cudaStream_t stream);
#endif

template <class T>
inline cudaError_t cudaLaunchKernel(T *func, dim3 gridDim, dim3 blockDim, void **args,
                                    size_t sharedMem = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)func, gridDim, blockDim, args, sharedMem, stream);
}

template <class T>
inline cudaError_t cudaLaunchCooperativeKernel(T *func, dim3 gridDim, dim3 blockDim, void **args,
                                               size_t sharedMem = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)func, gridDim, blockDim, args, sharedMem,
                                       stream);
}

#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Parameters...), Arguments &&...args) {
  return [&](Parameters... converted) {
    void *pointers[] = {(void *)&converted..., 0};
    return ::cudaLaunchKernelExC(config, (const void *)kernel, pointers);
  }(static_cast<Arguments &&>(args)...);
}
#endif

template <class T> inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr, T *func) {
  return ::cudaFuncGetAttributes(attr, (const void *)func);
}

template <class T>
inline cudaError_t cudaFuncSetAttribute(T *func, cudaFuncAttribute attr, int value) {
  return ::cudaFuncSetAttribute((const void *)func, attr, value);
}

template <class T> inline cudaError_t cudaFuncSetCacheConfig(T *func, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)func, config);
}

template <class T>
inline cudaError_t cudaFuncSetSharedMemConfig(T *func, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)func, config);
}

template <class T>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, T func,
                                                                 int blockSize,
                                                                 size_t dynamicSMemSize) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void *)func, blockSize,
                                                         dynamicSMemSize);
}

template <class T>
inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, T func, int blockSize,
                                                       size_t dynamicSMemSize, unsigned int flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      numBlocks, (const void *)func, blockSize, dynamicSMemSize, flags);
}

/* Finds the largest block size that keeps the most threads resident. `sharedBytes(context, size)`
   gives the dynamic shared memory that a block of that size needs. */
extern "C" cudaError_t cu2clBestBlockSize(int *minGridSize, int *blockSize, const void *func,
                                          size_t (*sharedBytes)(void *context, int size),
                                          void *context, int blockSizeLimit);

template <class Function> inline size_t cu2clCallWithBlockSize(void *function, int size) {
  return (*static_cast<Function *>(function))(size);
}

inline size_t cu2clFixedSharedBytes(void *bytes, int) { return *static_cast<size_t *>(bytes); }

template <class Function, class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                                                  T func, Function sharedBytes,
                                                                  int blockSizeLimit = 0) {
  return cu2clBestBlockSize(minGridSize, blockSize, (const void *)func,
                            cu2clCallWithBlockSize<Function>, &sharedBytes, blockSizeLimit);
}

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T func,
                                                      size_t dynamicSMemSize = 0,
                                                      int blockSizeLimit = 0) {
  return cu2clBestBlockSize(minGridSize, blockSize, (const void *)func, cu2clFixedSharedBytes,
                            &dynamicSMemSize, blockSizeLimit);
}

#endif
