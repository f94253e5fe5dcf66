#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {

Variable *Cloner::redeclare(const Variable *Var) { return Variables[Var] = M.create(*Var); }

Expr *Cloner::clone(const Expr *E) {
  Expr *Copy = M.create(*E);
  Copy->Body = clone(E->Body);
  for (Expr *&Operand : Copy->Operands)
    Operand = clone(Operand);
  if (Variable *Replacement = E->Var ? Variables.lookup(E->Var) : nullptr)
    Copy->Var = Replacement;
  if (OnCopy)
    OnCopy(E, Copy);
  return Copy;
}

Block Cloner::clone(Statements Body) {
  Block Out;
  for (const Stmt *S : Body) {
    Stmt *Copy = M.create(*S);
    if (S->Var && S->Var->Kind == Storage::Private)
      Copy->Var = redeclare(S->Var);
    if (S->Target) {
      Label *&Replacement = Labels[S->Target];
      if (!Replacement)
        Replacement = M.create(*S->Target);
      Copy->Target = Replacement;
    }
    Copy->Init = clone(S->Init);
    forEachRoot(Copy, [&](Expr *&Root) { Root = clone(Root); });
    Copy->Body = clone(S->Body);
    Copy->Else = clone(S->Else);
    Out.push_back(Copy);
  }
  return Out;
}

Function *Cloner::clone(const Function *F) {
  Function *Copy = M.create(*F);
  for (Variable *&Parameter : Copy->Parameters)
    Parameter = redeclare(Parameter);
  Copy->Body = clone(F->Body);
  return Copy;
}

} // namespace cu2cl::ir
