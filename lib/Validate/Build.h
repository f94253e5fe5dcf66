// Builds OpenCL C on the devices that the user chose, or with Clang if there is none.

#ifndef CU2CL_LIB_VALIDATE_BUILD_H
#define CU2CL_LIB_VALIDATE_BUILD_H

#include "DeviceProcess.h"
#include "cu2cl/Target/Target.h"
#include "cu2cl/Validate/Check.h"

namespace cu2cl {

/// Gives an outcome for each build that ran to its end, and reports why the others did not.
/// The logs call the source `Options.FileName`. With a manifest, each device builds the code that
/// it would run, and Clang checks that of the targets that have no device.
std::vector<BuildOutcome> buildEverywhere(llvm::StringRef Source, const CheckOptions &Options,
                                          Diagnostics &Diags, llvm::StringRef Manifest = "");

/// Those that a manifest names. One that names none is for every target.
target::TargetSet targetsOf(llvm::StringRef Manifest);

/// Reports a kernel that the device cannot launch. Gives null if it fits.
Diagnostic *checkLocalMemory(const BuiltKernel &Kernel, const DeviceInfo &Device, Position Where,
                             Diagnostics &Diags);

} // namespace cu2cl

#endif
