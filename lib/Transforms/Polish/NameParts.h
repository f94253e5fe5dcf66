// Tells apart the entities that share a name, with as few words as will do.

#ifndef CU2CL_LIB_TRANSFORMS_POLISH_NAMEPARTS_H
#define CU2CL_LIB_TRANSFORMS_POLISH_NAMEPARTS_H

#include "cu2cl/IR/Tree.h"
#include "llvm/ADT/ArrayRef.h"

namespace cu2cl::ir {

/// Adds words of their scopes, template arguments, parameter types and address spaces. Names can
/// still be equal afterwards. The types in the signatures of `Kernels` are an interface, and keep
/// all their words.
void joinNameParts(llvm::ArrayRef<Entity *> Entities, llvm::ArrayRef<Function *> Kernels);

} // namespace cu2cl::ir

#endif
