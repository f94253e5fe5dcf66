// What a module must declare at file scope, and in which order.

#ifndef CU2CL_IR_DECLARATIONS_H
#define CU2CL_IR_DECLARATIONS_H

#include "cu2cl/IR/Module.h"

#include <variant>

namespace cu2cl::ir {

/// Gives a record its name before its members.
struct ForwardDeclaration {
  Record *Rec;
};

using Declaration =
    std::variant<Constant *, Typedef *, ForwardDeclaration, Record *, Variable *, Function *>;

/// Null for a forward declaration.
Entity *entityOf(const Declaration &D);

/// All that the kernels reach: in the source's order, but each after those that it needs. A
/// function stands for all its versions.
std::vector<Declaration> declarationsOf(const Module &M);

/// For each of those declarations, the indices of the earlier ones that it needs itself.
std::vector<std::vector<unsigned>> needsOf(llvm::ArrayRef<Declaration> Declarations);

} // namespace cu2cl::ir

#endif
