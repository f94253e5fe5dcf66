/* cu2cl does not implement the driver API, so a call of it fails to build. Many programs include
   this header only from habit, or for the version. */

#ifndef CU2CL_CUDA_H
#define CU2CL_CUDA_H

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12000

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef unsigned long long CUdeviceptr;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

#endif
