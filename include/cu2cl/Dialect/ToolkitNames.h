// Tells a name that the CUDA toolkit may have, and cu2cl lacks, from a mistake of the user's.

#ifndef CU2CL_DIALECT_TOOLKITNAMES_H
#define CU2CL_DIALECT_TOOLKITNAMES_H

#include <optional>
#include <string>

namespace clang {
class CompilerInstance;
class Diagnostic;
} // namespace clang

namespace cu2cl::frontend {

/// If Clang's error is about such a name: a message that says so.
std::optional<std::string> describeMissingCudaName(const clang::Diagnostic &Error,
                                                   const clang::CompilerInstance &Compiler);

} // namespace cu2cl::frontend

#endif
