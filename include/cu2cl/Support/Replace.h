#ifndef CU2CL_SUPPORT_REPLACE_H
#define CU2CL_SUPPORT_REPLACE_H

#include "llvm/ADT/StringExtras.h"

namespace cu2cl {

/// `Text` with `To` in place of each `From`.
inline std::string replaced(llvm::StringRef Text, llvm::StringRef From, llvm::StringRef To) {
  return llvm::join(llvm::split(Text, From), To);
}

} // namespace cu2cl

#endif
