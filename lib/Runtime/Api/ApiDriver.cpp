// The queries of the driver API that programs mix with the runtime API.

#include "Device/Context.h"
#include "cuda.h"

#include <cstdio>

using namespace cu2cl::runtime;

template <class Function> static CUresult driverApi(const char *Name, const Function &Body) {
  return static_cast<CUresult>(apiWithoutLastError(Name, Body));
}

static const char *nameOf(CUresult Error) {
  switch (Error) {
#define CU2CL_DRIVER_ERROR(Name, Value)                                                            \
  case Name:                                                                                       \
    return #Name;
#include "cu2cl/driver_errors.def"
  }
  return nullptr;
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
  return driverApi(__func__, [&] {
    require(Flags == 0);
    visibleDevices();
  });
}

CUresult cuDriverGetVersion(int *Version) {
  return driverApi(__func__, [&] { required(Version) = CUDA_VERSION; });
}

CUresult cuDeviceGetCount(int *Count) {
  return driverApi(__func__, [&] { required(Count) = static_cast<int>(visibleDevices().size()); });
}

CUresult cuDeviceGet(CUdevice *Result, int Ordinal) {
  return driverApi(__func__, [&] { required(Result) = deviceAt(Ordinal).Ordinal; });
}

CUresult cuDeviceGetName(char *Name, int Length, CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    require(Name && Length > 0);
    std::snprintf(Name, Length, "%s", deviceAt(Ordinal).Name.c_str());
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

CUresult cuMemGetInfo(size_t *Free, size_t *Total) {
  return driverApi(__func__, [&] {
    required(Free) = currentContext().Memory.freeBytes();
    required(Total) = currentContext().Target.Properties.totalGlobalMem;
  });
}

CUresult cuCtxSynchronize() {
  return driverApi(__func__, [] { currentContext().synchronize(); });
}
