#include "Uniformity.h"

namespace cu2cl::ir {

class Uniformity::Analyzer {
public:
  Analyzer(const Uniformity &All, Function *Code, const std::vector<bool> &DivergentParameters,
           bool DataAlone = false)
      : All(All), DataAlone(DataAlone) {
    for (auto [Parameter, Diverges] : llvm::zip(Code->Parameters, DivergentParameters))
      if (Diverges)
        Found.Variables.insert(Parameter);
    markEscapingVariables(Code);
    bool Unstructured = containsStmt(Code->Body, StmtKind::Goto);
    for (size_t Known = ~size_t(0); Known != Found.Variables.size() + Found.Statements.size();) {
      Known = Found.Variables.size() + Found.Statements.size();
      Returned = false;
      block(Code->Body, Unstructured);
    }
  }

  Divergence Found;

  /// A pointer to private memory counts as uniform if what it points to is.
  bool varies(const Expr *E) const {
    return contains(E,
                    [&](const Expr *Part) {
                      if (Part->Row)
                        return Part->Row->Kind != BuiltinKind::Pure &&
                               Part->Row->Kind != BuiltinKind::Barrier &&
                               Part->Row->Kind != BuiltinKind::Load;
                      if (Part->Callee)
                        return All.Summaries.lookup(Part->Callee).Varies;
                      if (Part->is(Op::Cast) && Part->Ty->Spaces == PrivateSpace)
                        return !Part->operand()->Ty->isPointer();
                      // Work-items read shared memory at different times, and one may write it in
                      // between.
                      if (!DataAlone && Part->isPlace() && !Part->Ty->isArray() &&
                          (Part->Ty->Volatile || spaceOf(Part) == LocalSpace))
                        return true;
                      return Found.Variables.contains(Part->Var);
                    }) &&
           !(E->Row && E->Row->Kind == BuiltinKind::Barrier);
  }

private:
  void markEscapingVariables(Function *Code) {
    llvm::DenseSet<const Expr *> Lent;
    forEachExpr(Code->Body, [&](Expr *&E) {
      if (E->Callee && All.Summaries.lookup(E->Callee).OnlyReadsPrivate)
        Lent.insert_range(E->Operands);
    });
    forEachAddressTaken(Code->Body, [&](Variable *Var, Expr *Address) {
      if (Var->Kind == Storage::Private && !Lent.contains(Address))
        Found.Variables.insert(Var);
    });
  }

  bool variesAsValue(const Expr *E) const {
    while (E->is(Op::Cast) || E->is(Op::Not))
      E = E->operand();
    return varies(E);
  }

  void stores(Expr *Root, bool Diverged, bool MaySkip = false) {
    if (Variable *Var = Root->isStore() ? rootVariable(Root->operand()) : nullptr;
        Var && Var->Kind == Storage::Private)
      if ((!DataAlone && (Diverged || MaySkip)) ||
          llvm::any_of(Root->Operands, [&](const Expr *Operand) { return variesAsValue(Operand); }))
        Found.Variables.insert(Var);
    bool Branches =
        (Root->is(Op::Conditional) || Root->isLogical()) && variesAsValue(Root->operand());
    for (auto [Index, Operand] : llvm::enumerate(Root->Operands))
      stores(Operand, Diverged, MaySkip || (Branches && Index > 0));
  }

  void block(ir::Statements Body, bool Diverged) {
    for (Stmt *S : Body)
      statement(S, Diverged || Returned);
  }

  void statement(Stmt *S, bool Diverged) {
    block(S->Init, Diverged);
    bool Varies = S->Value && variesAsValue(S->Value);
    if (S->Var && S->Var->Kind == Storage::Private && Varies)
      Found.Variables.insert(S->Var);
    for (const Expr *Operand : S->Operands)
      if (const Variable *Var = Operand->isPlace() ? rootVariable(Operand) : nullptr)
        Found.Variables.insert(Var);
    if (S->is(StmtKind::Return))
      Found.Result |= Varies || Diverged;
    if (Diverged && S->isJump())
      leave(S);

    bool Controls = S->isLoop() || S->is(StmtKind::If) || S->is(StmtKind::Switch);
    if (Controls && (Varies || Diverged))
      Found.Statements.insert(S);
    if (Controls && Varies)
      Found.ByCondition.insert(S);
    if (S->isLoop() && Varies)
      Found.Uneven.insert(S);
    if (S->isLoop() && Diverged)
      Found.Bypassed.insert(S);
    bool Inside = Diverged || Found.Statements.contains(S);
    forEachRoot(S, [&](Expr *&Root) { stores(Root, S->isLoop() ? Inside : Diverged); });
    Enclosing.push_back(S);
    block(S->Body, Inside);
    block(S->Else, Inside);
    Enclosing.pop_back();
  }

  /// The statements that some work-items jump out of go on without them.
  void leave(const Stmt *Jump) {
    bool ByCondition = Jump->is(StmtKind::Goto);
    for (const Stmt *Outer : llvm::reverse(Enclosing)) {
      if (ByCondition && Outer->isLoop() && !Jump->is(StmtKind::Continue))
        Found.Uneven.insert(Outer);
      ByCondition |= Found.ByCondition.contains(Outer);
      if (!Outer->isLoop() && !Outer->is(StmtKind::Switch))
        continue;
      Found.Statements.insert(Outer);
      if (Jump->is(StmtKind::Break) || (Jump->is(StmtKind::Continue) && Outer->isLoop()))
        return;
    }
    Returned = true;
  }

  const Uniformity &All;
  bool DataAlone;
  std::vector<const Stmt *> Enclosing;
  bool Returned = false;
};

Uniformity::Uniformity(const Module &M, const EffectAnalysis &Effects) {
  // A portable version comes right after its function, and is seen through it.
  std::vector<Function *> Functions;
  for (Function *F : functionsOf(M))
    if (Functions.empty() || Functions.back()->Portable != F)
      Functions.push_back(F);
  for (Function *F : Functions) {
    Function *Code = portableVersion(F);
    Summary Own;
    Own.DivergentParameters.resize(F->Parameters.size());
    Own.Varies = Analyzer(*this, Code, {}).Found.Result;
    Own.OnlyReadsPrivate =
        !F->Result->holds(TypeKind::Pointer) && !contains(Code->Body, [&](const Expr *E) {
          if (E->Callee)
            return !Summaries.lookup(E->Callee).OnlyReadsPrivate;
          if (E->Row || (E->is(Op::Cast) && !E->Ty->isPointer()))
            return llvm::any_of(E->Operands, [](const Expr *Operand) {
              return Operand->Ty->Spaces == PrivateSpace;
            });
          return E->isStore() && rootPointer(E->operand()) && spaceOf(E->operand()) == PrivateSpace;
        });
    Summaries[F] = std::move(Own);
  }
  for (Function *F : llvm::reverse(Functions)) {
    if (!Effects.of(F).Collective)
      continue;
    Analyzer Caller(*this, portableVersion(F), Summaries[F].DivergentParameters);
    forEachExpr(portableVersion(F)->Body, [&](Expr *&E) {
      if (E->Callee)
        for (auto [Index, Argument] : llvm::enumerate(E->Operands))
          if (Caller.varies(Argument))
            Summaries[E->Callee].DivergentParameters[Index] = true;
    });
  }
}

Divergence Uniformity::of(const Function *F, Function *Code) const {
  return Analyzer(*this, Code, Summaries.lookup(F).DivergentParameters).Found;
}

Divergence Uniformity::atMost(Function *F) const {
  return Analyzer(*this, F, std::vector<bool>(F->Parameters.size(), !F->IsKernel)).Found;
}

Divergence Uniformity::byDataAlone(Function *F) const {
  return Analyzer(*this, F, {}, /*DataAlone=*/true).Found;
}

} // namespace cu2cl::ir
