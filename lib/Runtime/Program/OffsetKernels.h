// Lets kernels take pointers into the middle of buffers, which OpenCL cannot pass. The OpenCL C
// stays as it is, and each kernel gets a second one after it:
//
//     __kernel void k(__global int *a, int n) { ... }
//     __kernel void cu2cl_offsets_k(__global char *p0, int p1, long offset0) { k(p0 + offset0, p1);
//     }

#ifndef CU2CL_RUNTIME_PROGRAM_OFFSETKERNELS_H
#define CU2CL_RUNTIME_PROGRAM_OFFSETKERNELS_H

#include "Module.h"

#include <functional>

namespace cu2cl::runtime {

/// It takes the kernel's parameters, and then a `long` for each pointer that the launch supplies.
std::string offsetKernelName(const KernelInfo &Kernel);

/// Builds OpenCL C with some more options than usual, or fails.
using SourceBuilder =
    std::function<Owned<cl_program>(const std::string &Source, const std::string &MoreOptions)>;

/// A kernel whose parameters are not those of the manifest gets no second one.
Owned<cl_program> buildOffsetKernels(const Module &Unit, const Device &Target,
                                     const SourceBuilder &Build);

} // namespace cu2cl::runtime

#endif
