// `restrict` lets a compiler move an access across a barrier, which CUDA code does not expect. It
// stays only where other threads cannot be the reason for the access.

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

void limitRestrict(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  for (Function *F : functionsOf(M))
    for (Variable *Parameter : F->Parameters)
      Parameter->Restrict &= Parameter->Ty->isPointer() && Parameter->Ty->Spaces != LocalSpace &&
                             (!Analysis.of(F).Collective || Parameter->Ty->Element->leaf()->Const);
}

} // namespace cu2cl::ir
