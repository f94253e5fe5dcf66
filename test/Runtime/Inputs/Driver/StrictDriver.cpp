// Stands in front of the real driver through LD_PRELOAD, and gives it the limits or the habits that
// STRICT_DRIVER names. What the runtime tells it goes to standard error.

#include <CL/cl_ext.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include <dlfcn.h>

#define REAL(Name) reinterpret_cast<decltype(&Name)>(dlsym(RTLD_NEXT, #Name))

namespace {

constexpr cl_ulong LargestAllocation = 8 << 20;
void (*PrintText)(const char *, size_t, size_t, void *);

bool mode(const std::string &Name) {
  const char *Mode = std::getenv("STRICT_DRIVER");
  return Mode && Name == Mode;
}

cl_int answer(const void *Bytes, size_t Count, void *Value, size_t *Size) {
  if (Value)
    std::memcpy(Value, Bytes, Count);
  if (Size)
    *Size = Count;
  return CL_SUCCESS;
}

} // namespace

cl_int clGetDeviceInfo(cl_device_id Device, cl_device_info Key, size_t Room, void *Value,
                       size_t *Size) {
  constexpr cl_ulong Fine = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  const struct {
    const char *Mode;
    cl_device_info Key;
    cl_ulong Answer;
  } Rows[] = {
      {"fine", CL_DEVICE_SVM_CAPABILITIES, Fine},
      {"atomics", CL_DEVICE_SVM_CAPABILITIES, Fine | CL_DEVICE_SVM_ATOMICS},
      {"system", CL_DEVICE_SVM_CAPABILITIES, Fine | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM},
      {"32-bit", CL_DEVICE_ADDRESS_BITS, 32},
      {"big-endian", CL_DEVICE_ENDIAN_LITTLE, CL_FALSE},
      {"small", CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU},
      {"small", CL_DEVICE_MAX_MEM_ALLOC_SIZE, LargestAllocation},
      {"small", CL_DEVICE_MAX_PARAMETER_SIZE, 1024},
      {"constants", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 8},
  };
  for (const auto &Row : Rows)
    if (Key == Row.Key && mode(Row.Mode))
      return answer(&Row.Answer, Room, Value, Size);
  if (Key == CL_DEVICE_EXTENSIONS && mode("callback"))
    return answer("cl_arm_printf", sizeof "cl_arm_printf", Value, Size);
  return REAL(clGetDeviceInfo)(Device, Key, Room, Value, Size);
}

cl_context clCreateContext(const cl_context_properties *Properties, cl_uint Count,
                           const cl_device_id *Devices,
                           void (*Notify)(const char *, const void *, size_t, void *), void *Data,
                           cl_int *Code) {
  for (; *Properties; Properties += 2)
    if (*Properties == CL_PRINTF_CALLBACK_ARM)
      PrintText = reinterpret_cast<decltype(PrintText)>(Properties[1]);
  return REAL(clCreateContext)(nullptr, Count, Devices, Notify, Data, Code);
}

// Where a small device allocates its most, the address is as aligned as a page.
void *clSVMAlloc(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment) {
  if (Flags & CL_MEM_SVM_FINE_GRAIN_BUFFER)
    std::fprintf(stderr, "fine-grained, %s atomics\n",
                 Flags & CL_MEM_SVM_ATOMICS ? "with" : "without");
  if (mode("small"))
    return Size > LargestAllocation ? nullptr : std::aligned_alloc(4096, LargestAllocation);
  return REAL(clSVMAlloc)(Context, Flags & ~CL_MEM_SVM_ATOMICS, Size, Alignment);
}

void clSVMFree(cl_context Context, void *Address) {
  mode("small") ? std::free(Address) : REAL(clSVMFree)(Context, Address);
}

cl_int clSetKernelExecInfo(cl_kernel Kernel, cl_kernel_exec_info Key, size_t Size,
                           const void *Value) {
  if (Key == CL_KERNEL_EXEC_INFO_SVM_PTRS)
    std::fputs("told of reachable memory\n", stderr);
  return REAL(clSetKernelExecInfo)(Kernel, Key, Size, Value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue Queue, cl_kernel Kernel, cl_uint Dimensions,
                              const size_t *Offset, const size_t *Global, const size_t *Local,
                              cl_uint Count, const cl_event *Awaited, cl_event *Done) {
  if (Global[0] > UINT32_MAX)
    return CL_INVALID_GLOBAL_WORK_SIZE;
  if (mode("constants"))
    return CL_OUT_OF_RESOURCES;
  if (mode("full"))
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (mode("callback")) {
    if (PrintText)
      PrintText("through the callback\nand no further", std::strlen("through the callback\n"), 1,
                nullptr);
    return CL_SUCCESS;
  }
  return REAL(clEnqueueNDRangeKernel)(Queue, Kernel, Dimensions, Offset, Global, Local, Count,
                                      Awaited, Done);
}
