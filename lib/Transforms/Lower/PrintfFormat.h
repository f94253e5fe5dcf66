// Builds the OpenCL calls for one literal format of CUDA's printf.

#ifndef CU2CL_LIB_TRANSFORMS_LOWER_PRINTFFORMAT_H
#define CU2CL_LIB_TRANSFORMS_LOWER_PRINTFFORMAT_H

#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {

const Expr *asLiteral(const Expr *E);

/// The positions of the arguments that `%s` takes.
std::vector<size_t> textArguments(llvm::StringRef Format);

/// The arguments must be inert. If the format cannot be translated, `Problem` says why.
Block lowerFormat(Module &M, llvm::StringRef Format, llvm::ArrayRef<Expr *> Arguments,
                  std::string &Problem);

} // namespace cu2cl::ir

#endif
