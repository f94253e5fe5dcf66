// Builds an OpenCL C file that a person wrote or edited.

#ifndef CU2CL_VALIDATE_CHECK_H
#define CU2CL_VALIDATE_CHECK_H

#include "cu2cl/Validate/Validate.h"

namespace cu2cl {

struct CheckOptions : ValidationOptions {
  std::vector<std::string> IncludeDirectories;
  /// Passed to the driver as they are.
  std::vector<std::string> BuildOptions;
};

/// Builds the file `Options.FileName`. For each device that accepts it, writes the build log and
/// the kernels' names to `Out`. Returns false if it reported an error.
bool checkOpenCLFile(const CheckOptions &Options, llvm::raw_ostream &Out, Diagnostics &Diags);

} // namespace cu2cl

#endif
