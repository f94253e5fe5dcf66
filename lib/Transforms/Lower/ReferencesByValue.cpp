// Passes a small const reference by value where nothing can tell the difference, and drops a
// `this` that is never used.
//
//     vec3 vec3_add(const vec3 *a, const vec3 *b)   ->   vec3 vec3_add(vec3 a, vec3 b)
//     x = *std_min(&a, &temp)                       ->   x = std_min(a, 9)

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {
namespace {

constexpr uint64_t LargestCopy = 64;

bool isCopyableReferent(const Type *Pointer) {
  const Type *Ty = Pointer->Element;
  return Pointer->isPointer() && Ty->Const && !Ty->Volatile && !Ty->isArray() && !Ty->isVoid() &&
         Ty->size() <= LargestCopy;
}

/// The dereferences that only read.
llvm::DenseSet<const Expr *> readsIn(Statements Body) {
  llvm::DenseSet<const Expr *> Reads;
  auto UsedAsPlace = [&](const Expr *Place) {
    while (Place->is(Op::Member))
      Place = Place->operand();
    Reads.erase(Place);
  };
  forEachExpr(Body, [&](Expr *&E) {
    if (E->is(Op::Deref))
      Reads.insert(E);
    else if (E->takesPlace())
      UsedAsPlace(E->operand());
  });
  forEachStmt(Body, [&](Stmt *S) { llvm::for_each(S->Operands, UsedAsPlace); });
  return Reads;
}

bool alwaysEvaluates(const Expr *E, const Variable *Var) {
  if (E->is(Op::Conditional) || E->isLogical())
    return alwaysEvaluates(E->operand(), Var);
  return E->Var == Var || llvm::any_of(E->Operands, [&](const Expr *Operand) {
           return alwaysEvaluates(Operand, Var);
         });
}

/// A reference may be to memory just outside an array, as long as the callee does not read it.
bool alwaysReads(Statements Body, const Variable *Var) {
  for (const Stmt *S : Body) {
    if (S->Value && !S->is(StmtKind::Do) && alwaysEvaluates(S->Value, Var))
      return true;
    if (!S->is(StmtKind::Declare) && !S->is(StmtKind::Evaluate) && !S->is(StmtKind::Empty))
      return false;
  }
  return false;
}

bool isNewTemporary(const Expr *Pointer) {
  if (!Pointer->is(Op::Sequence) || !Pointer->operand()->is(Op::AddressOf))
    return false;
  const Variable *Var = Pointer->operand()->operand()->Var;
  return Var && llvm::any_of(Pointer->Body, [&](const Stmt *S) { return S->Var == Var; });
}

class Rewriter {
public:
  explicit Rewriter(Module &M) : M(M), Analysis(M) {}

  void run() {
    for (Function *F : functionsOf(M))
      finish(F, Analysis.of(F));
  }

private:
  enum class Change : uint8_t { None, ByValue, Dropped };
  struct Signature {
    std::vector<Change> Changes;
    /// The function as it was, if it returns a reference.
    Function *Original = nullptr;
    Function *ReturningValue = nullptr;
    Effects Does;
  };

  void finish(Function *F, const Effects &Does) {
    Signature S;
    S.Does = Does;
    if (F->ReturnsReference && isCopyableReferent(F->Result))
      S.Original = Cloner(M).clone(F);
    llvm::DenseSet<const Expr *> Reads = readsIn(F->Body);
    rewrite(F->Body, Reads);
    if (!F->IsKernel && !Recursive.contains(F))
      S.Changes = changeParameters(F, Does);
    Signatures[F] = std::move(S);
  }

  std::vector<Change> changeParameters(Function *F, const Effects &Does) {
    std::vector<Change> Changes;
    if (llvm::none_of(F->Parameters, [](Variable *P) { return P->IsReference || P->IsSelf; }))
      return Changes;
    llvm::DenseMap<const Variable *, int> OtherUses;
    forEachExpr(F->Body, [&](Expr *&E) { OtherUses[E->Var]++; });
    llvm::DenseMap<const Variable *, int> Uses = OtherUses;
    for (const Expr *Read : readsIn(F->Body))
      OtherUses[Read->operand()->Var]--;

    std::vector<Variable *> Kept;
    for (Variable *P : F->Parameters) {
      bool Copyable =
          P->IsReference && isCopyableReferent(P->Ty) && !Does.WritesMemory && OtherUses[P] == 0;
      if (P->IsSelf && Uses[P] == 0) {
        Changes.push_back(Change::Dropped);
        continue;
      }
      bool ByValue = Copyable && alwaysReads(F->Body, P);
      Changes.push_back(ByValue ? Change::ByValue : Change::None);
      Kept.push_back(P);
      if (!ByValue)
        continue;
      P->Ty = M.valueType(P->Ty->Element);
      P->IsReference = P->IsSelf = P->Restrict = false;
      forEachExpr(F->Body, [&](Expr *&E) {
        if (E->is(Op::Deref) && E->operand()->Var == P)
          replace(E, M.ref(P));
      });
    }
    F->Parameters = Kept;
    return Changes;
  }

  /// The value that `Pointer` points to.
  Expr *load(Expr *Pointer) {
    if (Pointer->is(Op::Conditional))
      return M.conditional(Pointer->operand(), load(Pointer->operand(1)),
                           load(Pointer->operand(2)));
    if (!Pointer->is(Op::Sequence))
      return M.deref(Pointer);
    Expr *Value = load(Pointer->operand());
    Stmt *Last = Pointer->Body.back();
    if (Last->Var && Last->Var == Value->Var && Last->Value) {
      Value = Last->Value;
      Pointer->Body.pop_back();
    }
    return M.sequence(Pointer->Body, Value);
  }

  Function *returningValue(Function *F) {
    if (Function *Known = Signatures[F].ReturningValue)
      return Known;
    Function *Variant = Signatures[F].Original;
    Variant->ReturnsReference = false;
    Variant->Result = M.valueType(Variant->Result->Element);
    Variant->OverloadSuffix += "_value";
    forEachStmt(Variant->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Return))
        S->Value = load(S->Value);
    });
    finish(Variant, Effects(Signatures[F].Does));
    return Signatures[F].ReturningValue = Variant;
  }

  void rewrite(Statements Body, llvm::DenseSet<const Expr *> &Reads) {
    for (Stmt *S : Body) {
      forEachRoot(S, [&](Expr *&Root) { rewrite(Root, Reads); });
      for (Block *Nested : {&S->Init, &S->Body, &S->Else})
        rewrite(*Nested, Reads);
    }
  }

  /// Outermost first, since an argument that becomes a value makes its own call one that is read.
  void rewrite(Expr *&E, llvm::DenseSet<const Expr *> &Reads) {
    Expr *Call = Reads.contains(E) ? E->operand() : nullptr;
    if (Call && Call->Callee && Signatures.lookup(Call->Callee).Original &&
        !Recursive.contains(Call->Callee)) {
      Call->Callee = returningValue(Call->Callee);
      Call->Ty = Call->Callee->Result;
      E = Call;
    }
    if (E->Callee && Adapted.insert(E).second)
      adaptArguments(E, Reads);
    rewrite(E->Body, Reads);
    for (Expr *&Operand : E->Operands)
      rewrite(Operand, Reads);
  }

  /// Evaluates the argument now, and leaves in its place what no later argument can change.
  void settle(Expr *&Argument, Block &Before) {
    if (isNewTemporary(Argument)) {
      append(Before, Argument->Body);
      Argument = Argument->operand();
    } else if (!isConstantExpression(Argument) &&
               !(Argument->is(Op::AddressOf) && Argument->operand()->Var)) {
      Argument = M.temporary("argument", Argument, Before);
    }
  }

  void adaptArguments(Expr *&Call, llvm::DenseSet<const Expr *> &Reads) {
    auto Known = Signatures.find(Call->Callee);
    if (Known == Signatures.end())
      Recursive.insert(Call->Callee);
    if (Known == Signatures.end() ||
        llvm::all_of(Known->second.Changes, [](Change C) { return C == Change::None; }))
      return;
    // The callee read through its references only after all arguments were evaluated.
    Block Before;
    const std::vector<Change> &Changes = Known->second.Changes;
    bool Exposed = false, Disturbs = false;
    for (auto [Argument, How] : llvm::zip(Call->Operands, Changes)) {
      bool HasEffects = Analysis.of(Argument).hasSideEffects();
      Exposed |=
          How == Change::ByValue ? !isNewTemporary(Argument) : How == Change::Dropped && HasEffects;
      Disturbs |= HasEffects;
    }
    size_t Count = Call->Operands.size();
    for (size_t I = 0; Exposed && Disturbs && Count > 1 && I < Count; ++I)
      settle(Call->Operands[Call->RightFirst ? Count - 1 - I : I], Before);
    llvm::SmallVector<Expr *, 2> Arguments;
    for (auto [Passed, How] : llvm::zip(Call->Operands, Changes)) {
      if (How == Change::Dropped) {
        if (Analysis.of(Passed).hasSideEffects())
          Before.push_back(M.evaluate(Passed));
        continue;
      }
      Arguments.push_back(How == Change::ByValue ? load(Passed) : Passed);
      if (How == Change::ByValue && Arguments.back()->is(Op::Deref))
        Reads.insert(Arguments.back());
    }
    Call->Operands = Arguments;
    Call = M.sequence(std::move(Before), Call);
  }

  Module &M;
  EffectAnalysis Analysis;
  llvm::DenseMap<Function *, Signature> Signatures;
  llvm::DenseSet<const Function *> Recursive;
  llvm::DenseSet<const Expr *> Adapted;
};

} // namespace

void passReferencesByValue(Module &M, Reporter &) { Rewriter(M).run(); }

} // namespace cu2cl::ir
