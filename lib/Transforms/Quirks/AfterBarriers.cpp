// PoCL cuts a kernel into regions at its barriers, and can lose track of a branch or an array where
// an optimiser has moved code over the cut. This adds statements that keep both in place.

#include "Convergence/BarrierLoops.h"
#include "Passes.h"

namespace cu2cl::ir {
namespace {

/// The private arrays that a pointer may point into for long, because an optimiser can neither
/// split them into scalars nor has to compute their addresses anew.
llvm::DenseSet<const Variable *> arraysInMemory(const Function *F) {
  llvm::DenseSet<const Variable *> Counters, Arrays;
  forEachStmt(F->Body, [&](Stmt *S) {
    if (S->isLoop() && S->Init.size() == 1 && S->Init[0]->Var && S->Init[0]->Value &&
        isConstantExpression(S->Init[0]->Value))
      Counters.insert(S->Init[0]->Var);
  });
  auto IsData = [&](const Expr *E) {
    return (E->Var && !Counters.contains(E->Var)) || E->Row || E->Callee;
  };
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->is(Op::Subscript) && contains(E->Operands[1], IsData))
      Arrays.insert(rootVariable(E));
  });
  forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) {
    if (Var->Ty->isArray())
      Arrays.insert(Var);
  });
  return Arrays;
}

/// In a loop that picks its steps with a switch, as rounds do, an optimiser splits little into
/// scalars, and computes every fixed address ahead of the loop.
void addWhatStepsReach(const Function *F, const EffectAnalysis &Analysis,
                       llvm::DenseSet<const Variable *> &InMemory) {
  auto RunsSteps = [&](Stmt *Loop) {
    return Loop->isLoop() && Analysis.waits(Loop) &&
           containsStmt(Loop->Body, [](Stmt *S) { return S->is(StmtKind::Switch); });
  };
  if (!containsStmt(F->Body, RunsSteps))
    return;
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->is(Op::Subscript))
      InMemory.insert(rootVariable(E));
  });
  forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { InMemory.insert(Var); });
}

bool mayBranch(Statements Body) {
  auto Branches = [](Stmt *S) {
    return S->isLoop() || S->is(StmtKind::If) || S->is(StmtKind::Switch);
  };
  return containsStmt(Body, Branches) ||
         contains(Body, [](const Expr *E) { return E->mayBranch(); });
}

class Anchorer {
public:
  Anchorer(Module &M, const EffectAnalysis &Analysis, const Function *F)
      : M(M), Analysis(Analysis), InMemory(arraysInMemory(F)) {
    addWhatStepsReach(F, Analysis, InMemory);
  }

  void block(Block &Body, bool EndsKernel) {
    auto Last = llvm::find_if(llvm::reverse(Body), [&](Stmt *S) { return Analysis.waits(S); });
    if (Last == Body.rend())
      return;
    Block Result, Uses;
    for (auto [Index, S] : llvm::enumerate(Body)) {
      Result.push_back(S);
      block(S->Body, false);
      block(S->Else, false);
      bool MaySkip =
          S->isLoop() ? isSkippable(S) : S->is(StmtKind::If) && !isConstantExpression(S->Value);
      if (M.targetHas(target::Quirk::CopiedBranch) && MaySkip && Analysis.waits(S) &&
          (!EndsKernel || mayBranch(Statements(Body).drop_front(Index + 1))))
        Result.push_back(effect("CU2CL_REJOIN", {}));
      if (M.targetHas(target::Quirk::SharedPrivateArray) && S == *Last && !S->isJump())
        append(Result, Uses);
      if (S->Var && S->Var->Kind == Storage::Private && InMemory.contains(S->Var))
        Uses.push_back(effect("CU2CL_PER_WORK_ITEM($0)", M.ref(S->Var)));
    }
    Body = std::move(Result);
  }

private:
  Stmt *effect(llvm::StringRef Pattern, llvm::ArrayRef<Expr *> Arguments) {
    return M.evaluate(M.builtin(BuiltinKind::Effect, Pattern, M.voidType(), Arguments));
  }

  Module &M;
  const EffectAnalysis &Analysis;
  llvm::DenseSet<const Variable *> InMemory;
};

} // namespace

void anchorAfterBarriers(Module &M, Reporter &) {
  EffectAnalysis Analysis(M, traitsWithBarriers(M));
  for (Function *F : reachableFunctions(M.Kernels))
    if (Analysis.of(F).Collective)
      Anchorer(M, Analysis, F).block(F->Body, F->IsKernel);
}

} // namespace cu2cl::ir
