// Stands in for the OpenCL library through LD_PRELOAD, and misbehaves as FAKE_DRIVER says. It has
// a CPU with doubles and a GPU without, and every program has one kernel, `k`.

#include <CL/cl.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <unistd.h>

struct _cl_device_id {
  const char *Name;
  cl_device_type Type;
  cl_ulong LocalBytes;
};

namespace {

_cl_device_id Devices[] = {{"Mock CPU", CL_DEVICE_TYPE_CPU, 32768},
                           {"Mock GPU", CL_DEVICE_TYPE_GPU, 1024}};
std::string Source, Log;

bool mode(const std::string &Name) {
  const char *Mode = std::getenv("FAKE_DRIVER");
  return Mode && Name == Mode;
}

cl_int answerText(const std::string &Text, void *Value, size_t *Size) {
  if (Value)
    std::memcpy(Value, Text.c_str(), Text.size() + 1);
  if (Size)
    *Size = Text.size() + 1;
  return CL_SUCCESS;
}

cl_int answerNumber(cl_ulong Number, size_t Room, void *Value) {
  std::memcpy(Value, &Number, Room);
  return CL_SUCCESS;
}

/// Rejects each line that holds `cursed`, in the style of Clang and NVIDIA.
void rejectCursedLines() {
  std::istringstream Lines(Source);
  std::string File = "<kernel>";
  int Number = 1;
  for (std::string Line; std::getline(Lines, Line); ++Number) {
    if (Line.rfind("#line 1 \"", 0) == 0) {
      File = Line.substr(9, Line.size() - 10);
      Number = 0;
    } else if (size_t Column = Line.find("cursed"); Column != std::string::npos) {
      Log += File + ":" + std::to_string(Number) + ":" + std::to_string(Column + 1) +
             ": error: this line is haunted\n";
    }
  }
}

} // namespace

cl_int clGetPlatformIDs(cl_uint, cl_platform_id *, cl_uint *Count) {
  if (mode("crash-early"))
    std::abort();
  if (Count)
    *Count = mode("absent") ? 0 : 1;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info, size_t, void *Value, size_t *Size) {
  return answerText("Fake Platform", Value, Size);
}

cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint Room, cl_device_id *List,
                      cl_uint *Count) {
  for (cl_uint I = 0; I < Room; ++I)
    List[I] = &Devices[I];
  if (Count)
    *Count = std::size(Devices);
  return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id Device, cl_device_info Key, size_t Room, void *Value,
                       size_t *Size) {
  switch (Key) {
  case CL_DEVICE_NAME:
    return answerText(Device->Name, Value, Size);
  case CL_DEVICE_TYPE:
    return answerNumber(Device->Type, Room, Value);
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return answerNumber(Device->Type == CL_DEVICE_TYPE_CPU ? CL_FP_FMA : 0, Room, Value);
  case CL_DEVICE_LOCAL_MEM_SIZE:
  case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
    return answerNumber(Device->LocalBytes, Room, Value);
  case CL_DEVICE_MAX_CONSTANT_ARGS:
    return answerNumber(1, Room, Value);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_context clCreateContext(const cl_context_properties *, cl_uint, const cl_device_id *,
                           void (*)(const char *, const void *, size_t, void *), void *,
                           cl_int *Code) {
  *Code = mode("busy") ? CL_DEVICE_NOT_AVAILABLE : CL_SUCCESS;
  return nullptr;
}

cl_program clCreateProgramWithSource(cl_context, cl_uint, const char **Texts, const size_t *,
                                     cl_int *) {
  Source = Texts[0];
  return nullptr;
}

cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                      void (*)(cl_program, void *), void *) {
  std::fputs("the driver's last words\n", stderr);
  if (mode("crash"))
    std::abort();
  if (mode("exit"))
    std::exit(0);
  while (mode("hang"))
    pause();
  rejectCursedLines();
  if (Log.empty())
    return CL_SUCCESS;
  Log += std::string(100000, '.') + "\nthe end of the log\n";
  return CL_BUILD_PROGRAM_FAILURE;
}

cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info, size_t, void *Value,
                             size_t *Size) {
  return answerText(Log, Value, Size);
}

cl_int clGetProgramInfo(cl_program, cl_program_info, size_t, void *Value, size_t *Size) {
  return answerText(mode("lose-kernel") ? "" : "k", Value, Size);
}

cl_kernel clCreateKernel(cl_program, const char *, cl_int *Code) {
  *Code = mode("bad-kernel") ? CL_INVALID_KERNEL_DEFINITION : CL_SUCCESS;
  return nullptr;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, cl_kernel_work_group_info, size_t Room,
                                void *Value, size_t *) {
  return answerNumber(mode("greedy") ? 4096 : 0, Room, Value);
}
