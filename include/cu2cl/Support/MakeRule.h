// The dependencies of an output, for Make and Ninja to read.

#ifndef CU2CL_SUPPORT_MAKERULE_H
#define CU2CL_SUPPORT_MAKERULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace cu2cl {

/// A rule that makes `Target` depend on `Files`. `Phony` adds an empty rule for all but the first.
std::string makeRule(llvm::StringRef Target, llvm::ArrayRef<std::string> Files, bool Phony);

} // namespace cu2cl

#endif
