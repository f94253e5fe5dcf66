// Reads CUDA with Clang, and builds the tree of all that its kernels reach. C++ ends here.

#ifndef CU2CL_FRONTEND_IMPORT_H
#define CU2CL_FRONTEND_IMPORT_H

#include "cu2cl/Frontend/Options.h"
#include "cu2cl/IR/Module.h"

namespace cu2cl {

struct ImportedProgram {
  /// The files that were read, apart from system headers.
  std::vector<std::string> Files;
  bool CallsIndirectly = false;
  /// One for each of `FrontendOptions::NameExpressions`.
  std::vector<std::string> NamedSymbols;
};

/// Fills `M`, which is fit for nothing but listing its kernels if an error was reported.
ImportedProgram importProgram(const FrontendOptions &Options, ir::Module &M, Diagnostics &Diags);

} // namespace cu2cl

#endif
