// `restrict` lets a compiler move an access across a barrier or a fence, which CUDA code does not
// expect. It stays only where other threads cannot be the reason for the access.

#include "Passes.h"
#include "cu2cl/IR/Effects.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {

void limitRestrict(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  llvm::DenseSet<const Function *> Synchronizing;
  for (Function *F : functionsOf(M)) {
    if (Analysis.of(F).Collective || contains(F->Body, [&](const Expr *E) {
          return E->has(Fences) || Synchronizing.contains(E->Callee);
        }))
      Synchronizing.insert(F);
    for (Variable *Parameter : F->Parameters)
      Parameter->Restrict &= Parameter->Ty->isPointer() && Parameter->Ty->Spaces != LocalSpace &&
                             (!Synchronizing.contains(F) || Parameter->Ty->Element->leaf()->Const);
  }
}

} // namespace cu2cl::ir
