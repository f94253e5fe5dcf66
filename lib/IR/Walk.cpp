#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

/// A walk meets nodes roughly in the order in which they lie in their pool.
template <class Node> void prefetchAfter(const Node *Current) {
  const char *Ahead = reinterpret_cast<const char *>(Current + 16);
  for (size_t Line = 0; Line < sizeof(Node); Line += alignof(Node))
    __builtin_prefetch(Ahead + Line);
}

void forEachSequence(Expr *E, llvm::function_ref<void(Expr *)> Visit) {
  prefetchAfter(E);
  if (E->is(Op::Sequence))
    Visit(E);
  for (Expr *Operand : E->Operands)
    forEachSequence(Operand, Visit);
}

struct CallGraphWalk {
  bool WithTwins;
  llvm::DenseSet<Function *> Seen;
  std::vector<Function *> Order;

  void visit(Function *F) {
    if (Seen.contains(F))
      return;
    auto Versions = WithTwins ? versionsOf(F) : llvm::SmallVector<Function *, 2>{F};
    Seen.insert_range(Versions);
    for (Function *Version : Versions)
      forEachExpr(Version->Body, [&](Expr *&E) {
        if (E->is(Op::Call))
          visit(E->Callee);
      });
    llvm::append_range(Order, Versions);
  }

  std::vector<Function *> from(llvm::ArrayRef<Function *> Roots) {
    for (Function *Root : Roots)
      visit(Root);
    return std::move(Order);
  }
};

} // namespace

void forEachRoot(Stmt *S, ExprVisitor Visit) {
  prefetchAfter(S);
  if (S->Value)
    Visit(S->Value);
  if (S->Step)
    Visit(S->Step);
  for (Expr *&Operand : S->Operands)
    Visit(Operand);
}

void forEachExpr(Expr *&Root, ExprVisitor Visit) {
  prefetchAfter(Root);
  forEachExpr(Root->Body, Visit);
  for (Expr *&Operand : Root->Operands)
    forEachExpr(Operand, Visit);
  Visit(Root);
}

void forEachExpr(Statements Body, ExprVisitor Visit) {
  for (Stmt *S : Body) {
    forEachExpr(S->Init, Visit);
    forEachRoot(S, [&](Expr *&Root) { forEachExpr(Root, Visit); });
    forEachExpr(S->Body, Visit);
    forEachExpr(S->Else, Visit);
  }
}

void forEachStmt(Statements Body, llvm::function_ref<void(Stmt *)> Visit) {
  for (Stmt *S : Body) {
    Visit(S);
    forEachStmt(S->Init, Visit);
    forEachRoot(S, [&](Expr *&Root) {
      forEachSequence(Root, [&](Expr *Sequence) { forEachStmt(Sequence->Body, Visit); });
    });
    forEachStmt(S->Body, Visit);
    forEachStmt(S->Else, Visit);
  }
}

void rewriteStatements(Block &Body, llvm::function_ref<void(Stmt *, Block &)> Rewrite) {
  Block Out;
  for (Stmt *S : Body) {
    for (Block *Nested : {&S->Init, &S->Body, &S->Else})
      rewriteStatements(*Nested, Rewrite);
    forEachRoot(S, [&](Expr *&Root) {
      forEachSequence(Root, [&](Expr *Sequence) { rewriteStatements(Sequence->Body, Rewrite); });
    });
    Rewrite(S, Out);
  }
  Body = std::move(Out);
}

void forEachVariable(Function *F, llvm::function_ref<void(Variable *)> Visit) {
  llvm::for_each(F->Parameters, Visit);
  forEachStmt(F->Body, [&](Stmt *S) {
    if (S->is(StmtKind::Declare))
      Visit(S->Var);
  });
}

void mapTypes(Function *F, llvm::function_ref<const Type *(const Type *)> Map) {
  F->Result = Map(F->Result);
  forEachVariable(F, [&](Variable *Var) { Var->Ty = Map(Var->Ty); });
  forEachExpr(F->Body, [&](Expr *&E) { E->Ty = Map(E->Ty); });
}

bool contains(const Expr *Root, ExprPredicate Matches) {
  return Matches(Root) || contains(Root->Body, Matches) ||
         llvm::any_of(Root->Operands, [&](Expr *Operand) { return contains(Operand, Matches); });
}

bool contains(Statements Body, ExprPredicate Matches) {
  return llvm::any_of(Body, [&](Stmt *S) {
    bool Found = false;
    forEachRoot(S, [&](Expr *&Root) { Found = Found || contains(Root, Matches); });
    return Found || contains(S->Init, Matches) || contains(S->Body, Matches) ||
           contains(S->Else, Matches);
  });
}

bool containsStmt(Statements Body, llvm::function_ref<bool(Stmt *)> Matches) {
  bool Found = false;
  forEachStmt(Body, [&](Stmt *S) { Found = Found || Matches(S); });
  return Found;
}

bool containsStmt(Statements Body, StmtKind Kind) {
  return containsStmt(Body, [&](Stmt *S) { return S->is(Kind); });
}

bool hasOwnJump(Statements Body, StmtKind Kind) {
  return llvm::any_of(Body, [&](Stmt *S) {
    if (S->isLoop() || (S->is(StmtKind::Switch) && Kind == StmtKind::Break))
      return false;
    return S->is(Kind) || hasOwnJump(S->Body, Kind) || hasOwnJump(S->Else, Kind);
  });
}

void append(Block &Out, Statements More) { Out.insert(Out.end(), More.begin(), More.end()); }

void inheritNotes(Stmt *From, Statements Replacement) {
  if (Replacement.empty())
    return;
  Comments Notes = std::exchange(From->Notes, {});
  std::vector<std::string> &Leading = Replacement.front()->Notes.Leading;
  Leading.insert(Leading.begin(), Notes.Leading.begin(), Notes.Leading.end());
  if (!Notes.Trailing.empty())
    Replacement.back()->Notes.Trailing = Notes.Trailing;
  for (Stmt *S : Replacement)
    if (!S->Loc)
      S->Loc = From->Loc;
}

void replace(Expr *&E, Expr *Replacement) {
  if (E->Marks)
    Replacement->Marks = E->Marks;
  E = Replacement;
}

std::vector<Function *> reachableFunctions(llvm::ArrayRef<Function *> Roots) {
  return CallGraphWalk{/*WithTwins=*/false}.from(Roots);
}

std::vector<Function *> reachableVersions(llvm::ArrayRef<Function *> Roots) {
  return CallGraphWalk{/*WithTwins=*/true}.from(Roots);
}

llvm::SmallVector<Function *, 2> versionsOf(Function *F) {
  llvm::SmallVector<Function *, 2> Versions = {F};
  for (Function *Next = F->Twin; Next && Next != F; Next = Next->Twin)
    Versions.push_back(Next);
  return Versions;
}

bool contains(llvm::ArrayRef<Function *> Functions, ExprPredicate Matches) {
  return llvm::any_of(Functions, [&](const Function *F) { return contains(F->Body, Matches); });
}

} // namespace cu2cl::ir
