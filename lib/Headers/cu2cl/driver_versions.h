/* The other names and forms that releases of CUDA give the driver's functions. */

#ifndef CU2CL_DRIVER_VERSIONS_H
#define CU2CL_DRIVER_VERSIONS_H

#define cuDeviceTotalMem_v2 cuDeviceTotalMem
#define cuDevicePrimaryCtxRelease_v2 cuDevicePrimaryCtxRelease
#define cuDevicePrimaryCtxReset_v2 cuDevicePrimaryCtxReset
#define cuDevicePrimaryCtxSetFlags_v2 cuDevicePrimaryCtxSetFlags
#define cuCtxCreate_v2 cuCtxCreate
#define cuCtxDestroy_v2 cuCtxDestroy
#define cuCtxPushCurrent_v2 cuCtxPushCurrent
#define cuCtxPopCurrent_v2 cuCtxPopCurrent
#define cuModuleGetGlobal_v2 cuModuleGetGlobal
#define cuLinkCreate_v2 cuLinkCreate
#define cuLinkAddData_v2 cuLinkAddData
#define cuLinkAddFile_v2 cuLinkAddFile
#define cuMemGetInfo_v2 cuMemGetInfo
#define cuMemAlloc_v2 cuMemAlloc
#define cuMemAllocPitch_v2 cuMemAllocPitch
#define cuMemFree_v2 cuMemFree
#define cuMemAllocHost_v2 cuMemAllocHost
#define cuMemcpyHtoD_v2 cuMemcpyHtoD
#define cuMemcpyHtoDAsync_v2 cuMemcpyHtoDAsync
#define cuMemcpyDtoH_v2 cuMemcpyDtoH
#define cuMemcpyDtoHAsync_v2 cuMemcpyDtoHAsync
#define cuMemcpyDtoD_v2 cuMemcpyDtoD
#define cuMemcpyDtoDAsync_v2 cuMemcpyDtoDAsync
#define cuMemsetD8_v2 cuMemsetD8
#define cuMemsetD16_v2 cuMemsetD16
#define cuMemsetD32_v2 cuMemsetD32
#define cuStreamDestroy_v2 cuStreamDestroy
#define cuEventDestroy_v2 cuEventDestroy
#define cuGraphInstantiateWithFlags cuGraphInstantiate

/* CUDA 13 added a parameter. */
#ifdef __cplusplus
extern "C++" inline CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *params,
                                         unsigned int flags, CUdevice device) {
  return cuCtxCreate_v4(context, params, flags, device);
}
#elif __STDC_VERSION__ >= 199901L
#define CU2CL_FIFTH(a, b, c, d, e, ...) e
#define cuCtxCreate(...) CU2CL_FIFTH(__VA_ARGS__, cuCtxCreate_v4, (cuCtxCreate), 0)(__VA_ARGS__)
#endif

#endif
