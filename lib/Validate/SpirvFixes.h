// LLVM's SPIR-V back end needs help before it runs, and its modules need a few repairs.

#ifndef CU2CL_LIB_VALIDATE_SPIRVFIXES_H
#define CU2CL_LIB_VALIDATE_SPIRVFIXES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cu2cl {

/// The back end demands this for a `printf` in any function but the first, though it is not needed.
constexpr llvm::StringLiteral PrintfExtension = "SPV_EXT_relaxed_printf_string_address_space";

/// Takes out of optimised bitcode what the back end cannot compile.
llvm::Expected<std::string> prepareForSpirv(llvm::StringRef Bitcode);

/// Makes the back end's module one that `spirv-val` accepts, and that needs no extension.
std::string repairSpirv(llvm::StringRef Module);

} // namespace cu2cl

#endif
