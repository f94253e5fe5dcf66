// The settings without which PoCL miscompiles kernels.

#ifndef CU2CL_RUNTIME_QUIRKS_POCLSETTINGS_H
#define CU2CL_RUNTIME_QUIRKS_POCLSETTINGS_H

#include "Device/Device.h"

namespace cu2cl::runtime {

constexpr const char *PoclMethod = "POCL_WORK_GROUP_METHOD";

/// Sets those that the user has not, and returns the build options that go with them. PoCL reads
/// some when its first context is created and others for its first kernel, so call this before
/// both. One module that needs a setting decides for all.
std::string configurePocl(const Device &Target);

} // namespace cu2cl::runtime

#endif
