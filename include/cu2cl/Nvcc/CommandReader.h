// What a recorded compile command says about its source. Nothing is built.

#ifndef CU2CL_NVCC_COMMANDREADER_H
#define CU2CL_NVCC_COMMANDREADER_H

#include "cu2cl/Support/Language.h"
#include "cu2cl/Translate/Translate.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace cu2cl {

/// In `Input`, all paths are absolute. `Flags` holds only what changes how the source reads, one
/// flag a word (`-Idir`, `-isystemdir`, `-Dname=value`, `-Uname`, `-includefile`, `-std=c++17`).
struct CompileCommand : TranslationOptions {
  Language Kind = Language::Cuda;
  /// The object file, or empty if the command does not name one.
  std::string Output;
  bool OpenMP = false;
};

/// Lets `User` call the device functions of `Library`, which are then translated with its options.
/// So it fuses no operations unless both allow that.
void addLibrary(TranslationOptions &User, const TranslationOptions &Library);

/// The language that compilers infer from a file's extension. None for a header or other file.
std::optional<Language> languageOfFile(llvm::StringRef Path);

/// Splits text into words as a shell would.
std::vector<std::string> splitCommand(llvm::StringRef Text);

/// Reads a command of nvcc, GCC or Clang that ran in `Directory`, with its options files. The
/// result is empty if `File` is in another language.
llvm::Expected<std::optional<CompileCommand>> readCompileCommand(llvm::ArrayRef<std::string> Words,
                                                                 llvm::StringRef File,
                                                                 llvm::StringRef Directory);

/// Makes the path in a flag such as `-Idir` absolute. Other flags stay as they are.
std::string withAbsolutePath(llvm::StringRef Flag, llvm::StringRef Directory);

} // namespace cu2cl

#endif
