// OpenCL takes a shift count modulo the width; NVIDIA's hardware shifts everything out. A shift
// whose count is not known to be in range gets a helper that does the latter.
//
//     (1u << n) - 1   ->   cu2cl_shl_uint(1u, n) - 1

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {
namespace {

/// Bounds on a number that is not negative.
struct Range {
  int64_t Low, High;
};
using MaybeRange = std::optional<Range>;

/// Larger numbers are of no use as counts, and could overflow here.
constexpr int64_t Large = 1 << 20;

class Ranges {
public:
  explicit Ranges(Function *F) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->isStore())
        ++Stores[E->operand()->Var];
    });
    forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { Stores[Var] += 2; });
    forEachStmt(F->Body, [&](Stmt *S) {
      for (Expr *Operand : S->Operands)
        Stores[Operand->Var] += 2;
      if (S->is(StmtKind::For) && S->Init.size() == 1 && S->Init[0]->Var && S->Init[0]->Value &&
          S->Value && S->Step)
        addCounter(S);
      else if (MaybeRange Initial =
                   S->Var && S->Value && !Stores[S->Var] ? of(S->Value) : std::nullopt)
        Known[S->Var] = *Initial;
    });
  }

  MaybeRange of(const Expr *E) const {
    MaybeRange R = compute(E);
    bool Fits = R && R->Low >= 0 && R->High < Large && (E->Ty->Bits >= 32 || R->High < 128);
    return Fits ? R : std::nullopt;
  }

private:
  MaybeRange compute(const Expr *E) const {
    if (std::optional<int64_t> Value = integerValue(E))
      return Range{*Value, *Value};
    if (E->Ty->isBool())
      return Range{0, 1};
    if (auto Found = Known.find(E->Var); Found != Known.end())
      return Found->second;
    if (E->is(Op::Cast))
      return E->operand()->Ty->isIntegral() ? of(E->operand()) : std::nullopt;
    if (!E->isBinary())
      return std::nullopt;
    MaybeRange A = of(E->operand()), B = of(E->operand(1));
    if (E->is(Op::BitAnd) && (A || B))
      return Range{0, (B ? B : A)->High};
    if (E->is(Op::Rem) && B && (A || !E->Ty->Signed))
      return Range{0, B->High - 1};
    if (!A || !B)
      return std::nullopt;
    if (E->is(Op::Add))
      return Range{A->Low + B->Low, A->High + B->High};
    if (E->is(Op::Sub))
      return Range{A->Low - B->High, A->High - B->Low};
    if (E->is(Op::Mul))
      return Range{A->Low * B->Low, A->High * B->High};
    if (E->is(Op::Shl) && B->High < 20)
      return Range{A->Low, A->High << B->High};
    return E->is(Op::Div) || E->is(Op::Shr) ? MaybeRange(Range{0, A->High}) : std::nullopt;
  }

  /// A variable that only the loop's step changes, towards the bound in its condition.
  void addCounter(const Stmt *Loop) {
    const Variable *Counter = Loop->Init[0]->Var;
    const Expr *Test = Loop->Value, *Step = Loop->Step;
    if (!Test->isComparison() || ignoreImplicit(Test->operand())->Var != Counter ||
        Stores[Counter] != 1 || !Step->isStore() || Step->is(Op::Assign) ||
        Step->operand()->Var != Counter)
      return;
    MaybeRange Start = of(Loop->Init[0]->Value), Bound = of(Test->operand(1));
    if (!Start || !Bound || (Step->is(Op::CompoundAssign) && !of(Step->operand(1))))
      return;
    Op How = Step->is(Op::CompoundAssign) ? Step->Operation : Step->Kind;
    bool Rises =
        llvm::is_contained({Op::PreIncrement, Op::PostIncrement, Op::Add, Op::Mul, Op::Shl}, How);
    if (Rises && (Test->is(Op::Less) || Test->is(Op::LessEqual)))
      Known[Counter] = {Start->Low, Bound->High - Test->is(Op::Less)};
    bool Falls =
        llvm::is_contained({Op::PreDecrement, Op::PostDecrement, Op::Sub, Op::Div, Op::Shr}, How);
    // An unsigned counter that steps below zero passes the test again.
    int64_t Stride = How == Op::Sub ? of(Step->operand(1))->High : How != Op::Div && How != Op::Shr;
    bool Wraps = !Counter->Ty->Signed || !Test->operand()->Ty->Signed;
    if (Wraps && Bound->Low + Test->is(Op::Greater) < Stride)
      Falls = false;
    if (Falls && (Test->is(Op::Greater) || Test->is(Op::GreaterEqual)))
      Known[Counter] = {Bound->Low + Test->is(Op::Greater), Start->High};
  }

  llvm::DenseMap<const Variable *, unsigned> Stores;
  llvm::DenseMap<const Variable *, Range> Known;
};

Expr *clamped(Module &M, Op Direction, Expr *Value, Expr *Count) {
  const Type *Ty = M.withSugar(M.promoted(Value->Ty), nullptr);
  std::string Name = Direction == Op::Shl ? "cu2cl_shl_" : "cu2cl_shr_";
  return M.builtin(BuiltinKind::Pure, Name + builtinTypeName(Ty) + "($0, $1)", Ty, {Value, Count});
}

} // namespace

void clampShifts(Module &M, Reporter &) {
  for (Function *F : functionsOf(M)) {
    std::optional<Ranges> Bounds;
    forEachExpr(F->Body, [&](Expr *&E) {
      bool Updates =
          E->is(Op::CompoundAssign) && (E->Operation == Op::Shl || E->Operation == Op::Shr);
      if (!Updates && !E->isShift())
        return;
      if (!Bounds)
        Bounds.emplace(F);
      MaybeRange Count = Bounds->of(E->operand(1));
      if (Count && Count->High < M.promoted(E->Ty)->Bits)
        return;
      if (!Updates) {
        E = isConstantExpression(E) ? E : clamped(M, E->Kind, E->operand(), E->operand(1));
        return;
      }
      Block Before;
      Expr *Target = E->operand(), *By = E->operand(1);
      if (!isInert(Target) || !isInert(By)) {
        By = M.temporary("count", By, Before);
        Target = M.deref(M.temporary("target", M.addressOf(Target), Before));
      }
      E = M.sequence(std::move(Before),
                     M.assign(Target, clamped(M, E->Operation, copy(M, Target), By)));
    });
  }
}

} // namespace cu2cl::ir
