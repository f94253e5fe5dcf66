// The output of `--emit header`.

#ifndef CU2CL_LIB_COMMANDS_EMBEDDINGHEADER_H
#define CU2CL_LIB_COMMANDS_EMBEDDINGHEADER_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace cu2cl {

/// A header for C and C++ that defines `STEM_cl`, a string of any bytes, and `STEM_cl_size`.
std::string embeddingHeader(llvm::StringRef Stem, llvm::StringRef Contents);

} // namespace cu2cl

#endif
