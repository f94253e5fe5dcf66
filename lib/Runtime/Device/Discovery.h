// Finds and chooses OpenCL devices. cu2cl-device shares this, so that a kernel is validated on the
// device that will run it.

#ifndef CU2CL_RUNTIME_DEVICE_DISCOVERY_H
#define CU2CL_RUNTIME_DEVICE_DISCOVERY_H

#include "OpenCL.h"
#include "cu2cl/Target/Driver.h"

#include <vector>

namespace cu2cl::runtime {

using DeviceIds = std::vector<cl_device_id>;

cl_platform_id platformOf(cl_device_id Id);
cl_device_type typeOf(cl_device_id Id);
std::string platformName(cl_device_id Id);
bool hasExtension(cl_device_id Id, const std::string &Extension);
target::Driver driverOf(cl_device_id Id);
/// Changes with the device or its driver, for the keys of caches.
std::string driverIdentity(cl_device_id Id);
size_t largestWorkGroup(cl_device_id Id);

DeviceIds installedDevices();

/// `Choice` is an index, a part of a device's or platform's name, `all`, or empty for the default.
bool isChosen(const std::string &Choice, size_t Index, const DeviceIds &All);

} // namespace cu2cl::runtime

#endif
