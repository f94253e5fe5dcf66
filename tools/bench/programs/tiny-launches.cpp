// The launches of tiny-launches.cu as bare OpenCL calls: the least that a runtime on OpenCL can
// cost.
#include "opencl.h"

static const char *Source = R"(
__kernel void bump(__global uint *counters, uint step, uint count) {
  if (get_local_id(0) < count)
    counters[get_local_id(0)] += step;
})";

int main() {
  cl_device_id Device = chooseDevice();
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
