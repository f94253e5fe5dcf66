// For the programs that make bare OpenCL calls.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "timing.h"

inline void check(cl_int Status) {
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL error %d\n", Status);
    exit(1);
  }
}

// As cu2cl's runtime does by default: a GPU, else the first device. Reports its name.
inline cl_device_id chooseDevice() {
  cl_uint Count = 0;
  check(clGetPlatformIDs(0, nullptr, &Count));
  std::vector<cl_platform_id> Platforms(Count);
  check(clGetPlatformIDs(Count, Platforms.data(), nullptr));
  cl_device_id Device = nullptr;
  for (cl_device_type Type :
       {cl_device_type(CL_DEVICE_TYPE_GPU), cl_device_type(CL_DEVICE_TYPE_ALL)})
    for (cl_platform_id Platform : Platforms)
      if (clGetDeviceIDs(Platform, Type, 1, &Device, nullptr) == CL_SUCCESS) {
        char Name[256];
        check(clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Name, Name, nullptr));
        printf("device %s\n", Name);
        return Device;
      }
  return nullptr;
}
