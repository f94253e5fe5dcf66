#include "WarpNumbers.h"

namespace cu2cl::ir {
namespace {

const Expr *withoutWidening(const Expr *E) {
  while (E->is(Op::Cast) && E->Ty->isInteger() && E->Ty->Bits >= 32 &&
         E->operand()->Ty->isInteger())
    E = E->operand();
  return E;
}

bool isAlongX(const Expr *E, BuiltinKind Kind) {
  return E->calls(Kind) && integerValue(E->operand()) == 0;
}

} // namespace

WarpNumbers::WarpNumbers(llvm::ArrayRef<Function *> CalleesFirst) {
  for (Function *F : CalleesFirst) {
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Var || S->is(StmtKind::Return))
        Sources[S->Var ? static_cast<Entity *>(S->Var) : F].push_back(S->Value);
    });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->takesPlace())
        Sources[rootVariable(E->operand())].push_back(nullptr);
      if (E->Callee)
        for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
          Sources[Parameter].push_back(Argument);
    });
  }
}

bool WarpNumbers::allSources(const Entity *Of, bool (WarpNumbers::*Holds)(const Expr *) const,
                             llvm::DenseMap<const Entity *, bool> &Known) const {
  auto Given = Sources.find(Of);
  if (!Of || Given == Sources.end() || !Known.try_emplace(Of, false).second)
    return Known.lookup(Of);
  bool All = llvm::all_of(Given->second, [&](const Expr *E) { return E && (this->*Holds)(E); });
  return Known[Of] = All;
}

std::optional<int64_t> WarpNumbers::valueOf(const Expr *E) const {
  if (std::optional<int64_t> Value = integerValue(E))
    return Value;
  const Variable *Var = withoutWidening(E)->Var;
  auto Given = Sources.find(Var);
  if (!Var || Given == Sources.end() || Given->second.size() != 1 || !Given->second[0])
    return std::nullopt;
  // Such a number is the same in every type of 32 bits or more.
  std::optional<int64_t> Value = integerValue(Given->second[0]);
  return Value >= 0 && Value <= INT32_MAX ? Value : std::nullopt;
}

bool WarpNumbers::countsWarps(const Expr *E) const {
  E = withoutWidening(E);
  if (std::optional<int64_t> Value = valueOf(E))
    return *Value % 32 == 0;
  auto Counts = [&](const Expr *Part) { return countsWarps(Part); };
  if (E->is(Op::Mul))
    return llvm::any_of(E->Operands, Counts);
  if (E->is(Op::Add))
    return llvm::all_of(E->Operands, Counts);
  return isAlongX(E, BuiltinKind::LocalSize) ||
         allSources(E->Var, &WarpNumbers::countsWarps, CountsWarps);
}

bool WarpNumbers::countsThreads(const Expr *E) const {
  E = withoutWidening(E);
  if (E->is(Op::Add))
    return (countsThreads(E->operand()) && countsWarps(E->operand(1))) ||
           (countsWarps(E->operand()) && countsThreads(E->operand(1)));
  return isAlongX(E, BuiltinKind::LocalId) || isAlongX(E, BuiltinKind::GlobalId) ||
         allSources(E->Var ? static_cast<Entity *>(E->Var) : E->Callee, &WarpNumbers::countsThreads,
                    CountsThreads);
}

bool WarpNumbers::isSameInWarp(const Expr *E) const {
  if (E->calls(BuiltinKind::Vote) || E->calls(BuiltinKind::Ballot))
    return hasFullMask(E) || !E->Row->MaskOperand;
  if (E->calls(BuiltinKind::Shuffle) && E->Row->MaskOperand)
    return valueOf(E->operand(2)) && valueOf(E->operand(3)) == 32;
  std::optional<int64_t> Right = E->isBinary() ? valueOf(E->operand(1)) : std::nullopt;
  if (!Right)
    return false;
  bool DropsLane =
      E->is(Op::Shr) ? *Right >= 5
      : E->is(Op::Greater) || E->is(Op::LessEqual)
          ? *Right % 32 == 31
          : (E->is(Op::Div) || E->is(Op::Less) || E->is(Op::GreaterEqual) || E->is(Op::BitAnd)) &&
                *Right % 32 == 0;
  return DropsLane && countsThreads(E->operand());
}

} // namespace cu2cl::ir
