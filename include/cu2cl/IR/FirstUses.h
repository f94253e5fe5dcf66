// Finds the CUDA line that makes a function need something.

#ifndef CU2CL_IR_FIRSTUSES_H
#define CU2CL_IR_FIRSTUSES_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::ir {

/// The expression is null for the type of a variable or of a result.
using UsePredicate = llvm::function_ref<bool(const Type *, const Expr *)>;

/// For each function, callees first, a place in it or in a callee where `Needs` holds. Prefers the
/// user's line to that of a library function that it calls.
llvm::MapVector<const Function *, Location> firstUses(const Module &M, UsePredicate Needs);

/// The first in the whole module.
std::optional<Position> firstUse(const Module &M, UsePredicate Needs);

bool usesDouble(const Type *Ty, const Expr *);
bool usesWideAtomic(const Type *, const Expr *E);

} // namespace cu2cl::ir

#endif
