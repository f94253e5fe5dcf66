// The limits of an OpenCL device that CUDA programs do not expect.

#ifndef CU2CL_RUNTIME_EXECUTION_DEVICELIMITS_H
#define CU2CL_RUNTIME_EXECUTION_DEVICELIMITS_H

#include "Launch.h"

namespace cu2cl::runtime {

/// Fails unless the device lays data out as the host does.
void requireHostLayout(const Device &Target);

/// Says how the kernel's parameters pass the device's limit. Empty if they do not.
std::string excessOfParameters(const KernelInfo &Kernel, bool WithOffsets, const Device &Target);

/// The same for every limit that a driver may or may not enforce.
std::string excessOfLaunch(const Launch &Operation, bool WithOffsets, const Device &Target);

} // namespace cu2cl::runtime

#endif
