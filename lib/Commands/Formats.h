// Writes text for C compilers and for Make to read.

#ifndef CU2CL_LIB_COMMANDS_FORMATS_H
#define CU2CL_LIB_COMMANDS_FORMATS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace cu2cl {

/// A header for C and C++ that defines `STEM_cl`, a string of any bytes, and `STEM_cl_size`.
std::string embeddingHeader(llvm::StringRef Stem, llvm::StringRef Contents);

/// A rule that makes `Target` depend on `Files`. `Phony` adds an empty rule for all but the first.
std::string makeRule(llvm::StringRef Target, llvm::ArrayRef<std::string> Files, bool Phony);

} // namespace cu2cl

#endif
