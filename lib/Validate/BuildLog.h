// Reads the build logs of OpenCL compilers.

#ifndef CU2CL_LIB_VALIDATE_BUILDLOG_H
#define CU2CL_LIB_VALIDATE_BUILDLOG_H

#include "DeviceProcess.h"

namespace cu2cl {

/// Puts the `-D` and `-U` flags of `Macros` before the source, and gives it a name that can be told
/// from a header's in any driver's log.
std::string markSource(llvm::StringRef Source, llvm::ArrayRef<std::string> Macros);

/// Calls the marked source `Name`.
std::string nameSource(llvm::StringRef Log, llvm::StringRef Name);

/// The errors of the log that have a place, in order.
std::vector<Note> errorsInLog(llvm::StringRef Log);

/// Reports the builder, the step and the error code, with `Notes` and then the whole log.
void reportBuildFailure(const BuildOutcome &Build, Position Where, std::vector<Note> Notes,
                        Diagnostics &Diags);

} // namespace cu2cl

#endif
