#include "cu2cl/IR/Uniformity.h"

namespace cu2cl::ir {
namespace {

/// The gotos that do not lead to a later place in a block around them, as a break does, and the
/// statements between each of those and its label. Work-items may be anywhere in such a stretch.
class Tangles {
public:
  explicit Tangles(Statements Body) {
    visit(Body);
    for (const auto &[Goto, From] : Gotos)
      add(Goto, From, Labels.at(Goto->Target));
  }

  llvm::DenseSet<const Stmt *> Jumps, Spanned;

private:
  /// From the function's body inwards, the element of each block that holds a statement.
  struct Step {
    Statements Block;
    size_t Index;
    bool isInBlockOf(const Step &Other) const { return Block.data() == Other.Block.data(); }
  };
  using Path = llvm::SmallVector<Step, 8>;

  void visit(Statements Body) {
    for (auto [Index, S] : llvm::enumerate(Body)) {
      Current.push_back({Body, Index});
      if (S->is(StmtKind::Label))
        Labels[S->Target] = Current;
      if (S->is(StmtKind::Goto))
        Gotos.emplace_back(S, Current);
      visit(S->Body);
      visit(S->Else);
      Current.pop_back();
    }
  }

  void add(const Stmt *Goto, const Path &From, const Path &To) {
    size_t Depth = 0;
    while (Depth + 1 < std::min(From.size(), To.size()) &&
           From[Depth + 1].isInBlockOf(To[Depth + 1]))
      ++Depth;
    auto [First, Last] = std::minmax(From[Depth].Index, To[Depth].Index);
    if (To.size() == Depth + 1 && To[Depth].Index == Last)
      return;
    Jumps.insert(Goto);
    Spanned.insert_range(From[Depth].Block.slice(First, Last - First + 1));
  }

  Path Current;
  llvm::DenseMap<const Label *, Path> Labels;
  std::vector<std::pair<const Stmt *, Path>> Gotos;
};

} // namespace

bool Divergence::isPartial(Stmt *S, const EffectAnalysis &Analysis) const {
  if (!Bypassed.contains(S) && !(S->isLoop() && Statements.contains(S)))
    return false;
  bool Waits = false;
  forEachRoot(S, [&](Expr *&Root) {
    Waits |= contains(Root, [&](const Expr *E) { return Analysis.isCollective(E); });
  });
  return Waits;
}

class Uniformity::Analyzer {
public:
  Analyzer(const Uniformity &All, Function *Code, const std::vector<bool> &DivergentParameters,
           bool DataAlone = false)
      : All(All), DataAlone(DataAlone), IgnoresReturns(All.SameInWarp && Code->IsKernel),
        Unstructured(Code->Body) {
    for (auto [Parameter, Diverges] : llvm::zip(Code->Parameters, DivergentParameters))
      if (Diverges)
        Found.Variables.insert(Parameter);
    markEscapingVariables(Code);
    Found.Tangled = Unstructured.Spanned;
    for (size_t Known = ~size_t(0); Known != Found.Variables.size() + Found.Statements.size();) {
      Known = Found.Variables.size() + Found.Statements.size();
      Returned = false;
      block(Code->Body, /*Diverged=*/false);
    }
  }

  Divergence Found;

  /// A pointer to private memory counts as uniform if what it points to is.
  bool varies(const Expr *E) const {
    if (E->calls(BuiltinKind::Barrier) || (All.SameInWarp && All.SameInWarp(E)))
      return false;
    return variesByItself(E) ||
           llvm::any_of(E->Operands, [&](const Expr *Part) { return varies(Part); });
  }

private:
  bool variesByItself(const Expr *E) const {
    if (E->Callee)
      return All.Summaries.lookup(E->Callee).Varies;
    if (E->is(Op::Cast) && E->Ty->Spaces == PrivateSpace)
      return !E->operand()->Ty->isPointer();
    // Warps read shared memory at different times, and one may write it in between.
    bool SharedVaries = !DataAlone && !All.SameInWarp;
    if (E->Row)
      return E->has(PerThread) || (SharedVaries && E->has(ReadsMemory) && !E->Operands.empty() &&
                                   E->operand()->Ty->Spaces == LocalSpace);
    if (E->isPlace() && !E->Ty->isArray() &&
        ((!DataAlone && E->Ty->Volatile) || (SharedVaries && spaceOf(E) == LocalSpace)))
      return true;
    return Found.Variables.contains(E->Var);
  }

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

  void stores(Expr *Root, bool Diverged, bool MaySkip = false) {
    if (Variable *Var = Root->isStore() ? rootVariable(Root->operand()) : nullptr;
        Var && Var->Kind == Storage::Private)
      if ((!DataAlone && (Diverged || MaySkip)) ||
          llvm::any_of(Root->Operands, [&](const Expr *Operand) { return varies(Operand); }))
        Found.Variables.insert(Var);
    bool Branches = (Root->is(Op::Conditional) || Root->isLogical()) && varies(Root->operand());
    if (Branches)
      Found.Conditions.insert(Root);
    for (auto [Index, Operand] : llvm::enumerate(Root->Operands))
      stores(Operand, Diverged, MaySkip || (Branches && Index > 0));
  }

  void block(ir::Statements Body, bool Diverged) {
    for (Stmt *S : Body) {
      if (S->is(StmtKind::Label))
        Skipping.erase(S->Target);
      statement(S, Diverged || Returned || !Skipping.empty() || Found.Tangled.contains(S));
    }
  }

  void statement(Stmt *S, bool Diverged) {
    if (S->is(StmtKind::ByTarget) && !All.M.targetHas(target::Feature::InlinePtx))
      return block(S->Else, Diverged);
    block(S->Init, Diverged);
    bool Varies = S->Value && varies(S->Value);
    if (S->Var && S->Var->Kind == Storage::Private && Varies)
      Found.Variables.insert(S->Var);
    for (const Expr *Operand : S->Operands)
      if (const Variable *Var = Operand->isPlace() ? rootVariable(Operand) : nullptr)
        Found.Variables.insert(Var);
    if (S->is(StmtKind::Return))
      Found.Result |= Varies || Diverged;
    if (Diverged && S->isJump() && !(IgnoresReturns && S->is(StmtKind::Return)))
      leave(S);

    bool Controls = S->isLoop() || S->is(StmtKind::If) || S->is(StmtKind::Switch);
    if (Controls && (Varies || Diverged))
      Found.Statements.insert(S);
    if (Controls && Varies)
      Found.ByCondition.insert(S);
    if (S->isLoop() && Varies)
      Found.Uneven.insert(S);
    if (Diverged)
      Found.Bypassed.insert(S);
    bool Inside = Diverged || Found.Statements.contains(S);
    forEachRoot(S, [&](Expr *&Root) { stores(Root, S->isLoop() ? Inside : Diverged); });
    Enclosing.push_back(S);
    bool ReturnedBefore = Returned;
    block(S->Body, Inside);
    // What returns from one side was never on its way to the other.
    bool ReturnedInBody = std::exchange(Returned, ReturnedBefore);
    block(S->Else, Inside);
    Returned |= ReturnedInBody;
    Enclosing.pop_back();
  }

  /// The statements that some work-items jump out of go on without them.
  void leave(const Stmt *Jump) {
    bool ByCondition = Jump->is(StmtKind::Goto);
    auto IsTarget = [&](const Stmt *S) {
      return S->is(StmtKind::Label) && S->Target == Jump->Target;
    };
    for (const Stmt *Outer : llvm::reverse(Enclosing)) {
      if (Jump->Target &&
          (containsStmt(Outer->Body, IsTarget) || containsStmt(Outer->Else, IsTarget)))
        break;
      if (ByCondition && Outer->isLoop() && !Jump->is(StmtKind::Continue))
        Found.Uneven.insert(Outer);
      ByCondition |= Found.ByCondition.contains(Outer);
      if (!Outer->isLoop() && !Outer->is(StmtKind::Switch))
        continue;
      Found.Statements.insert(Outer);
      if (Jump->is(StmtKind::Break) || (Jump->is(StmtKind::Continue) && Outer->isLoop()))
        return;
    }
    if (!Jump->Target)
      Returned = true;
    else if (!Unstructured.Jumps.contains(Jump))
      Skipping.insert(Jump->Target);
  }

  const Uniformity &All;
  bool DataAlone;
  /// Lanes that have left the kernel hold up no others, which stay as alike as they were.
  bool IgnoresReturns;
  std::vector<const Stmt *> Enclosing;
  Tangles Unstructured;
  bool Returned = false;
  /// The labels that some work-items are on their way to.
  llvm::DenseSet<const Label *> Skipping;
};

Uniformity::Uniformity(const Module &M, const EffectAnalysis &Effects,
                       std::function<bool(const Expr *)> SameInWarp)
    : M(M), SameInWarp(std::move(SameInWarp)) {
  std::vector<Function *> Functions = reachableFunctions(M.Kernels);
  for (Function *F : Functions) {
    Summary Own;
    Own.DivergentParameters.resize(F->Parameters.size());
    Own.Varies = Analyzer(*this, F, {}).Found.Result;
    Own.OnlyReadsPrivate =
        !F->Result->holds(TypeKind::Pointer) && !contains(F->Body, [&](const Expr *E) {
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
    Analyzer Caller(*this, F, Summaries[F].DivergentParameters);
    forEachExpr(F->Body, [&](Expr *&E) {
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
