// Keeps each job's result until a file that it read changes.

#ifndef CU2CL_MIGRATE_JOBCACHE_H
#define CU2CL_MIGRATE_JOBCACHE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl::migrate {

class JobCache {
public:
  /// An empty `Folder` keeps nothing. Entries of another build of cu2cl are ignored.
  JobCache(std::string Folder, bool ReadOnly);

  std::optional<std::string> lookUp(llvm::StringRef Key);

  /// The absence of a file in `Dependencies` counts as its contents. Failing to store is harmless.
  void store(llvm::StringRef Key, const std::string &Result,
             const std::vector<std::string> &Dependencies);

  /// Removes the entries that this run did not ask for.
  void prune();

private:
  std::string entryPath(llvm::StringRef Key);
  const std::string &fingerprint(llvm::StringRef File);

  std::string Folder;
  bool ReadOnly;
  std::string ToolVersion;
  llvm::StringMap<std::string> Fingerprints;
  llvm::StringSet<> Used;
};

} // namespace cu2cl::migrate

#endif
