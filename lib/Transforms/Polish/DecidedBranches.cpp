// Leaves one side of each branch whose condition is `true` or `false`. The front end leaves both of
// some, since a kernel has parameters for the variables that either side names.
//
//     x = false ? a : b;   ->   x = b;

#include "Passes.h"

namespace cu2cl::ir {

static std::optional<bool> outcomeOf(const Expr *Condition) {
  return Condition->is(Op::Integer) ? std::optional(Condition->IntegerValue != 0) : std::nullopt;
}

void dropDecidedBranches(Module &M, Reporter &) {
  auto IsDecided = [](Stmt *S) {
    return S->is(StmtKind::If) && outcomeOf(S->Value) && !containsStmt(S, StmtKind::Label) &&
           !containsStmt(*outcomeOf(S->Value) ? S->Else : S->Body, StmtKind::Case);
  };
  for (Function *F : functionsOf(M)) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (std::optional<bool> Holds =
              E->is(Op::Conditional) ? outcomeOf(E->operand()) : std::nullopt)
        E = M.convert(E->operand(*Holds ? 1 : 2), E->Ty);
    });
    if (!containsStmt(F->Body, IsDecided))
      continue;
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
      if (!IsDecided(S))
        return Out.push_back(S);
      Block Side = *outcomeOf(S->Value) ? S->Body : S->Else;
      if (llvm::any_of(Side, [](const Stmt *Part) { return Part->Var || Part->Const; })) {
        Side = {M.stmt(StmtKind::Scope, nullptr, Side)};
        Side[0]->Loc = Side[0]->Body[0]->Loc;
      }
      inheritNotes(S, Side);
      append(Out, Side);
    });
  }
}

} // namespace cu2cl::ir
