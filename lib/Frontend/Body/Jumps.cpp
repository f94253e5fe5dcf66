// Ways out of a scope, and the destructors that run on them.

#include "Body.h"

using namespace clang;

namespace cu2cl::frontend {

using ir::StmtKind;

void Body::Scope::close(ir::Block &Out) {
  if (Out.empty() || !Out.back()->isJump())
    B.runCleanups(Depth, Out);
  B.Cleanups.resize(Depth);
  B.CurrentScope = Outer;
}

void Body::pushCleanup(ir::Block Code) {
  if (!Code.empty())
    Cleanups.push_back({std::move(Code), CurrentScope, NextSerial++});
}

void Body::runCleanups(size_t Depth, ir::Block &Out) {
  for (const Cleanup &C : llvm::reverse(ArrayRef(Cleanups).drop_front(Depth)))
    ir::append(Out, ir::Cloner(M).clone(C.Code));
}

void Body::returnStatement(const ReturnStmt *S, ir::Block &Out) {
  const clang::Expr *E = S->getRetValue();
  const VarDecl *Named = S->getNRVOCandidate();
  ir::Expr *Result = Constructed ? M.ref(Constructed) : nullptr;
  if (ResultPointer && Named && Named->isNRVOVariable()) {
    // It was built in the caller's place from the start.
  } else if (E && ResultPointer) {
    fullStatement([&](ir::Block &Code) { initialize(M.deref(M.ref(ResultPointer)), E, Code); },
                  Out);
  } else if (E && (F->Result->isVoid() || Constructed)) {
    fullStatement([&](ir::Block &Code) { discard(E, Code); }, Out);
  } else if (E) {
    Result = M.convert(fullExpression([&] { return F->ReturnsReference ? address(E) : value(E); }),
                       F->Result);
    if (!Cleanups.empty() && !ir::isConstantExpression(Result))
      Result = M.temporary("result", Result, Out);
  } else if (!Constructed && !F->Result->isVoid()) {
    Result = M.zero(F->Result);
  }
  runCleanups(0, Out);
  Out.push_back(M.stmt(StmtKind::Return, Result));
}

Body::LabelState &Body::label(const LabelDecl *D) {
  LabelState &State = Labels[D];
  if (!State.Target)
    State.Target = M.create(ir::Label{D->getName().str()});
  return State;
}

void Body::gotoStatement(const GotoStmt *S, ir::Block &Out) {
  LabelState State = label(S->getLabel());
  auto AliveAtLabel = [&](const Cleanup &C) {
    if (State.Serial)
      return C.Serial < *State.Serial;
    return anyNode(C.Scope,
                   [&](const clang::Stmt *Node) { return Node == S->getLabel()->getStmt(); });
  };
  size_t Depth = Cleanups.size();
  while (Depth > 0 && !AliveAtLabel(Cleanups[Depth - 1]))
    --Depth;
  runCleanups(Depth, Out);
  Out.push_back(M.jump(StmtKind::Goto, State.Target));
}

} // namespace cu2cl::frontend
