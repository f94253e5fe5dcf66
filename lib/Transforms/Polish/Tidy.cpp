// Removes what earlier steps left behind and a reader would stumble over.
//
//     goto leave; leave: ...; return; }   ->   leave: ...; }
//     false || a < b                      ->   a < b
//     a[(uint)get_local_id(0)]            ->   a[get_local_id(0)]

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool isUncommented(const Stmt *S) { return S->Notes.Leading.empty() && S->Notes.Trailing.empty(); }

/// These never pass 32 bits, so the cast to CUDA's type matters only to arithmetic.
void dropIndexCast(Expr *&E) {
  const Builtin *Row =
      E->is(Op::Cast) && E->Implicit && E->Ty->Bits == 32 && !E->Ty->Signed && E->Ty->isInteger()
          ? E->operand()->Row
          : nullptr;
  if (Row && llvm::is_contained({BuiltinKind::LocalId, BuiltinKind::GroupId, BuiltinKind::LocalSize,
                                 BuiltinKind::GroupCount},
                                Row->Kind))
    replace(E, E->operand());
}

void dropIndexCasts(Function *F) {
  forEachExpr(F->Body, [](Expr *&E) {
    if (E->is(Op::Subscript))
      dropIndexCast(E->Operands[1]);
    const Expr *Bound = E->isComparison() ? ignoreImplicit(E->operand(1)) : nullptr;
    if (Bound && Bound->is(Op::Integer) && Bound->IntegerValue >= 0)
      dropIndexCast(E->Operands[0]);
  });
}

/// The parentheses that an operator's operands had say nothing around a function's arguments.
void dropParentheses(Function *F) {
  forEachExpr(F->Body, [](Expr *&E) {
    if (E->Row)
      for (Expr *Argument : E->Operands)
        ignoreImplicit(Argument)->Parenthesized = false;
  });
}

/// Constants of library code that served only `if constexpr`.
void dropUnusedConstants(Function *F) {
  llvm::DenseSet<const Variable *> Used;
  forEachExpr(F->Body, [&](Expr *&E) { Used.insert(E->Var); });
  rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
    bool Unused = S->Var && !Used.contains(S->Var) && S->Value && isConstantExpression(S->Value);
    bool Idle = S->is(StmtKind::If) && S->Body.empty() && S->Else.empty() && isInert(S->Value);
    if (!Unused && !Idle)
      Out.push_back(S);
  });
}

/// What a template's arguments decided leaves `false ||` and `true &&` behind.
void dropNeutralOperands(Function *F) {
  forEachExpr(F->Body, [](Expr *&E) {
    if (!E->isLogical() || !E->operand(1)->Ty->isBool())
      return;
    const Expr *Left = ignoreImplicit(E->operand());
    if (Left->is(Op::Integer) && Left->Ty->isBool() && !Left->Parameter &&
        (Left->IntegerValue != 0) == E->is(Op::And))
      E = E->operand(1);
  });
}

/// A branch that is always taken, and returns, leaves the code after it unreachable.
void dropCodeAfterReturn(Function *F) {
  auto Return = llvm::find_if(F->Body, [](const Stmt *S) { return S->is(StmtKind::Return); });
  if (Return == F->Body.end())
    return;
  Statements Rest = Statements(F->Body).drop_front(Return - F->Body.begin() + 1);
  bool OnlyComments = llvm::all_of(Rest, [](const Stmt *S) { return S->is(StmtKind::Empty); });
  if (!OnlyComments && !containsStmt(Rest, StmtKind::Label))
    F->Body.erase(Return + 1, F->Body.end());
}

void dropIdleJumps(Function *F) {
  rewriteStatements(F->Body, [](Stmt *S, Block &Out) {
    if (S->is(StmtKind::Label) && !Out.empty() && Out.back()->is(StmtKind::Goto) &&
        Out.back()->Target == S->Target && isUncommented(Out.back()))
      Out.pop_back();
    Out.push_back(S);
  });
  if (!F->Body.empty() && F->Body.back()->is(StmtKind::Return) && !F->Body.back()->Value &&
      isUncommented(F->Body.back()))
    F->Body.pop_back();
}

/// `T self; self.a = a; self.b = b; return self;` becomes `return (T){a, b};`.
void returnMembersAsList(Module &M, Function *F) {
  Statements Body = F->Body;
  const Record *Rec = F->Result->isRecord() ? F->Result->Rec : nullptr;
  if (!Rec || Rec->IsUnion || Rec->hasOverlappingFields() ||
      Body.size() != Rec->Fields.size() + 2 || !Body[0]->Var || Body[0]->Value ||
      Body[0]->Var->Loc || !Body.back()->is(StmtKind::Return) ||
      Body.back()->Value->Var != Body[0]->Var || !llvm::all_of(Body, isUncommented))
    return;
  auto IsSelf = [&](const Expr *E) { return E->Var == Body[0]->Var; };
  Expr *List = M.zero(F->Result);
  for (auto [Index, S] : llvm::enumerate(Body.drop_front().drop_back())) {
    const Expr *Store = S->is(StmtKind::Evaluate) && S->Value->is(Op::Assign) ? S->Value : nullptr;
    if (!Store || !Store->operand()->is(Op::Member) || Store->operand()->Index != Index ||
        !IsSelf(Store->operand()->operand()) || contains(Store->operand(1), IsSelf) ||
        !isInert(Store->operand(1)))
      return;
    List->Operands.push_back(Store->operand(1));
  }
  F->Body = {M.stmt(StmtKind::Return, List)};
}

} // namespace

void tidyUp(Module &M, Reporter &) {
  for (Function *F : functionsOf(M)) {
    dropCodeAfterReturn(F);
    dropNeutralOperands(F);
    if (F->IsLibrary)
      dropUnusedConstants(F);
    dropIdleJumps(F);
    returnMembersAsList(M, F);
    dropIndexCasts(F);
    dropParentheses(F);
  }
}

} // namespace cu2cl::ir
