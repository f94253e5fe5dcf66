// Inline PTX passes through to NVIDIA's driver. Other drivers get an #error.

#include "Passes.h"

namespace cu2cl::ir {

void lowerInlinePtx(Module &M, Reporter &Report) {
  for (Function *F : functionsOf(M))
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
      if (!S->Asm)
        return Out.push_back(S);
      for (Expr *Operand : S->Operands)
        if (Operand->Ty->isPointer() && Operand->Ty->Spaces != GlobalSpace)
          Report.error(diag::UnsupportedPointer, F, S->Loc,
                       "inline PTX can take a pointer only to global memory");
      Report.warning(diag::NvidiaOnlyKernel, F, S->Loc,
                     "this PTX has no portable form, so the kernel builds only on NVIDIA's driver");
      Stmt *Elsewhere = M.stmt(StmtKind::Unavailable);
      Elsewhere->Hint = "this inline PTX runs only on NVIDIA's driver";
      Elsewhere->Loc = S->Loc;
      Out.push_back(M.stmt(StmtKind::ByTarget, nullptr, {S}, {Elsewhere}));
    });
}

} // namespace cu2cl::ir
