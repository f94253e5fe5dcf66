// Runs Clang's front end on one file, in this process.

#ifndef CU2CL_LIB_HOST_REWRITE_PARSE_H
#define CU2CL_LIB_HOST_REWRITE_PARSE_H

#include "cu2cl/Host/Rewrite.h"

#include <memory>

namespace clang {
class FrontendAction;
} // namespace clang

namespace cu2cl::host {

/// Flags that make Clang read C or C++ as the migrated build's compiler will.
std::vector<std::string> plainFlags(Language Kind);

/// Returns the errors, and prints nothing.
std::vector<Note> runFrontend(std::unique_ptr<clang::FrontendAction> Action, llvm::StringRef Path,
                              std::vector<std::string> Flags,
                              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace cu2cl::host

#endif
