// Questions about paths. Only `realPath` looks at the disk.

#ifndef CU2CL_MIGRATE_PATHS_H
#define CU2CL_MIGRATE_PATHS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace cu2cl::migrate {

/// `Path` from the root, without `.` and `..`. An empty `Base` is the current directory.
std::string normalPath(llvm::StringRef Path, llvm::StringRef Base = "");

/// `Path` without links, as far as it exists.
std::string realPath(llvm::StringRef Path);

/// Whether `Path` is `Folder` or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The way from `Folder` to `Path`. Both are absolute, or start from the same place.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// Smaller for files that share more of their folders, and then for a less deep `Other`.
std::pair<int, int> distance(llvm::StringRef File, llvm::StringRef Other);

/// `Name` without the control characters that would send commands to a terminal.
std::string printable(llvm::StringRef Name);

/// `Name` with `_` for all but letters, digits and the `Allowed` characters.
std::string identifier(llvm::StringRef Name, llvm::StringRef Allowed = "");

} // namespace cu2cl::migrate

#endif
