// Lays OpenCL C out in files that include each other, with each declaration and template written
// once. Preprocessing a unit's file gives every declaration that the unit has without splitting.

#ifndef CU2CL_SPLIT_SPLIT_H
#define CU2CL_SPLIT_SPLIT_H

#include "cu2cl/Emit/Parts.h"

#include <functional>
#include <map>

namespace cu2cl {

struct SplitUnit {
  /// Its parts must spell each source's path in one way, as do those of the other units.
  const PartedProgram *Program;
  std::string Source;
  /// The file to build. All paths of outputs start from the folder that the build searches.
  std::string Path;
};

struct SplitPlaces {
  /// Where the code of a source goes: empty, or a path that ends in `/`.
  std::function<std::string(llvm::StringRef Source)> FolderFor;
  /// Whether a path is not to be written.
  std::function<bool(const std::string &Path)> IsTaken;
};

/// By path.
using SplitFiles = std::map<std::string, PrintedText>;

SplitFiles split(llvm::ArrayRef<SplitUnit> Units, const SplitPlaces &Places);

/// The path that a line includes, if it is one such as `split` writes.
std::optional<std::string> includedPath(llvm::StringRef Line);

/// One of the files, with the text of the others in place of the lines that include them.
PrintedText embedIncludes(const SplitFiles &Files, const std::string &Path);

} // namespace cu2cl

#endif
