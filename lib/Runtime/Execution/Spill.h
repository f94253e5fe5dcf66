// Dynamic shared memory that the device lacks: a kernel's stand-in keeps it in global memory.

#ifndef CU2CL_RUNTIME_EXECUTION_SPILL_H
#define CU2CL_RUNTIME_EXECUTION_SPILL_H

#include "KernelArguments.h"

namespace cu2cl::runtime {

/// With the stand-in, if the kernel has one.
size_t mostDynamicShared(const KernelInfo &Kernel, const Device &Target);

/// The same launch, of the stand-in if it takes that.
Launch withRoomForShared(const Launch &Operation, const Device &Target);

/// Calls `Enqueue` for each window of a stand-in's blocks.
void runInWindows(Stream &Target, const Launch &Operation, KernelArguments &Arguments,
                  const std::function<void()> &Enqueue);

} // namespace cu2cl::runtime

#endif
