#include "BarrierLoops.h"

namespace cu2cl::ir {

bool jumpsOut(Stmt *S) {
  return containsStmt(S, StmtKind::Return) || hasOwnJump(S, StmtKind::Break) ||
         hasOwnJump(S, StmtKind::Continue);
}

bool hasFixedRounds(Stmt *Loop) {
  if (Loop->Init.size() != 1 || !Loop->Init[0]->Var || !Loop->Init[0]->Value || !Loop->Value ||
      !Loop->Step || llvm::any_of(Loop->Body, jumpsOut) || containsStmt(Loop->Body, StmtKind::Asm))
    return false;
  const Variable *Counter = Loop->Init[0]->Var;
  auto NeedsMore = [&](const Expr *E) {
    return (E->Var && E->Var != Counter) || E->Callee || E->Row || E->is(Op::Deref) ||
           E->is(Op::Subscript);
  };
  bool Changed = contains(Loop->Body, [&](const Expr *E) {
    return E->takesPlace() && rootVariable(E->operand()) == Counter;
  });
  return !Changed && isConstantExpression(Loop->Init[0]->Value) &&
         !contains(Loop->Value, NeedsMore) && !contains(Loop->Step, NeedsMore);
}

bool runsOnce(Stmt *Loop) {
  if (!Loop->is(StmtKind::For) || Loop->Init.size() != 1 || !Loop->Value || !Loop->Step)
    return false;
  const Stmt *Start = Loop->Init[0];
  return Start->Var && Start->Value && integerValue(Start->Value) == 0 &&
         Loop->Value->is(Op::Less) && ignoreImplicit(Loop->Value->operand())->Var == Start->Var &&
         integerValue(Loop->Value->operand(1)) == 1 &&
         (Loop->Step->is(Op::PreIncrement) || Loop->Step->is(Op::PostIncrement)) &&
         Loop->Step->operand()->Var == Start->Var && !containsStmt(Loop->Body, StmtKind::Asm) &&
         !contains(Loop->Body, [&](const Expr *E) {
           return E->takesPlace() && rootVariable(E->operand()) == Start->Var;
         });
}

bool isSkippable(Stmt *Loop) {
  return Loop->Value && !Loop->is(StmtKind::Do) && !hasFixedRounds(Loop);
}

llvm::DenseSet<const Function *> findCrowdedFunctions(const Module &M,
                                                      const EffectAnalysis &Analysis) {
  if (!M.targetHas(target::Quirk::SkippableBarrierLoops))
    return {};
  constexpr uint64_t TooMany = 3;
  llvm::DenseMap<const Function *, uint64_t> Counts;
  auto CountIn = [&](Statements Body) {
    uint64_t Count = 0;
    forEachExpr(Body, [&](Expr *&E) {
      if (E->Callee)
        Count += Counts.lookup(E->Callee);
    });
    forEachStmt(Body,
                [&](Stmt *S) { Count += S->isLoop() && Analysis.waits(S) && isSkippable(S); });
    return std::min(Count, TooMany);
  };
  for (Function *F : reachableFunctions(M.Kernels)) {
    if (!Analysis.of(F).Collective)
      continue;
    uint64_t Count = CountIn(F->Body);
    // Unrolling makes several of one.
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->isLoop() && !S->Hint.empty() && hasFixedRounds(S) && CountIn(S->Body))
        Count = TooMany;
    });
    Counts[F] = Count;
  }
  std::vector<Function *> Kernels;
  llvm::copy_if(M.Kernels, std::back_inserter(Kernels),
                [&](Function *Kernel) { return Counts.lookup(Kernel) == TooMany; });
  return {llvm::from_range, reachableFunctions(Kernels)};
}

} // namespace cu2cl::ir
