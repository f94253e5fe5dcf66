// `restrict` lets a compiler move an access across a barrier or a fence, which CUDA code does not
// expect. It stays only where other threads cannot be the reason for the access.

#include "Passes.h"
#include "Reaching.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

void limitRestrict(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  FunctionSet Fencing =
      functionsThatReach(functionsOf(M), [](const Expr *E) { return E->has(Fences); });
  for (Function *F : functionsOf(M)) {
    bool Synchronizes = Analysis.of(F).Collective || Fencing.contains(F);
    for (Variable *Parameter : F->Parameters)
      Parameter->Restrict &= Parameter->Ty->isPointer() && Parameter->Ty->Spaces != LocalSpace &&
                             (!Synchronizes || Parameter->Ty->Element->leaf()->Const);
  }
}

} // namespace cu2cl::ir
