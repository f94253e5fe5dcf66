// Lets kernels take pointers into the middle of buffers, which OpenCL cannot pass.

#ifndef CU2CL_RUNTIME_PROGRAM_OFFSETPARAMETERS_H
#define CU2CL_RUNTIME_PROGRAM_OFFSETPARAMETERS_H

#include "Manifest.h"

namespace cu2cl::runtime {

/// Appends a `long` to each kernel's parameters for each pointer that the CUDA launch supplies, and
/// adds it to that pointer first thing in the body. Line numbers stay as they are.
///
///     __kernel void k(__global int *a, int n) {
///
/// becomes
///
///     __kernel void k(__global int *a, int n, long cu2cl_offset0) { a = (__global void *)(...);
std::string addOffsetParameters(std::string_view Source, const std::vector<KernelInfo> &Kernels);

} // namespace cu2cl::runtime

#endif
