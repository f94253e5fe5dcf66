// Tells which driver is behind a device, and which target's code it takes.

#ifndef CU2CL_TARGET_DRIVER_H
#define CU2CL_TARGET_DRIVER_H

#include "cu2cl/Target/Target.h"

namespace cu2cl::target {

enum DriverKind : uint8_t {
  UnknownDriver = 0,
  Pocl = 1,
  IntelCpu = 2,
  IntelGpu = 4,
  Nvidia = 8,
  Rocm = 16,
  Rusticl = 32,
  Oclgrind = 64,
};

struct Driver {
  DriverKind Kind = UnknownDriver;
  /// The first number of its version.
  unsigned Version = 0;
};

/// From CL_PLATFORM_NAME, CL_DRIVER_VERSION and the device's type.
Driver identifyDriver(std::string_view Platform, const std::string &Version, bool IsGpu);

/// What the preprocessor picks there, in a file that has every target.
const Target &defaultTarget(DriverKind Kind);

/// The target for any driver with the Khronos extensions for sub-groups.
const Target &subGroupTarget();

} // namespace cu2cl::target

#endif
