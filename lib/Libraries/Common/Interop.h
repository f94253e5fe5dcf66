// Lets a library that takes OpenCL buffers work on a stream.

#ifndef CU2CL_LIBRARIES_COMMON_INTEROP_H
#define CU2CL_LIBRARIES_COMMON_INTEROP_H

#include "Status.h"
#include "cu2cl/interop.h"

#include <initializer_list>

namespace cu2cl::libraries {

/// How far into its allocation an address is. Other libraries have limits on that.
size_t offsetInBuffer(const void *Address);

/// cu2clEnqueue, with a copy of `Commands`.
template <class Function>
void enqueue(cudaStream_t Stream, std::initializer_list<const void *> Pointers,
             const Function &Commands) {
  auto Run = [](cl_command_queue Queue, const cu2clPlace *Places, void *Copy) -> cl_int {
    return (*static_cast<Function *>(Copy))(Queue, Places);
  };
  auto Release = [](void *Copy) { delete static_cast<Function *>(Copy); };
  check(cu2clEnqueue(Stream, Pointers.begin(), Pointers.size(), Run, new Function(Commands),
                     Release));
}

} // namespace cu2cl::libraries

#endif
