// Reads compile_commands.json, whose commands may be nvcc's or a host compiler's.

#ifndef CU2CL_MIGRATE_COMPILATIONDATABASE_H
#define CU2CL_MIGRATE_COMPILATIONDATABASE_H

#include "cu2cl/Support/Language.h"
#include "cu2cl/Support/Source.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl {

/// The language that compilers infer from a file's extension. None for a header or other file.
std::optional<Language> languageOfFile(llvm::StringRef Path);

struct CompileCommand {
  /// All paths are absolute. `Flags` holds only what changes how the source reads, one flag a
  /// word (`-Idir`, `-isystemdir`, `-Dname=value`, `-Uname`, `-includefile`, `-std=c++17`).
  SourceInput Input;
  Language Kind = Language::Cuda;
  /// The object file, or empty if the command does not name one.
  std::string Output;
  bool Relocatable = false;
  bool FastMath = false;
  bool OpenMP = false;
};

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
