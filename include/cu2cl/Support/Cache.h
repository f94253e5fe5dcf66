// Results that are kept between runs, until a file that they were made from changes.

#ifndef CU2CL_SUPPORT_CACHE_H
#define CU2CL_SUPPORT_CACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace cu2cl {

/// A file's size and time. Empty if there is no such file.
std::string fileStamp(llvm::StringRef Path);

/// A cache that is missing, stale, damaged or read-only costs only time.
class DiskCache {
public:
  /// For what is made from installed headers, whose stamps tell a change. It limits its own size.
  static DiskCache ofUser();
  /// For what is made from the user's files, whose contents tell. An empty `Folder` keeps nothing.
  static DiskCache inFolder(std::string Folder, bool ReadOnly);

  /// Null unless the entry is whole, and the files that it was made from are unchanged.
  std::unique_ptr<llvm::MemoryBuffer> load(llvm::StringRef Key);

  /// The absence of a file in `MadeFrom` counts as its contents.
  void store(llvm::StringRef Key, llvm::StringRef Contents, llvm::ArrayRef<std::string> MadeFrom);

  /// Removes the entries that this object was not asked for.
  void removeUnused();

private:
  std::string entryPath(llvm::StringRef Key);
  const std::string &stateOf(llvm::StringRef File);

  std::string Folder;
  bool IsUsers = false, ReadOnly = false;
  llvm::StringMap<std::string> States;
  llvm::StringSet<> Used;
};

} // namespace cu2cl

#endif
