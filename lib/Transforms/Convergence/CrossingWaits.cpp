#include "CrossingWaits.h"

namespace cu2cl::ir {
namespace {

/// Also looks in the functions that `Body` calls.
bool reaches(Statements Body, ExprPredicate Matches) {
  std::vector<Function *> Callees;
  forEachExpr(Body, [&](Expr *&E) {
    if (E->Callee)
      Callees.push_back(E->Callee);
  });
  return contains(Body, Matches) ||
         llvm::any_of(reachableFunctions(Callees, Target::Portable),
                      [&](Function *F) { return contains(F->Body, Matches); });
}

bool awaitsBlock(const Expr *E) { return E->Row && E->Row->Kind == BuiltinKind::Barrier; }
bool awaitsWarp(const Expr *E) { return E->Row && E->Row->Kind == BuiltinKind::Warp; }

bool awaitsWholeWarp(const Expr *E) {
  return awaitsWarp(E) &&
         llvm::any_of(E->Operands, [](Expr *Mask) { return integerValue(Mask) == 0xffffffff; });
}

/// Such an operation takes whichever lanes are on its side.
bool takesActiveLanes(const Expr *E) {
  llvm::StringRef Pattern = awaitsWarp(E) ? llvm::StringRef(E->Row->Pattern) : "";
  return Pattern.contains("cu2cl_converged") || Pattern.contains("cu2cl_activemask");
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

bool canBeOne(Stmt *A, Stmt *B) {
  auto IsCall = [](Stmt *S) { return S->is(StmtKind::Declare) || S->is(StmtKind::Evaluate); };
  return IsCall(A) && IsCall(B) && A->Value->Row == B->Value->Row &&
         A->Value->Callee == B->Value->Callee && !reaches(A, takesActiveLanes);
}

/// Knows only names, integers, and conversions of those.
bool areSame(const Expr *A, const Expr *B) {
  if (A->is(Op::Cast) || A->is(Op::Decay) || A->is(Op::AddressOf))
    return B->is(A->Kind) && sameType(A->Ty, B->Ty) && areSame(A->operand(), B->operand());
  if (A->is(Op::Integer))
    return B->is(Op::Integer) && A->IntegerValue == B->IntegerValue;
  return (A->Var && A->Var == B->Var) || (A->Const && A->Const == B->Const);
}

/// Makes the call in `A` for the threads of `B` too.
void mergeWaits(Module &M, Stmt *A, Stmt *B, Block &Out) {
  Expr *Call = A->Value;
  std::optional<unsigned> Active =
      Call->Callee ? unsigned(Call->Operands.size() - 1) : Call->Row->ActiveOperand;
  for (auto [Index, Ours, Theirs] : llvm::enumerate(Call->Operands, B->Value->Operands)) {
    if (!Active || Index == *Active || areSame(Ours, Theirs))
      continue;
    const Expr *OurMask = Call->operand(*Active);
    bool IsGuarded =
        Ours->is(Op::Conditional) && OurMask->Var && Ours->operand()->Var == OurMask->Var;
    Ours = M.conditional(copy(M, OurMask), IsGuarded ? Ours->operand(1) : Ours, Theirs);
  }
  if (Active)
    Call->Operands[*Active] = M.binary(Op::Or, Call->operand(*Active), B->Value->operand(*Active));
  B->Value = A->Var ? M.ref(A->Var) : Call;
  if (A->Var || !B->Var)
    Out.push_back(A);
  if (B->Var)
    Out.push_back(B);
}

} // namespace

Crossing crossingOf(const Stmt *Branch, Function *Code) {
  auto OnBothSides = [&](ExprPredicate Matches) {
    return reaches(Branch->Else, Matches) && reaches(Branch->Body, Matches);
  };
  if (OnBothSides(awaitsBlock))
    return Crossing::InBlock;
  if (!OnBothSides(awaitsWarp) || splitsBetweenWarps(Code, Branch->Value))
    return Crossing::None;
  return OnBothSides(awaitsWholeWarp) ? Crossing::InWarp : Crossing::Possible;
}

std::optional<Block> runSideBySide(Module &M, const EffectAnalysis &Analysis, Statements Then,
                                   Statements Else) {
  auto Waits = [&](Stmt *S) { return Analysis.waits(S); };
  if (!llvm::equal(llvm::make_filter_range(Then, Waits), llvm::make_filter_range(Else, Waits),
                   canBeOne))
    return std::nullopt;
  Block Out;
  for (;;) {
    for (Statements *Side : {&Then, &Else})
      while (!Side->empty() && !Waits(Side->front()))
        Out.push_back(Side->consume_front());
    if (Then.empty())
      return Out;
    mergeWaits(M, Then.consume_front(), Else.consume_front(), Out);
  }
}

void warnOfCrossing(Crossing Kind, const Stmt *Branch, const Function *In, Reporter &Report) {
  if (Kind == Crossing::InBlock)
    Report.warning(diag::BarrierInBothBranches, In, Branch->Loc,
                   "if threads of one block take both sides of this branch, their barriers "
                   "pair up only on NVIDIA's driver");
  if (Kind == Crossing::InWarp)
    Report.warning(diag::BarrierInBothBranches, In, Branch->Loc,
                   "if lanes of one warp take both sides of this branch, their warp "
                   "operations pair up only on NVIDIA's driver");
}

} // namespace cu2cl::ir
