#include "Scopes.h"
#include "Syntax.h"
#include "cu2cl/IR/Walk.h"

using namespace clang;

namespace cu2cl::frontend {

using ir::StmtKind;

void ScopeStack::Scope::close(ir::Block &Out) {
  if (Out.empty() || !Out.back()->isJump())
    Stack.runCleanups(Depth, Out);
  Stack.Cleanups.resize(Depth);
  Stack.Innermost = Outer;
}

void ScopeStack::pushCleanup(ir::Block Code) {
  if (!Code.empty())
    Cleanups.push_back({std::move(Code), Innermost, NextSerial++});
}

void ScopeStack::runCleanups(size_t Depth, ir::Block &Out) {
  for (const Cleanup &C : llvm::reverse(ArrayRef(Cleanups).drop_front(Depth)))
    ir::append(Out, ir::Cloner(M).clone(C.Code));
}

void ScopeStack::breakOut(ir::Block &Out) {
  runCleanups(BreakDepth, Out);
  Out.push_back(M.stmt(StmtKind::Break));
}

void ScopeStack::continueLoop(ir::Block &Out) {
  runCleanups(ContinueDepth, Out);
  Out.push_back(M.stmt(StmtKind::Continue));
}

void ScopeStack::returnWith(ir::Expr *Result, ir::Block &Out) {
  runCleanups(0, Out);
  Out.push_back(M.stmt(StmtKind::Return, Result));
}

ScopeStack::LabelState &ScopeStack::stateOf(const LabelDecl *Label) {
  LabelState &State = Labels[Label];
  if (!State.Target)
    State.Target = M.create(ir::Label{Label->getName().str()});
  return State;
}

void ScopeStack::placeLabel(const LabelDecl *Label, ir::Block &Out) {
  LabelState &State = stateOf(Label);
  State.Serial = NextSerial;
  Out.push_back(M.jump(StmtKind::Label, State.Target));
}

void ScopeStack::jumpTo(const LabelDecl *Label, ir::Block &Out) {
  LabelState State = stateOf(Label);
  auto AliveAtLabel = [&](const Cleanup &C) {
    if (State.Serial)
      return C.Serial < *State.Serial;
    return anyNode(C.Scope, [&](const clang::Stmt *Node) { return Node == Label->getStmt(); });
  };
  size_t Depth = Cleanups.size();
  while (Depth > 0 && !AliveAtLabel(Cleanups[Depth - 1]))
    --Depth;
  runCleanups(Depth, Out);
  Out.push_back(M.jump(StmtKind::Goto, State.Target));
}

} // namespace cu2cl::frontend
