// The OpenCL devices of this machine.

#ifndef CU2CL_VALIDATE_DEVICES_H
#define CU2CL_VALIDATE_DEVICES_H

#include "cu2cl/Support/Diagnostics.h"

#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl {

struct DeviceInfo {
  uint64_t Index = 0;
  std::string Name, Platform, Type, Version, Driver, Extensions;
  /// `none`, `coarse-grained` or `fine-grained`.
  std::string SharedVirtualMemory;
  /// The intermediate languages that it takes.
  std::string IntermediateLanguages;
  /// The name of the target whose code it gets, and the outcome of the self-test if that was run.
  std::string Target, SelfTest;
  bool HasFp64 = false;
  /// This one is used unless `--device` says otherwise.
  bool IsDefault = false;
  uint64_t ComputeUnits = 0, MaxWorkGroupSize = 0, MaxConstantArguments = 0;
  uint64_t GlobalBytes = 0, MaxAllocationBytes = 0, LocalBytes = 0, ConstantBytes = 0;

  bool hasExtension(const std::string &Name) const {
    return (" " + Extensions + " ").find(" " + Name + " ") != std::string::npos;
  }
};

/// Reports an error if there is no device, or if a driver crashes or hangs.
std::vector<DeviceInfo> listDevices(unsigned TimeLimit, Diagnostics &Diags, bool SelfTest = false);

} // namespace cu2cl

#endif
