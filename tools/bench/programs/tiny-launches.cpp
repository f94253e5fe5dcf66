// The launches of tiny-launches.cu as bare OpenCL calls: the least that a runtime on OpenCL can
// cost.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "timing.h"

static const char *Source = R"(
__kernel void bump(__global uint *counters, uint step, uint count) {
  if (get_local_id(0) < count)
    counters[get_local_id(0)] += step;
})";

static void check(cl_int Status) {
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL error %d\n", Status);
    exit(1);
  }
}

// As cu2cl's runtime does by default: a GPU, else the first device.
static cl_device_id chooseDevice() {
  cl_uint Count = 0;
  check(clGetPlatformIDs(0, nullptr, &Count));
  std::vector<cl_platform_id> Platforms(Count);
  check(clGetPlatformIDs(Count, Platforms.data(), nullptr));
  cl_device_id Device = nullptr;
  for (cl_device_type Type :
       {cl_device_type(CL_DEVICE_TYPE_GPU), cl_device_type(CL_DEVICE_TYPE_ALL)})
    for (cl_platform_id Platform : Platforms)
      if (clGetDeviceIDs(Platform, Type, 1, &Device, nullptr) == CL_SUCCESS)
        return Device;
  return nullptr;
}

int main() {
  cl_device_id Device = chooseDevice();
  char Name[256];
  check(clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Name, Name, nullptr));
  printf("device %s\n", Name);

  // A handle that could not be made is null, and fails the next checked call.
  cl_context Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, nullptr);
  cl_program Program = clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
  check(clBuildProgram(Program, 1, &Device, "", nullptr, nullptr));
  cl_kernel Kernel = clCreateKernel(Program, "bump", nullptr);
  cl_uint Count = 32, Zeros[32] = {};
  cl_mem Counters = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof Zeros, Zeros, nullptr);

  auto Launch = [&] {
    size_t Threads = Count;
    for (cl_uint Step = 0; Step < 1000; ++Step) {
      check(clSetKernelArg(Kernel, 0, sizeof Counters, &Counters));
      check(clSetKernelArg(Kernel, 1, sizeof Step, &Step));
      check(clSetKernelArg(Kernel, 2, sizeof Count, &Count));
      check(clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Threads, &Threads, 0, nullptr,
                                   nullptr));
    }
  };
  auto Finish = [&] { check(clFinish(Queue)); };
  Launch();
  Finish();
  reportWallMedian(Launch, Finish);
}
