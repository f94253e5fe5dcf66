// Runs a kernel that syncs its grid: docs/manifest.md describes its `parking` parameter.

#ifndef CU2CL_RUNTIME_EXECUTION_PHASES_H
#define CU2CL_RUNTIME_EXECUTION_PHASES_H

#include "KernelArguments.h"

namespace cu2cl::runtime {

/// Calls `Enqueue` until the kernel has ended, and waits for that.
void runInPhases(Stream &Target, const Launch &Operation, KernelArguments &Arguments,
                 const std::function<void()> &Enqueue);

} // namespace cu2cl::runtime

#endif
