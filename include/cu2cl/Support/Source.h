// Turns files as people save them into text that Clang accepts.

#ifndef CU2CL_SUPPORT_SOURCE_H
#define CU2CL_SUPPORT_SOURCE_H

#include "cu2cl/Support/Diagnostics.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <map>
#include <string>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cu2cl {

/// One translation unit: a file and the flags that it is compiled with.
struct SourceInput {
  std::string Path;
  /// Clang's spelling: -I, -isystem, -D, -U, -include, -std= and the like.
  std::vector<std::string> Flags;
  /// What relative paths start from. Empty means the current directory.
  std::string Directory;
  /// Contents by absolute path, read in place of the disk: standard input, or stored sources.
  std::map<std::string, std::string> Files;
  /// The value of __CUDA_ARCH__.
  unsigned Architecture = 800;
};

/// The files as Clang should see them, with every line where the user has it. Text is decoded
/// to UTF-8, `<< <` and `>> >` are joined, and paths with backslashes or in the wrong letter case
/// are found. A binary file, or one past a limit, is reported to `Diags` and reads as empty.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> createSourceFileSystem(const SourceInput &Input,
                                                                       Diagnostics &Diags);

} // namespace cu2cl

#endif
