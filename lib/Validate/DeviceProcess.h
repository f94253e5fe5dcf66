// One run of cu2cl-device.

#ifndef CU2CL_LIB_VALIDATE_DEVICEPROCESS_H
#define CU2CL_LIB_VALIDATE_DEVICEPROCESS_H

#include "cu2cl/Support/Process.h"
#include "cu2cl/Validate/Devices.h"
#include "cu2cl/Validate/Validate.h"

#include <optional>

namespace cu2cl {

namespace diag {
#include "cu2cl/Support/Diagnostics/Validation.def"
} // namespace diag

struct BuiltKernel {
  std::string Name;
  uint64_t LocalBytes = 0;
};

/// What came of building a program.
struct BuildOutcome {
  /// None if Clang's front end stood in for a device.
  std::optional<DeviceInfo> Device;
  /// The last step begun, as in `building the program`.
  std::string Step;
  /// The error code's name. Empty if all went well.
  std::string Error;
  std::string Log;
  std::vector<BuiltKernel> Kernels;
  /// Why the device gets slower code than it might, or none of the file.
  std::string PathWarning, PathRefusal;

  /// The device or Clang, as the subject of a message.
  std::string builder() const {
    return Device ? "device '" + Device->Name + "'" : "Clang's OpenCL C 1.2 front end";
  }
};

struct DeviceRun {
  std::vector<DeviceInfo> Devices;
  BuildOutcome Build;
};

/// `Requested`, unless it is 0.
unsigned timeLimit(unsigned Requested);

/// `Requested`, unless it is empty: then the value of CU2CL_DEVICE.
std::string deviceSelector(const std::string &Requested = "");

void reportUnknownDevice(llvm::StringRef Selector, llvm::ArrayRef<DeviceInfo> Devices,
                         Diagnostics &Diags);

/// The one device that the options pick, or all. Reports it if there is none.
std::vector<DeviceInfo> chooseDevices(const ValidationOptions &Options, Diagnostics &Diags);

/// Takes the value, or reports the error as a tool's failure.
template <typename T> std::optional<T> valueOrReport(llvm::Expected<T> Value, Diagnostics &Diags) {
  if (Value)
    return std::move(*Value);
  Diags.error(diag::ToolFailed, {}, llvm::toString(Value.takeError()));
  return std::nullopt;
}

/// `Args` are a device selector, then a source file, its build options and its manifest if
/// there is one to build. Reports a crash or a hang, and gives nothing then.
std::optional<DeviceRun> runDeviceProcess(llvm::ArrayRef<std::string> Args, unsigned TimeLimit,
                                          const ScratchDirectory &Scratch, Diagnostics &Diags);

} // namespace cu2cl

#endif
