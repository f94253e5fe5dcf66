// What one compiler command line says about its source file.

#ifndef CU2CL_MIGRATE_COMPILERFLAGS_H
#define CU2CL_MIGRATE_COMPILERFLAGS_H

#include "cu2cl/Migrate/CompilationDatabase.h"
#include "llvm/ADT/ArrayRef.h"

namespace cu2cl {

/// `Path` from the root, without `.` and `..`. An empty `Base` is the current directory.
std::string normalPath(llvm::StringRef Path, llvm::StringRef Base);

/// Splits text into words as a POSIX shell does.
std::vector<std::string> splitCommand(llvm::StringRef Text);

/// Reads a command of nvcc, GCC or Clang. The result is empty if `File` is in another language.
llvm::Expected<std::optional<CompileCommand>> interpretCommand(llvm::ArrayRef<std::string> Words,
                                                               llvm::StringRef File,
                                                               llvm::StringRef Directory);

} // namespace cu2cl

#endif
