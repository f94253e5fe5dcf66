// The identifiers that OpenCL C and its drivers keep for themselves.

#ifndef CU2CL_IR_RESERVEDNAMES_H
#define CU2CL_IR_RESERVEDNAMES_H

#include "llvm/ADT/StringRef.h"

namespace cu2cl::ir {

/// Keywords, types and macros, which nothing can be called.
bool isReservedWord(llvm::StringRef Name);

/// Only a member or a label can share such a name.
bool isBuiltinFunction(llvm::StringRef Name);

} // namespace cu2cl::ir

#endif
