#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

bool Effects::conflictsWith(const Effects &Other) const {
  auto Disturbs = [](const Effects &Writer, const Effects &User) {
    return (Writer.WritesMemory && (User.ReadsMemory || User.WritesMemory)) ||
           llvm::any_of(Writer.Writes, [&](const Variable *Var) {
             return User.Reads.contains(Var) || User.Writes.contains(Var);
           });
  };
  return Disturbs(*this, Other) || Disturbs(Other, *this);
}

void Effects::add(const Effects &Other) {
  ReadsMemory |= Other.ReadsMemory;
  WritesMemory |= Other.WritesMemory;
  Collective |= Other.Collective;
  Reads.insert_range(Other.Reads);
  Writes.insert_range(Other.Writes);
}

class EffectAnalysis::Collector {
public:
  explicit Collector(const EffectAnalysis &Analysis) : Analysis(Analysis) {}

  Effects Found;
  /// Declared within the code, so nothing outside sees what happens to them.
  llvm::SmallPtrSet<const Variable *, 8> Own;

  void value(Expr *E) {
    if (E->isPlace()) {
      address(E);
      return access(E, /*Writes=*/false);
    }
    statements(E->Body);
    for (auto [Index, Operand] : llvm::enumerate(E->Operands))
      if (Index == 0 && E->takesPlace())
        address(Operand);
      else
        value(Operand);
    if (E->isStore())
      access(E->operand(), /*Writes=*/true);
    else if (E->is(Op::Call))
      Found.add(Analysis.of(E->Callee));
    else if (E->is(Op::Printf))
      anything();
    else if (E->is(Op::BuiltinCall))
      builtin(*E->Row);
  }

  void address(Expr *Place) {
    if (!Place->isPlace())
      value(Place);
    else if (Place->is(Op::Member))
      address(Place->operand());
    else
      for (Expr *Operand : Place->Operands)
        value(Operand);
  }

  void statements(Statements Body) {
    for (Stmt *S : Body) {
      if (S->Var && S->Var->Kind == Storage::Private)
        Own.insert(S->Var);
      statements(S->Init);
      forEachRoot(S, [&](Expr *&Root) { value(Root); });
      if (S->Asm) {
        for (unsigned I = 0; I < S->Asm->Outputs; ++I)
          access(S->Operands[I], /*Writes=*/true);
        anything();
      }
      statements(S->Body);
      statements(S->Else);
    }
  }

private:
  void anything() { Found.ReadsMemory = Found.WritesMemory = true; }

  void builtin(const Builtin &Row) {
    Found.ReadsMemory |= Row.has(ReadsMemory);
    Found.WritesMemory |= Row.has(WritesMemory | Ordered);
    Found.Collective |= Row.has(Analysis.Waits);
  }

  void access(Expr *Place, bool Writes) {
    const Variable *Var = rootVariable(Place);
    if (Own.contains(Var) || (!Var && !rootPointer(Place)) || (Var && Var->Kind == Storage::Baked))
      return;
    if (Var && Var->Kind == Storage::Private && !Analysis.AddressTaken.contains(Var)) {
      (Writes ? Found.Writes : Found.Reads).insert(Var);
      return;
    }
    Found.ReadsMemory = true;
    Found.WritesMemory |= Writes;
  }

  const EffectAnalysis &Analysis;
};

EffectAnalysis::EffectAnalysis(const Module &M, unsigned Waits) : Waits(Waits) {
  std::vector<Function *> Functions = functionsOf(M);
  for (Function *F : Functions)
    Summaries[F] = {};
  // Callees come first, so only recursion needs more than one round.
  llvm::DenseSet<const Function *> Visited;
  bool LooksAhead = false;
  for (bool Changed = true; Changed; Changed &= LooksAhead) {
    Changed = false;
    for (Function *F : Functions) {
      if (!Visited.contains(F)) {
        forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { AddressTaken.insert(Var); });
        LooksAhead = LooksAhead || contains(F->Body, [&](const Expr *E) {
                       return E->is(Op::Call) && !Visited.contains(E->Callee);
                     });
        Visited.insert(F);
      }
      Collector Body(*this);
      Body.Own.insert_range(F->Parameters);
      Body.statements(F->Body);
      auto Flags = [](const Effects &E) {
        return std::tuple(E.ReadsMemory, E.WritesMemory, E.Collective);
      };
      Changed |= Flags(Body.Found) != Flags(Summaries[F]);
      Summaries[F] = Body.Found;
    }
  }
}

Effects EffectAnalysis::of(Expr *Value) const {
  Collector C(*this);
  C.value(Value);
  return C.Found;
}

Effects EffectAnalysis::ofAddress(Expr *Place) const {
  Collector C(*this);
  C.address(Place);
  return C.Found;
}

Effects EffectAnalysis::of(Statements Body) const {
  Collector C(*this);
  C.statements(Body);
  return C.Found;
}

Effects EffectAnalysis::of(const Function *F) const {
  auto Summary = Summaries.find(F);
  return Summary == Summaries.end() ? Effects{true, true, true} : Summary->second;
}

bool EffectAnalysis::isCollective(const Expr *Call) const {
  return Call->is(Op::Call) ? of(Call->Callee).Collective : Call->has(Waits);
}

bool EffectAnalysis::waits(Statements Body) const {
  return contains(Body, [&](const Expr *E) { return isCollective(E); });
}

unsigned traitsWithBarriers(const Module &M) {
  return AwaitsBlock | (M.targetHas(target::Feature::Warps) ? 0 : AwaitsWarp);
}

void forEachAddressTaken(Statements Body, llvm::function_ref<void(Variable *, Expr *)> Visit) {
  forEachExpr(Body, [&](Expr *&User) {
    if (User->is(Op::AddressOf))
      if (Variable *Var = rootVariable(User->operand()))
        Visit(Var, User);
    if (User->is(Op::Subscript) || User->is(Op::Deref))
      return;
    for (Expr *Operand : User->Operands)
      if (Variable *Var = Operand->is(Op::Decay) ? rootVariable(Operand->operand()) : nullptr)
        Visit(Var, Operand);
  });
  forEachStmt(Body, [&](Stmt *S) {
    forEachRoot(S, [&](Expr *&Root) {
      if (Variable *Var = Root->is(Op::Decay) ? rootVariable(Root->operand()) : nullptr)
        Visit(Var, Root);
    });
  });
}

} // namespace cu2cl::ir
