// OpenCL cannot map memory at a chosen address. Programs ask the device whether it can, and
// allocate in the ordinary way if not, but they must still link.

#include "Driver.h"

using namespace cu2cl::runtime;

static CUresult refuse(const char *Name) {
  return driverApi(Name, [] {
    fail(cudaErrorNotSupported, "OpenCL has no virtual memory management; use cuMemAlloc");
  });
}

CUresult cuMemGetAllocationGranularity(size_t *, const CUmemAllocationProp *,
                                       CUmemAllocationGranularity_flags) {
  return refuse(__func__);
}

CUresult cuMemAddressReserve(CUdeviceptr *, size_t, size_t, CUdeviceptr, unsigned long long) {
  return refuse(__func__);
}

CUresult cuMemAddressFree(CUdeviceptr, size_t) { return refuse(__func__); }

CUresult cuMemCreate(CUmemGenericAllocationHandle *, size_t, const CUmemAllocationProp *,
                     unsigned long long) {
  return refuse(__func__);
}

CUresult cuMemRelease(CUmemGenericAllocationHandle) { return refuse(__func__); }

CUresult cuMemMap(CUdeviceptr, size_t, size_t, CUmemGenericAllocationHandle, unsigned long long) {
  return refuse(__func__);
}

CUresult cuMemUnmap(CUdeviceptr, size_t) { return refuse(__func__); }

CUresult cuMemSetAccess(CUdeviceptr, size_t, const CUmemAccessDesc *, size_t) {
  return refuse(__func__);
}
