// To nvcc, a variable that nothing has set holds some value. A newer LLVM takes passing it to a
// function as proof that the path is never taken, and removes the branch that skips the store. So a
// variable that may be read before it is set starts as zero.
//
//     int base;                                int base = 0;
//     if (leader) base = atomicAdd(n, k);  ->  if (leader) base = atomic_add(n, k);
//     base = __shfl_sync(mask, base, from);    base = cu2cl_shfl(..., base, from);

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {
namespace {

/// In bytes. A larger array is a buffer, and would take time to fill.
constexpr uint64_t LargestTracked = 256;

using VariableSet = llvm::SmallPtrSet<const Variable *, 8>;

/// Follows the paths through a function with the variables that may still be unset.
class UnsetReads {
public:
  UnsetReads(const EffectAnalysis &Analysis, Function *F) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (Analysis.isCollective(E))
        for (Expr *Argument : E->Operands)
          forEachExpr(Argument, [&](Expr *&Part) { Exchanged.insert(Part->Var); });
    });
    statements(F->Body);
  }

  VariableSet Found;

private:
  static bool isTracked(const Stmt *S) {
    return S->is(StmtKind::Declare) && !S->Value && S->Var->Kind == Storage::Private &&
           S->Var->Ty->size() <= LargestTracked;
  }

  /// Parts are not told apart. So that most arrays need no initialiser, a store to any part, even
  /// in a loop, counts for the whole. It does not where lanes exchange the parts.
  bool isSetByParts(const Variable *Var) const {
    return !Var->Ty->isScalar() && !Exchanged.contains(Var);
  }

  void statements(Statements Body) {
    for (Stmt *S : Body)
      statement(S);
  }

  /// Runs code that may be skipped.
  void maybe(llvm::function_ref<void()> Run) {
    VariableSet Before = Unset;
    Run();
    Unset.insert_range(Before);
  }

  void statement(Stmt *S) {
    statements(S->Init);
    if (S->is(StmtKind::Asm))
      return assembly(S);
    if (S->is(StmtKind::Do)) {
      loopBody(S, hasOwnJump(S->Body, StmtKind::Break));
      return value(S->Value);
    }
    if (S->Value)
      value(S->Value);
    if (isTracked(S)) {
      Declared.insert(S->Var);
      Unset.insert(S->Var);
    } else if (S->is(StmtKind::Label)) {
      Unset = Declared;
    } else if (S->is(StmtKind::Case)) {
      Unset.insert_range(AtSwitch);
    } else if (S->isJump()) {
      Unset.clear();
    } else if (S->is(StmtKind::Scope)) {
      statements(S->Body);
    } else if (S->is(StmtKind::If) || S->is(StmtKind::ByTarget)) {
      VariableSet Other = Unset;
      statements(S->Body);
      std::swap(Other, Unset);
      statements(S->Else);
      Unset.insert_range(Other);
    } else if (S->isLoop() || S->is(StmtKind::Switch)) {
      VariableSet Outer = S->isLoop() ? AtSwitch : std::exchange(AtSwitch, Unset);
      VariableSet Before = Unset;
      loopBody(S, /*MayBeSkipped=*/false);
      if (S->Step)
        value(S->Step);
      for (const Variable *Var : Before)
        if (!S->isLoop() || !isSetByParts(Var))
          Unset.insert(Var);
      AtSwitch = Outer;
    }
  }

  void loopBody(Stmt *S, bool MayBeSkipped) {
    if (MayBeSkipped || hasOwnJump(S->Body, StmtKind::Continue))
      maybe([&] { statements(S->Body); });
    else
      statements(S->Body);
  }

  void assembly(Stmt *S) {
    for (auto [Constraint, Operand] : llvm::zip(S->Asm->Constraints, S->Operands))
      if (llvm::StringRef(Constraint).starts_with("="))
        Unset.erase(Operand->Var);
      else
        value(Operand);
  }

  /// Evaluates a place without reading it. Returns the variable that it is part of, if any.
  Variable *address(Expr *Place) {
    if (Place->is(Op::Member) && Place->isPlace())
      return address(Place->operand());
    if (Place->is(Op::Subscript) && Place->operand()->is(Op::Decay)) {
      value(Place->operand(1));
      return address(Place->operand()->operand());
    }
    for (Expr *Operand : Place->Operands)
      value(Operand);
    return Place->Var;
  }

  void value(Expr *E) {
    if (Unset.contains(E->Var))
      Found.insert(E->Var);
    if (E->is(Op::Subscript) && E->operand()->is(Op::Decay)) {
      value(E->operand(1));
      value(E->operand()->operand());
    } else if (E->is(Op::Assign)) {
      value(E->operand(1));
      Variable *Target = address(E->operand());
      if (Target && (E->operand()->Var || isSetByParts(Target)))
        Unset.erase(Target);
    } else if (E->is(Op::AddressOf) || E->is(Op::Decay)) {
      // Most likely for the result of a call.
      Variable *Target = address(E->operand());
      if (!Exchanged.contains(Target))
        Unset.erase(Target);
      else if (Unset.contains(Target))
        Found.insert(Target);
    } else if (E->isLogical() || E->is(Op::Conditional)) {
      value(E->operand());
      for (Expr *Arm : llvm::drop_begin(E->Operands))
        maybe([&] { value(Arm); });
    } else {
      for (Expr *Operand : E->Operands)
        value(Operand);
    }
  }

  VariableSet Exchanged, Declared, Unset, AtSwitch;
};

} // namespace

void zeroUnsetVariables(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  for (Function *F : functionsOf(M)) {
    VariableSet Unset = UnsetReads(Analysis, F).Found;
    if (!Unset.empty())
      forEachStmt(F->Body, [&](Stmt *S) {
        if (Unset.contains(S->Var))
          S->Value = M.zero(S->Var->Ty);
      });
  }
}

} // namespace cu2cl::ir
