// Results that are kept between runs, in the user's cache folder.

#ifndef CU2CL_SUPPORT_CACHE_H
#define CU2CL_SUPPORT_CACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace cu2cl {

/// A cache that is missing, stale, damaged or read-only costs only time.
class CacheEntry {
public:
  explicit CacheEntry(llvm::StringRef Key);

  /// Null unless the entry is whole, and the files that it was made from are unchanged.
  std::unique_ptr<llvm::MemoryBuffer> load() const;
  void store(llvm::StringRef Contents, llvm::ArrayRef<std::string> MadeFrom) const;

private:
  /// Empty if there is no cache folder.
  std::string Path;
};

} // namespace cu2cl

#endif
