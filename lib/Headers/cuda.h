/* Many programs include this header only from habit, or to ask about the device. cu2cl implements
   those queries; a call of any other function of the driver API fails to build. */

#ifndef CU2CL_CUDA_H
#define CU2CL_CUDA_H

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12000

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

typedef enum cudaError_enum {
#define CU2CL_DRIVER_ERROR(name, value) name = value,
#include "cu2cl/driver_errors.def"
} CUresult;

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **text);
CUresult cuInit(unsigned int flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetName(char *name, int length, CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device);
CUresult cuMemGetInfo(size_t *free, size_t *total);
CUresult cuCtxSynchronize(void);

#ifdef __cplusplus
}
#endif

#endif
