// How many blocks run at once, and which cooperative launches are too large.

#ifndef CU2CL_RUNTIME_EXECUTION_RESIDENCY_H
#define CU2CL_RUNTIME_EXECUTION_RESIDENCY_H

#include "Launch.h"

namespace cu2cl::runtime {

/// For each multiprocessor. From then on, the kernel's cooperative launches are held to it.
int promiseResidentBlocks(const KernelInfo &Kernel, size_t Threads, size_t DynamicShared,
                          const Device &Target);

/// Fails with cudaErrorCooperativeLaunchTooLarge if the blocks could not wait for each other.
void makeResident(const Launch &Operation, Context &Owner);

/// Has the kernel built with so few registers that the grid runs at once. False if that changes
/// nothing.
bool fitRegisters(const Launch &Operation, Context &Owner);

} // namespace cu2cl::runtime

#endif
