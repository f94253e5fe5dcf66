// Builds OpenCL C on a device, in a child process, and explains what went wrong.

#ifndef CU2CL_VALIDATE_VALIDATE_H
#define CU2CL_VALIDATE_VALIDATE_H

#include "cu2cl/Support/Diagnostics.h"

#include <string>
#include <vector>

namespace cu2cl {

struct Translation;

struct ValidationOptions {
  /// An index, a part of a name, or `all`. Empty means CU2CL_DEVICE, then a GPU, then any device.
  std::string Device;
  /// With no device, fail. Otherwise Clang checks the code, and a warning says so.
  bool RequireDevice = false;
  /// Seconds for each device. 0 means CU2CL_BUILD_TIMEOUT, or else 60.
  unsigned TimeLimit = 0;
  /// What messages call the OpenCL C. Write it there before printing them, and they show its lines.
  std::string FileName = "<OpenCL C>";
  /// `-DNAME[=VALUE]` and `-UNAME` for the OpenCL build, in order.
  std::vector<std::string> Macros;
};

struct Validation {
  /// No error was reported.
  bool Succeeded = false;
  /// The names of the devices that built every kernel. Empty if only Clang checked the code.
  std::vector<std::string> Devices;
};

/// Builds a successful translation, creates each kernel and holds it against the device's limits.
/// Errors point at CUDA lines. Safe to call from several threads.
Validation validate(const Translation &Result, const ValidationOptions &Options,
                    Diagnostics &Diags);

} // namespace cu2cl

#endif
