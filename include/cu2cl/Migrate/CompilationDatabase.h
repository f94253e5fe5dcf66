// Reads compile_commands.json, whose commands may be nvcc's or a host compiler's.

#ifndef CU2CL_MIGRATE_COMPILATIONDATABASE_H
#define CU2CL_MIGRATE_COMPILATIONDATABASE_H

#include "cu2cl/Nvcc/CommandReader.h"

namespace cu2cl {

struct CompilationDatabase {
  /// The commands that compile C, C++ or CUDA, in the file's order.
  std::vector<CompileCommand> Commands;

  /// `Path` is the JSON file, or the build folder that holds it. A malformed file or entry, or an
  /// options file that cannot be read, is an error whose message says which.
  static llvm::Expected<CompilationDatabase> load(llvm::StringRef Path);

  /// The first command that compiles `File`, by whatever path it is named, or null.
  const CompileCommand *find(llvm::StringRef File) const;
};

} // namespace cu2cl

#endif
