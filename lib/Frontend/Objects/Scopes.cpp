#include "Scopes.h"
#include "Syntax.h"
#include "cu2cl/IR/Walk.h"

using namespace clang;

namespace cu2cl::frontend {

using ir::StmtKind;

ScopeStack::Scope::Scope(ScopeStack &Stack, const clang::Stmt *S)
    : Stack(Stack), Depth(Stack.Cleanups.size()), Source(S),
      Outer(std::exchange(Stack.Innermost, this)) {
  if (SharedExit::suits(S))
    Shared.emplace(Stack.M);
}

ScopeStack::Scope::~Scope() {
  // A refusal leaves the scope without closing it.
  if (Stack.Innermost == this)
    Stack.Innermost = Outer;
}

void ScopeStack::Scope::close(ir::Block &Out) {
  if (!Shared && (Out.empty() || !Out.back()->isJump()))
    Stack.runCleanups(Depth, Out);
  auto Own = llvm::map_to_vector(llvm::drop_begin(Stack.Cleanups, Depth),
                                 [](Cleanup &C) { return std::move(C.Code); });
  Stack.Cleanups.resize(Depth);
  Stack.Innermost = Outer;
  if (Shared)
    Shared->close(Out, Own,
                  [&](const Jump &Onward, ir::Block &Code) { Stack.leave(Onward, Code); });
}

void ScopeStack::pushCleanup(ir::Block Code) {
  if (!Code.empty())
    Cleanups.push_back({std::move(Code), innermost(), NextSerial++});
}

void ScopeStack::runCleanups(size_t Depth, ir::Block &Out) {
  for (const Cleanup &C : llvm::reverse(ArrayRef(Cleanups).drop_front(Depth)))
    ir::append(Out, ir::Cloner(M).clone(C.Code));
}

void ScopeStack::leave(const Jump &Onward, ir::Block &Out) {
  // The cleanups that belong to the scopes within `Left` come after this many.
  size_t Live = Cleanups.size();
  for (Scope *Left = Innermost; Left && Left->Source != Onward.To.Scope; Left = Left->Outer) {
    if (Left->Shared) {
      runCleanups(Live, Out);
      return Left->Shared->leave(Onward, Live - Left->Depth, Out);
    }
    Live = Left->Depth;
  }
  runCleanups(Onward.To.Depth, Out);
  Out.push_back(M.stmt(Onward.Kind, Onward.Result));
  Out.back()->Target = Onward.Target;
}

void ScopeStack::breakOut(ir::Block &Out) { leave({StmtKind::Break, BreakTo}, Out); }

void ScopeStack::continueLoop(ir::Block &Out) { leave({StmtKind::Continue, ContinueTo}, Out); }

void ScopeStack::returnWith(ir::Expr *Result, ir::Block &Out) {
  leave({StmtKind::Return, {}, Result}, Out);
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
  // A scope with a shared exit holds no label, so the jump leaves each that is open.
  leave({StmtKind::Goto, {nullptr, Depth}, nullptr, State.Target}, Out);
}

} // namespace cu2cl::frontend
