// Builds a module for a device, or loads it from the cache.

#ifndef CU2CL_RUNTIME_BUILD_H
#define CU2CL_RUNTIME_BUILD_H

#include "Module.h"

namespace cu2cl::runtime {

/// Fails with cudaErrorNoKernelImageForDevice and the driver's log.
Owned<cl_program> buildModule(cl_context Handle, const Device &Target, const Module &Unit,
                              bool WithOffsets);

} // namespace cu2cl::runtime

#endif
