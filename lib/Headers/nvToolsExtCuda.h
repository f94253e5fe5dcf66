/* Names that a profiler would show for the objects of cuda.h. */

#ifndef CU2CL_NVTOOLSEXTCUDA_H
#define CU2CL_NVTOOLSEXTCUDA_H

#include "cuda.h"
#include "nvToolsExt.h"

CU2CL_NVTX_2(void, nvtxNameCuDeviceA, CUdevice, const char *, )
CU2CL_NVTX_2(void, nvtxNameCuContextA, CUcontext, const char *, )
CU2CL_NVTX_2(void, nvtxNameCuStreamA, CUstream, const char *, )
CU2CL_NVTX_2(void, nvtxNameCuEventA, CUevent, const char *, )

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA

#endif
