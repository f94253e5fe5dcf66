// Tells apart the entities that share a name, with as few words as will do.

#ifndef CU2CL_LIB_TRANSFORMS_POLISH_NAMEPARTS_H
#define CU2CL_LIB_TRANSFORMS_POLISH_NAMEPARTS_H

#include "cu2cl/IR/Type.h"
#include "llvm/ADT/ArrayRef.h"

namespace cu2cl::ir {

/// Adds words of their scopes, template arguments, parameter types and address spaces. Names can
/// still be equal afterwards.
void joinNameParts(llvm::ArrayRef<Entity *> Entities);

} // namespace cu2cl::ir

#endif
