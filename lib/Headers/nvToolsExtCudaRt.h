/* Names that a profiler would show for the objects of cuda_runtime_api.h. */

#ifndef CU2CL_NVTOOLSEXTCUDART_H
#define CU2CL_NVTOOLSEXTCUDART_H

#include "cuda_runtime_api.h"
#include "nvToolsExt.h"

CU2CL_NVTX_2(void, nvtxNameCudaDeviceA, int, const char *, )
CU2CL_NVTX_2(void, nvtxNameCudaStreamA, cudaStream_t, const char *, )
CU2CL_NVTX_2(void, nvtxNameCudaEventA, cudaEvent_t, const char *, )

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#endif
