// Any bytes, as text that C and C++ compilers take.

#ifndef CU2CL_SUPPORT_CTEXT_H
#define CU2CL_SUPPORT_CTEXT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace cu2cl {

/// In quotes, on one line.
std::string stringLiteralInC(llvm::StringRef Bytes);

/// What follows the `=` of an array of characters, which ends in a NUL. Text stays readable.
std::string characterArrayInC(llvm::StringRef Bytes);

/// A file's stem, as the start of names.
std::string identifierFromStem(llvm::StringRef Stem);

} // namespace cu2cl

#endif
