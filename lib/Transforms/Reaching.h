// Finds the functions from which some kind of expression can be reached.

#ifndef CU2CL_TRANSFORMS_REACHING_H
#define CU2CL_TRANSFORMS_REACHING_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {

using FunctionSet = llvm::SetVector<Function *>;

/// Those that match, or call one that does, in their order.
inline FunctionSet functionsAndCallers(llvm::ArrayRef<Function *> CalleesFirst,
                                       llvm::function_ref<bool(const Function *)> Matches) {
  FunctionSet Found;
  for (Function *F : CalleesFirst)
    if (Matches(F) || contains(F->Body, [&](const Expr *E) { return Found.contains(E->Callee); }))
      Found.insert(F);
  return Found;
}

/// The same for those that hold such an expression.
inline FunctionSet functionsThatReach(llvm::ArrayRef<Function *> CalleesFirst,
                                      ExprPredicate Matches) {
  FunctionSet Found;
  for (Function *F : CalleesFirst)
    if (contains(F->Body, [&](const Expr *E) { return Matches(E) || Found.contains(E->Callee); }))
      Found.insert(F);
  return Found;
}

} // namespace cu2cl::ir

#endif
