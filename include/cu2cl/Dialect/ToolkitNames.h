// Tells a name that the CUDA toolkit may have, and cu2cl lacks, from a mistake of the user's.

#ifndef CU2CL_DIALECT_TOOLKITNAMES_H
#define CU2CL_DIALECT_TOOLKITNAMES_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace clang {
class CompilerInstance;
class Diagnostic;
class Preprocessor;
} // namespace clang

namespace cu2cl::frontend {

/// If Clang's error is about such a name: a message that says so.
std::optional<std::string> describeMissingCudaName(const clang::Diagnostic &Error,
                                                   const clang::CompilerInstance &Compiler);

/// What to add to the error that this header was not found. Empty if it is no library's that we
/// know.
std::string adviseOnMissingHeader(llvm::StringRef Name);

/// Makes it an error to include a header of NVIDIA's CUB, which Thrust's package installs, where
/// cu2cl's has none of that name.
void hideInstalledCub(clang::Preprocessor &PP);

} // namespace cu2cl::frontend

#endif
