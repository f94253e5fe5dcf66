#include "cu2cl/IR/Inspect.h"
#include "cu2cl/IR/Uniformity.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

class Verifier {
public:
  explicit Verifier(Stage Reached) : Reached(Reached) {}

  /// Finds the callees on the way, which saves a walk of the whole module after every pass.
  std::optional<Violation> run(llvm::ArrayRef<Function *> Kernels) {
    Reachable.insert_range(Kernels);
    for (size_t Next = 0; Next < Reachable.size() && !First; ++Next)
      function(Reachable[Next]);
    return First;
  }

private:
  void function(Function *F) {
    if (F->Twin)
      Reachable.insert(F->Twin);
    Current = F;
    Loc = F->Loc;
    Seen.clear();
    Declared.clear();
    forEachVariable(F, [&](Variable *Var) {
      require(Declared.insert(Var).second, "a variable is declared twice");
      type(Var->Ty);
    });
    forEachStmt(F->Body, [&](Stmt *S) { statement(S); });
    forEachExpr(F->Body, [&](Expr *&E) { expression(E); });
  }

  void require(bool Holds, const char *Message) {
    if (!Holds && !First)
      First = Violation{Loc, std::string(Message) + " in '" + Current->Name + "'"};
  }

  void type(const Type *Ty) {
    for (; Ty; Ty = Ty->Element) {
      require(!Ty->isPointer() || Reached < Stage::Inferred || Ty->Spaces,
              "a pointer has no address space");
      require(Reached < Stage::Untagged || !isTagged(Ty->Spaces), "a tagged pointer is left");
    }
  }

  void statement(Stmt *S) {
    if (S->Loc)
      Loc = S->Loc;
    if (S->is(StmtKind::Declare) && S->Value && !S->Value->is(Op::String))
      require(sameType(S->Var->Ty, S->Value->Ty), "an initialiser has the wrong type");
    if (S->is(StmtKind::Return))
      require(S->Value ? sameType(S->Value->Ty, Current->Result) : Current->Result->isVoid(),
              "a result has the wrong type");
    if ((S->is(StmtKind::If) || S->isLoop()) && S->Value)
      require(S->Value->Ty->isBool(), "a condition is not a bool");
  }

  void expression(Expr *E) {
    if (E->Loc)
      Loc = E->Loc;
    require(Seen.insert(E).second, "an expression is shared");
    require(!E->is(Op::Sequence) || Reached < Stage::Sequenced, "a sequence is left");
    type(E->Ty);
    if (E->takesPlace() && !E->is(Op::Decay))
      require(E->operand()->isPlace(), "an operand is not a place");
    if (E->is(Op::VariableRef))
      require(E->Var->Kind != Storage::Private || Declared.contains(E->Var),
              "a variable is not declared");
    if (E->is(Op::Deref) || E->is(Op::Subscript))
      require(E->operand()->Ty->isPointer(), "what is dereferenced is not a pointer");
    if (E->is(Op::Assign))
      require(sameType(E->operand()->Ty, E->operand(1)->Ty), "an assignment has the wrong type");
    if (E->is(Op::Conditional))
      require(sameType(E->operand(1)->Ty, E->operand(2)->Ty), "two alternatives differ in type");
    if (E->is(Op::Call)) {
      Reachable.insert(E->Callee);
      require(E->Operands.size() == E->Callee->Parameters.size(), "a call has the wrong arity");
      for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
        require(sameType(Argument->Ty, Parameter->Ty), "an argument has the wrong type");
    }
  }

  Stage Reached;
  std::optional<Violation> First;
  llvm::SetVector<Function *> Reachable;
  Function *Current = nullptr;
  Location Loc;
  llvm::DenseSet<const Expr *> Seen;
  llvm::DenseSet<const Variable *> Declared;
};

std::optional<Violation> findDivergentBarrier(const Module &M) {
  EffectAnalysis Analysis(M, traitsWithBarriers(M));
  Uniformity Uniform(M, Analysis);
  std::optional<Violation> First;
  for (Function *F : functionsOf(M)) {
    if (!Analysis.of(F).Collective)
      continue;
    Divergence Divergent = Uniform.of(F, F);
    forEachStmt(F->Body, [&](Stmt *S) {
      if (!First && Divergent.isPartial(S, Analysis))
        First = Violation{S->Loc ? S->Loc : F->Loc,
                          "a barrier is under divergent control in '" + F->Name + "'"};
    });
  }
  return First;
}

} // namespace

std::optional<Violation> verify(const Module &M, Stage Reached) {
  std::optional<Violation> First = Verifier(Reached).run(M.Kernels);
  if (First || Reached < Stage::Converged || M.targetHas(target::Feature::IndependentThreads))
    return First;
  return findDivergentBarrier(M);
}

} // namespace cu2cl::ir
