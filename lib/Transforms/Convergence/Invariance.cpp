#include "Invariance.h"
#include "BarrierLoops.h"

namespace cu2cl::ir {

Invariance::Invariance(const Function *F, Stmt *Loop)
    : HasLabels(containsStmt(F->Body, StmtKind::Label)) {
  llvm::DenseSet<const Expr *> LastSteps;
  forEachStmt(Loop, [&](Stmt *S) {
    if (runsOnce(S))
      LastSteps.insert(S->Step);
    for (const Expr *Operand : S->Operands)
      Changing.insert(Operand->isPlace() ? rootVariable(Operand) : nullptr);
  });
  forEachExpr(Loop, [&](Expr *&E) {
    if (E->isStore() && !LastSteps.contains(E))
      Changing.insert(rootVariable(E->operand()));
  });
  forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { Changing.insert(Var); });
  forEachStmt(Loop, [&](Stmt *S) {
    if (S->Var && (!S->Value || !holds(S->Value)))
      Changing.insert(S->Var);
  });
}

bool Invariance::holds(const Expr *E) const {
  return !HasLabels && !contains(E, [&](const Expr *Part) {
    if (Part->Var)
      return Part->Var->Kind != Storage::Private || Part->Ty->Volatile ||
             Changing.contains(Part->Var);
    return Part->Callee || Part->isStore() || Part->is(Op::Deref) || Part->is(Op::Subscript) ||
           Part->is(Op::Printf) || Part->has(ReadsMemory | Ordered);
  });
}

} // namespace cu2cl::ir
