// Runs the launches that kernels leave in their queue, which cu2cl/launch_queue.h describes.

#ifndef CU2CL_RUNTIME_EXECUTION_DEVICELAUNCHES_H
#define CU2CL_RUNTIME_EXECUTION_DEVICELAUNCHES_H

#include "Launch.h"

namespace cu2cl::runtime {

/// What cudaLimitDevRuntimePendingLaunchCount starts as.
constexpr size_t DefaultPendingLaunches = 2048;

using KernelStarter = void (*)(Stream &, const Launch &, DevicePointer Queue);

/// Starts the kernel, and then all that it launches. Waits for each kernel that takes the queue.
void runWithDescendants(Stream &Target, const Launch &Operation, KernelStarter Start);

} // namespace cu2cl::runtime

#endif
