// Drivers for CPUs take some loops for uniform that work-items skip, or leave at different times.
// This marks the variables and the kernels that they would get wrong.

#include "Passes.h"
#include "cu2cl/IR/Uniformity.h"

namespace cu2cl::ir {
namespace {

/// Whether a work-item has to pass a test of its own data for `Condition` to be `Outcome`.
bool needsOwnTest(const Expr *Condition, bool Outcome, const Divergence &ByData) {
  if (Condition->is(Op::Not))
    return needsOwnTest(Condition->operand(), !Outcome, ByData);
  if (Condition->isLogical()) {
    auto Needs = [&](const Expr *Side) { return needsOwnTest(Side, Outcome, ByData); };
    return Condition->is(Op::And) == Outcome ? llvm::any_of(Condition->Operands, Needs)
                                             : llvm::all_of(Condition->Operands, Needs);
  }
  auto Branches = [](const Expr *E) { return E->mayBranch(); };
  return !contains(Condition, Branches) && contains(Condition, [&](const Expr *E) {
    return ByData.Variables.contains(E->Var) || (E->has(PerThread) && !E->has(Ordered));
  });
}

class LoopMarker {
public:
  explicit LoopMarker(const Module &M) : Analysis(M, traitsWithBarriers(M)), Uniform(M, Analysis) {}

  void run(Module &M) {
    std::vector<Function *> WithBarriers;
    llvm::copy_if(M.Kernels, std::back_inserter(WithBarriers),
                  [&](Function *Kernel) { return waits(Kernel); });
    llvm::DenseSet<Function *> AroundBarriers(llvm::from_range, reachableFunctions(WithBarriers));
    for (Function *F : reachableFunctions(M.Kernels)) {
      if (!reachesLoop(F->Body))
        continue;
      Looping.insert(F);
      Divergence AtMost = Uniform.atMost(F), ByData = Uniform.byDataAlone(F);
      if (M.targetHas(target::Quirk::SharedLoopVariable))
        markVariables(F, AtMost, ByData, AroundBarriers.contains(F));
      // An optimiser can remove a guard. Without barriers, the runtime has a setting as well.
      if (M.targetHas(target::Quirk::AddedBarriers) && F->IsKernel &&
          bypassesLoop(F->Body, AtMost, waits(F) ? nullptr : &ByData)) {
        Expr *Marker = M.builtin(BuiltinKind::Effect, "CU2CL_NO_ADDED_BARRIERS", M.voidType(), {});
        F->Body.insert(F->Body.begin(), M.evaluate(Marker));
      }
    }
  }

private:
  bool waits(const Function *F) const { return Analysis.of(F).Collective; }

  bool isLoopWithoutBarrier(Stmt *S) const { return S->isLoop() && !Analysis.waits(S); }

  bool callsLoop(const Expr *E) const { return E->Callee && Looping.contains(E->Callee); }

  bool reachesLoop(Statements Body) const {
    auto Loops = [&](Stmt *S) { return S->is(StmtKind::Goto) || isLoopWithoutBarrier(S); };
    return containsStmt(Body, Loops) || contains(Body, [&](const Expr *E) { return callsLoop(E); });
  }

  /// A variable that differs only by the number of rounds gets one copy for all work-items: from
  /// PoCL 3 across a barrier, and from Intel's vectoriser if another loop is inside.
  void markVariables(Function *F, const Divergence &AtMost, const Divergence &ByData,
                     bool AroundBarriers) const {
    llvm::DenseMap<const Variable *, unsigned> Uses;
    forEachExpr(F->Body, [&](Expr *&E) { ++Uses[E->Var]; });
    forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { Uses[Var] = 0; });
    forEachStmt(F->Body, [&](Stmt *Loop) {
      bool IsExposed = AtMost.Uneven.contains(Loop) && isLoopWithoutBarrier(Loop) &&
                       (AroundBarriers || reachesLoop(Loop->Body));
      if (!IsExposed && !AtMost.Tangled.contains(Loop))
        return;
      llvm::DenseMap<const Variable *, unsigned> UsesInside;
      llvm::SmallPtrSet<Variable *, 4> Stored;
      forEachExpr(Loop, [&](Expr *&E) {
        ++UsesInside[E->Var];
        if (Variable *Var = E->isStore() ? E->operand()->Var : nullptr)
          Stored.insert(Var);
      });
      for (Variable *Var : Stored)
        Var->VariesByLoop |= Var->Kind == Storage::Private && Var->Ty->isScalar() &&
                             !Var->Ty->Volatile && !ByData.Variables.contains(Var) &&
                             Uses[Var] > UsesInside[Var];
    });
  }

  /// PoCL adds barriers to a loop as if every work-item came to it. It does not look past a test of
  /// a work-item's own data, so code behind one is left out if `ByData` is given.
  bool bypassesLoop(Statements Body, const Divergence &AtMost, const Divergence *ByData) const {
    for (Stmt *S : Body) {
      bool Calls = false;
      forEachRoot(S, [&](Expr *&Root) {
        Calls |= contains(Root, [&](const Expr *E) { return callsLoop(E); });
      });
      auto Guards = [&](bool Outcome) {
        return ByData && (S->is(StmtKind::If) || isStrided(S, *ByData)) &&
               needsOwnTest(S->Value, Outcome, *ByData);
      };
      if (Calls || S->is(StmtKind::Goto) ||
          (AtMost.Bypassed.contains(S) && isLoopWithoutBarrier(S)) ||
          bypassesLoop(S->Init, AtMost, ByData) ||
          (!Guards(true) && bypassesLoop(S->Body, AtMost, ByData)) ||
          (!Guards(false) && bypassesLoop(S->Else, AtMost, ByData)))
        return true;
      if (S->is(StmtKind::If) && !S->Body.empty() && S->Body.back()->is(StmtKind::Return) &&
          Guards(false))
        break;
    }
    return false;
  }

  /// From a work-item's own number up to a variable, so that its first test stays.
  static bool isStrided(const Stmt *Loop, const Divergence &ByData) {
    return Loop->Value && Loop->Init.size() == 1 && ByData.Variables.contains(Loop->Init[0]->Var) &&
           llvm::none_of(Loop->Value->Operands, isConstantExpression);
  }

  EffectAnalysis Analysis;
  Uniformity Uniform;
  /// The functions that reach a loop without a barrier.
  llvm::DenseSet<const Function *> Looping;
};

} // namespace

void markUnevenLoops(Module &M, Reporter &) {
  auto HasLoop = [](Function *F) {
    return containsStmt(F->Body, [](Stmt *S) { return S->isLoop() || S->is(StmtKind::Goto); });
  };
  if (llvm::any_of(functionsOf(M), HasLoop))
    LoopMarker(M).run(M);
}

} // namespace cu2cl::ir
