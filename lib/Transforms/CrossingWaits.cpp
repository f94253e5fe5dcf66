#include "CrossingWaits.h"

namespace cu2cl::ir {
namespace {

bool awaitsBlock(Statements Body) {
  return contains(Body,
                  [](const Expr *E) { return E->Row && E->Row->Kind == BuiltinKind::Barrier; });
}

bool awaitsWholeWarp(Statements Body) {
  return contains(Body, [](const Expr *E) {
    return E->Row && E->Row->Kind == BuiltinKind::Warp &&
           llvm::any_of(E->Operands, [](Expr *Mask) { return integerValue(Mask) == 0xffffffff; });
  });
}

/// Whether the condition looks like a test of the warp's number, as `threadIdx.x / 32 == 1` does.
bool splitsBetweenWarps(Function *F, const Expr *Condition) {
  auto CountsWarps = [](const Expr *E) {
    std::optional<int64_t> Right = E->isBinary() ? integerValue(E->operand(1)) : std::nullopt;
    if (!Right || *Right == 0)
      return false;
    return E->is(Op::Shr)
               ? *Right >= 5
               : (E->is(Op::Div) || E->is(Op::Less) || E->is(Op::GreaterEqual)) && *Right % 32 == 0;
  };
  bool Found = contains(Condition, CountsWarps);
  forEachStmt(F->Body, [&](Stmt *S) {
    Found |= S->Var && S->Value && contains(S->Value, CountsWarps) &&
             contains(Condition, [&](const Expr *E) { return E->Var == S->Var; });
  });
  return Found;
}

} // namespace

void warnIfSidesWaitForEachOther(const Stmt *Branch, Function *Code, const Function *Original,
                                 Reporter &Report) {
  if (awaitsBlock(Branch->Body) && awaitsBlock(Branch->Else))
    Report.warning(diag::BarrierInBothBranches, Original, Branch->Loc,
                   "if threads of one block take both sides of this branch, their barriers "
                   "pair up only on NVIDIA's driver");
  else if (awaitsWholeWarp(Branch->Body) && awaitsWholeWarp(Branch->Else) &&
           !splitsBetweenWarps(Code, Branch->Value))
    Report.warning(diag::BarrierInBothBranches, Original, Branch->Loc,
                   "if lanes of one warp take both sides of this branch, their warp "
                   "operations pair up only on NVIDIA's driver");
}

} // namespace cu2cl::ir
