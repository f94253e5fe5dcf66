#include "CrossingWaits.h"
#include "cu2cl/IR/WholeWarp.h"

namespace cu2cl::ir {
namespace {

/// Also looks in the functions that `Body` calls.
bool reaches(Statements Body, ExprPredicate Matches) {
  std::vector<Function *> Callees;
  forEachExpr(Body, [&](Expr *&E) {
    if (E->Callee)
      Callees.push_back(E->Callee);
  });
  return contains(Body, Matches) || llvm::any_of(reachableFunctions(Callees), [&](Function *F) {
           return contains(F->Body, Matches);
         });
}

bool awaitsBlock(const Expr *E) { return E->calls(BuiltinKind::Barrier); }

/// Such an operation takes whichever lanes are on its side.
bool takesActiveLanes(const Expr *E) {
  return E->has(AwaitsWarp) && !E->Row->MaskOperand && !E->has(AwaitsWholeWarp);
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

bool hasBarriersOnBothSides(const Stmt *Branch) {
  return reaches(Branch->Else, awaitsBlock) && reaches(Branch->Body, awaitsBlock);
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

} // namespace cu2cl::ir
