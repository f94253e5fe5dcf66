// Preloaded, this puts the file that SHIM_SOURCE names in front of every OpenCL program, so that
// one vendor's code can run on another's device. docs/drivers.md has the commands.

#include <CL/cl.h>

#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <iterator>
#include <string>

extern "C" cl_program clCreateProgramWithSource(cl_context Context, cl_uint Count,
                                                const char **Parts, const size_t *Lengths,
                                                cl_int *Status) {
  const char *Path = std::getenv("SHIM_SOURCE");
  std::ifstream Shim(Path ? Path : "");
  if (!Shim)
    std::abort();
  std::string Source{std::istreambuf_iterator<char>(Shim), {}};
  for (cl_uint I = 0; I < Count; ++I)
    Source += Lengths && Lengths[I] ? std::string(Parts[I], Lengths[I]) : std::string(Parts[I]);
  const char *Text = Source.c_str();
  auto *Real = reinterpret_cast<decltype(&clCreateProgramWithSource)>(
      dlsym(RTLD_NEXT, "clCreateProgramWithSource"));
  return Real(Context, 1, &Text, nullptr, Status);
}

// The shim's sub-groups have 64 lanes.
extern "C" cl_int clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_kernel_sub_group_info, size_t,
                                          const void *, size_t, void *Lanes, size_t *) {
  *static_cast<size_t *>(Lanes) = 64;
  return CL_SUCCESS;
}
