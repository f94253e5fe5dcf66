// Works around what drivers get wrong or are free to assume.
//
// PoCL miscompiles a function that reaches a barrier or touches local memory unless it is inlined.
// And `restrict` lets a compiler move an access across a barrier, which CUDA code does not expect.

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

void adaptToDrivers(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  auto IsLocal = [](const Type *Ty) { return Ty->Spaces == LocalSpace; };
  for (Function *F : functionsOf(M)) {
    bool Collective = Analysis.of(F).Collective;
    F->AlwaysInline |= Collective ||
                       llvm::any_of(F->Parameters, [&](Variable *P) { return IsLocal(P->Ty); }) ||
                       contains(F->Body, [&](const Expr *E) { return IsLocal(E->Ty); });
    for (Variable *Parameter : F->Parameters)
      Parameter->Restrict &= Parameter->Ty->isPointer() && !IsLocal(Parameter->Ty) &&
                             (!Collective || Parameter->Ty->Element->leaf()->Const);
  }
}

} // namespace cu2cl::ir
