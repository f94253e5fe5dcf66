// Inline PTX passes through to a target that takes it. The others get a portable form if each of
// the statement's instructions has one, and else an #error.
//
//                                          #if CU2CL_FOR_NVIDIA
//     asm("popc.b32 %0, %1;"               __asm__("popc.b32 %0, %1;" : "=r"(n) : "r"(x));
//         : "=r"(n) : "r"(x));       ->    #else
//                                          n = (uint)popcount(x);
//                                          #endif

#include "Lowering.h"
#include "Passes.h"
#include "State.h"

namespace cu2cl::ir {
namespace {

bool isPointerOutsideGlobal(const Expr *E) {
  return E->Ty->isPointer() && E->Ty->Spaces != GlobalSpace;
}

TargetSet targetsWithPtx() { return target::targetsWith(target::Feature::InlinePtx); }

Block elsewhere(Module &M, Reporter &Report, const Function *F, const Stmt *S,
                ptx::PortableForm Form) {
  if (Form.Obstacle) {
    std::string Message = "'" + Form.Obstacle->str() +
                          "' has no portable form, so the kernel builds only on NVIDIA's driver";
    if (!(M.Targets & targetsWithPtx()))
      Report.error(diag::NvidiaOnlyKernel, F, S->Loc, Message);
    else if (M.Targets & ~targetsWithPtx())
      Report.warning(diag::NvidiaOnlyKernel, F, S->Loc, Message);
    Form.Code = {M.stmt(StmtKind::Unavailable)};
    Form.Code[0]->Hint = "this inline PTX runs only on NVIDIA's driver";
  }
  if (llvm::any_of(Form.Code, [](const Stmt *Part) { return Part->Var; }))
    Form.Code = {M.stmt(StmtKind::Scope, nullptr, Form.Code)};
  forEachStmt(Form.Code, [&](Stmt *Part) { Part->Loc = S->Loc; });
  return std::move(Form.Code);
}

} // namespace

void lowerInlinePtx(Module &M, Reporter &Report) {
  Variable *Carry = M.variable("carry", M.uintType());
  bool Found = false;
  for (Function *F : functionsOf(M)) {
    std::vector<Stmt *> InOrder;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Asm)
        InOrder.push_back(S);
    });
    ptx::Registers Regs(M);
    for (Stmt *S : InOrder) {
      if (llvm::any_of(S->Operands, isPointerOutsideGlobal)) {
        Report.error(diag::UnsupportedPointer, F, S->Loc,
                     "inline PTX can take a pointer only to global memory");
        continue;
      }
      Stmt *Choice = M.stmt(StmtKind::ByTarget, nullptr, {M.create(*S)},
                            elsewhere(M, Report, F, S, ptx::lower(M, S, Regs, Carry)));
      Choice->Targets = targetsWithPtx();
      Choice->Loc = S->Loc;
      Choice->Notes.Leading = std::exchange(Choice->Body[0]->Notes.Leading, {});
      *S = *Choice;
      Found = true;
    }
    F->Body.insert(F->Body.begin(), Regs.Declarations.begin(), Regs.Declarations.end());
  }
  if (!Found)
    return;
  ptx::provideCarry(M, Carry);
  ptx::provideStatus(M);
}

} // namespace cu2cl::ir
