// Finds headers whose names were written for Windows.

#ifndef CU2CL_LIB_SUPPORT_INCLUDESEARCH_H
#define CU2CL_LIB_SUPPORT_INCLUDESEARCH_H

#include "cu2cl/Support/Source.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace cu2cl {

class IncludeSearch {
public:
  explicit IncludeSearch(const SourceInput &Input);

  /// `Name` as the disk spells it. An exact match anywhere on the search path wins, so that a
  /// project's `Math.h` never stands in for `<math.h>`.
  std::string spell(llvm::StringRef Name, bool Quoted, llvm::StringRef Includer) const;

private:
  bool exists(llvm::StringRef Directory, llvm::StringRef Name) const;

  std::vector<std::string> Directories;
  std::vector<std::string> MemoryFiles;
};

} // namespace cu2cl

#endif
