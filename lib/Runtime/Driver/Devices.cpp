// The driver API's errors, versions and devices.

#include "Device/Context.h"
#include "Driver.h"

#include <cstdio>

using namespace cu2cl::runtime;

static const char *nameOf(int Error) {
  switch (Error) {
#define CU2CL_DRIVER_ERROR(Name, Value)                                                            \
  case Name:                                                                                       \
    return #Name;
#include "cu2cl/driver_errors.def"
  default:
    return nullptr;
  }
}

static bool isLackingFeature(CUdevice_attribute Attribute) {
#define CU2CL_DRIVER_ATTRIBUTE(Name, Value)
#define CU2CL_LACKING_FEATURE(Name, Value) Attribute == Name ||
  return
#include "cu2cl/driver_attributes.def"
      false;
}

CUresult cu2cl::runtime::asDriverError(cudaError_t Error) {
  if (Error == cudaErrorInvalidDeviceFunction)
    return CUDA_ERROR_INVALID_HANDLE;
  return nameOf(Error) ? static_cast<CUresult>(Error) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult Error, const char **Name) {
  return driverApi(__func__, [&] {
    required(Name) = nameOf(Error);
    require(*Name != nullptr);
  });
}

CUresult cuGetErrorString(CUresult Error, const char **Text) {
  return driverApi(__func__, [&] {
    required(Text) = nameOf(Error) ? cudaGetErrorString(static_cast<cudaError_t>(Error)) : nullptr;
    require(*Text != nullptr);
  });
}

CUresult cuInit(unsigned Flags) {
  waitForDevicesAtThreadExit();
  return driverApi(__func__, [&] {
    require(Flags == 0);
    visibleDevices();
  });
}

CUresult cuDriverGetVersion(int *Version) { return forward(cudaDriverGetVersion, Version); }

CUresult cuDeviceGetCount(int *Count) { return forward(cudaGetDeviceCount, Count); }

CUresult cuDeviceGet(CUdevice *Result, int Ordinal) {
  return driverApi(__func__, [&] { required(Result) = deviceAt(Ordinal).Ordinal; });
}

CUresult cuDeviceGetName(char *Name, int Length, CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    require(Name && Length > 0);
    std::snprintf(Name, Length, "%s", deviceAt(Ordinal).Name.c_str());
  });
}

CUresult cuDeviceGetUuid(CUuuid *Uuid, CUdevice Ordinal) {
  return driverApi(__func__, [&] { required(Uuid) = deviceAt(Ordinal).Properties.uuid; });
}

CUresult cuDeviceGetPCIBusId(char *Text, int Length, CUdevice Ordinal) {
  return forward(cudaDeviceGetPCIBusId, Text, Length, Ordinal);
}

CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Attribute, CUdevice Ordinal) {
  if (!isLackingFeature(Attribute))
    return forward(cudaDeviceGetAttribute, Value, static_cast<cudaDeviceAttr>(Attribute), Ordinal);
  return driverApi(__func__, [&] {
    deviceAt(Ordinal);
    required(Value) = 0;
  });
}

CUresult cuDeviceComputeCapability(int *Major, int *Minor, CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    required(Major) = deviceAt(Ordinal).Properties.major;
    required(Minor) = deviceAt(Ordinal).Properties.minor;
  });
}

CUresult cuDeviceTotalMem(size_t *Bytes, CUdevice Ordinal) {
  return driverApi(__func__,
                   [&] { required(Bytes) = deviceAt(Ordinal).Properties.totalGlobalMem; });
}

CUresult cuDeviceCanAccessPeer(int *CanAccess, CUdevice Ordinal, CUdevice Peer) {
  return forward(cudaDeviceCanAccessPeer, CanAccess, Ordinal, Peer);
}
