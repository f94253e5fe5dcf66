// Owning handles and queries for OpenCL objects.

#ifndef CU2CL_RUNTIME_DEVICE_OPENCL_H
#define CU2CL_RUNTIME_DEVICE_OPENCL_H

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "cu2cl/interop.h"

#include <memory>
#include <string>
#include <type_traits>

namespace cu2cl::runtime {

struct Releaser {
  void operator()(cl_context Object) const { clReleaseContext(Object); }
  void operator()(cl_command_queue Object) const { clReleaseCommandQueue(Object); }
  void operator()(cl_mem Object) const { clReleaseMemObject(Object); }
  void operator()(cl_sampler Object) const { clReleaseSampler(Object); }
  void operator()(cl_program Object) const { clReleaseProgram(Object); }
  void operator()(cl_kernel Object) const { clReleaseKernel(Object); }
  void operator()(cl_event Object) const { clReleaseEvent(Object); }
};

template <class Handle> using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser>;

/// Fails unless `Status` is CL_SUCCESS. `Action` completes "OpenCL could not ...".
void check(cl_int Status, const char *Action);

/// Calls one of the clCreate functions, which take the address of a status last.
template <class Function, class... Arguments>
auto create(const char *Action, Function Create, Arguments... Values) {
  cl_int Status = CL_SUCCESS;
  auto *Object = Create(Values..., &Status);
  check(Status, Action);
  return Owned<decltype(Object)>(Object);
}

/// Calls one of the clGet...Info functions. The answer is zero if the driver has none.
template <class T, class Function, class... Arguments> T query(Function Get, Arguments... Values) {
  T Answer{};
  cl_int Status = Get(Values..., sizeof(T), static_cast<void *>(&Answer), nullptr);
  return Status == CL_SUCCESS ? Answer : T{};
}

template <class Function, class... Arguments>
std::string queryText(Function Get, Arguments... Values) {
  size_t Size = 0;
  if (Get(Values..., 0, nullptr, &Size) != CL_SUCCESS)
    return {};
  std::string Text(Size, '\0');
  Get(Values..., Size, Text.data(), nullptr);
  return Text.substr(0, Text.find('\0'));
}

/// Whether the command has ended, well or badly.
bool hasEnded(cl_event Command);

/// The name of an error, or its number.
std::string describeStatus(cl_int Status);

} // namespace cu2cl::runtime

#endif
