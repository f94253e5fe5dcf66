// Talks to OpenCL drivers for cu2cl, so that their crashes and hangs stay in this process.

#include "Devices.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <sys/prctl.h>

using namespace cu2cl;

namespace {

std::string errorName(cl_int Code) {
#define NAME(Error)                                                                                \
  case Error:                                                                                      \
    return #Error
  switch (Code) {
    NAME(CL_DEVICE_NOT_FOUND);
    NAME(CL_DEVICE_NOT_AVAILABLE);
    NAME(CL_COMPILER_NOT_AVAILABLE);
    NAME(CL_OUT_OF_RESOURCES);
    NAME(CL_OUT_OF_HOST_MEMORY);
    NAME(CL_BUILD_PROGRAM_FAILURE);
    NAME(CL_COMPILE_PROGRAM_FAILURE);
    NAME(CL_LINKER_NOT_AVAILABLE);
    NAME(CL_LINK_PROGRAM_FAILURE);
    NAME(CL_INVALID_VALUE);
    NAME(CL_INVALID_PLATFORM);
    NAME(CL_INVALID_DEVICE);
    NAME(CL_INVALID_CONTEXT);
    NAME(CL_INVALID_BINARY);
    NAME(CL_INVALID_BUILD_OPTIONS);
    NAME(CL_INVALID_PROGRAM);
    NAME(CL_INVALID_PROGRAM_EXECUTABLE);
    NAME(CL_INVALID_KERNEL_NAME);
    NAME(CL_INVALID_KERNEL_DEFINITION);
    NAME(CL_INVALID_KERNEL);
    NAME(CL_INVALID_OPERATION);
    NAME(CL_INVALID_PROPERTY);
    NAME(CL_INVALID_COMPILER_OPTIONS);
  default:
    return "OpenCL error " + std::to_string(Code);
  }
#undef NAME
}

bool failed(cl_int Code, Report &Out) {
  if (Code != CL_SUCCESS)
    Out.add("error", errorName(Code));
  return Code != CL_SUCCESS;
}

void createKernels(cl_program Program, cl_device_id Device, Report &Out) {
  std::istringstream Names(queryText(clGetProgramInfo, Program, CL_PROGRAM_KERNEL_NAMES));
  for (std::string Name; std::getline(Names, Name, ';');) {
    Out.add("step", "creating kernel '" + Name + "'");
    cl_int Code = CL_SUCCESS;
    cl_kernel Kernel = clCreateKernel(Program, Name.c_str(), &Code);
    if (failed(Code, Out))
      return;
    cl_ulong LocalBytes = 0;
    clGetKernelWorkGroupInfo(Kernel, Device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof LocalBytes,
                             &LocalBytes, nullptr);
    Out.add("kernel", Name);
    Out.add("kernel-local-bytes", LocalBytes);
  }
}

void build(cl_device_id Device, const char *Path, const char *Options, Report &Out) {
  std::ostringstream Contents;
  Contents << std::ifstream(Path, std::ios::binary).rdbuf();
  std::string Source = Contents.str();
  const char *Text = Source.c_str();

  Out.add("step", "creating a context");
  cl_int Code = CL_SUCCESS;
  cl_context Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Code);
  if (failed(Code, Out))
    return;
  Out.add("step", "building the program");
  cl_program Program = clCreateProgramWithSource(Context, 1, &Text, nullptr, &Code);
  if (failed(Code, Out))
    return;
  Code = clBuildProgram(Program, 1, &Device, Options, nullptr, nullptr);
  Out.add("log", queryText(clGetProgramBuildInfo, Program, Device, CL_PROGRAM_BUILD_LOG));
  if (!failed(Code, Out))
    createKernels(Program, Device, Out);
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc != 3 && Argc != 5) {
    std::fputs("usage: cu2cl-device REPORT DEVICE [FILE.cl OPTIONS]\n"
               "cu2cl runs this program. Use `cu2cl devices` or `cu2cl check`.\n",
               stderr);
    return 2;
  }
  // A driver that hangs must not outlive a cu2cl that was killed.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Report Out(Argv[1]);
  Out.add("step", "listing devices");
  std::vector<cl_device_id> Devices = allDevices();
  for (cl_device_id Device : Devices)
    describeDevice(Device, Out);
  if (std::optional<size_t> Chosen = chooseDevice(Devices, Argv[2])) {
    Out.add("chosen", *Chosen);
    if (Argc == 5)
      build(Devices[*Chosen], Argv[3], Argv[4], Out);
  }
  Out.add("end", "");
  // Unloading a driver takes time, and some crash while they do it.
  std::fflush(nullptr);
  std::_Exit(0);
}
