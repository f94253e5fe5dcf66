#include "Statements.h"
#include "Assembly.h"
#include "Constants.h"
#include "Decls/Templates.h"
#include "Expressions.h"
#include "Locals.h"
#include "Objects/Objects.h"
#include "Places.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::StmtKind;

void statementWithoutNotes(Body &B, const clang::Stmt *S, ir::Block &Out);

ir::Block scoped(Body &B, const clang::Stmt *S) {
  ir::Block Out;
  if (!S)
    return Out;
  ScopeStack::Scope Inner(B.Scopes, S);
  if (const auto *Compound = dyn_cast<CompoundStmt>(S))
    statements(B, Compound, Out);
  else
    statement(B, S, Out);
  Inner.close(Out);
  return Out;
}

/// Appends `Inner` to `Out`, in braces if it declares something.
void enclose(ir::Module &M, ir::Block Inner, ir::Block &Out) {
  bool Declares = llvm::any_of(Inner, [](ir::Stmt *S) { return S->is(StmtKind::Declare); });
  if (Declares)
    Out.push_back(M.stmt(StmtKind::Scope, nullptr, std::move(Inner)));
  else
    ir::append(Out, Inner);
}

/// What an `if` or `switch` runs and declares before its condition.
void openSelection(Body &B, const clang::Stmt *Init, const VarDecl *Tested, ir::Block &Out) {
  if (Init)
    statementWithoutNotes(B, Init, Out);
  if (Tested)
    declare(B, Tested, Out);
}

/// The side of `S` that is left, now that its condition is known.
void decidedSide(Body &B, const IfStmt *S, bool Holds, ir::Block &Out) {
  noteDecision(B, S->getCond(), Holds, S->getBeginLoc(), S->getThen(), S->getElse());
  const clang::Stmt *Side = Holds ? S->getThen() : S->getElse();
  size_t Before = Out.size();
  enclose(B.M, scoped(B, Side), Out);
  if (Out.size() > Before && !Out.back()->Loc && !Out.back()->Body.empty())
    Out.back()->Loc = Out.back()->Body[0]->Loc;
}

void ifStatement(Body &B, const IfStmt *S, ir::Block &Out) {
  ir::Module &M = B.M;
  ir::Block Code;
  ScopeStack::Scope Whole(B.Scopes, S);
  openSelection(B, S->getInit(), S->getConditionVariable(), Code);
  if (S->isConsteval()) {
    enclose(M, scoped(B, S->isNegatedConsteval() ? S->getThen() : S->getElse()), Code);
  } else if (std::optional<const clang::Stmt *> Taken = S->getNondiscardedCase(B.Context)) {
    B.U.Macros.fix(S->getCond());
    decidedSide(B, S, *Taken == S->getThen(), Code);
  } else {
    ir::Expr *Condition = condition(B, S->getCond());
    // A template argument often decides the branch, and the other may not even be device code.
    std::optional<bool> Known = decidedBy(Condition);
    if (Known &&
        !anyNode(*Known ? S->getElse() : S->getThen(), llvm::IsaPred<LabelStmt, SwitchCase>)) {
      decidedSide(B, S, *Known, Code);
    } else {
      if (std::optional<bool> Later =
              Known ? std::nullopt : decideLater(B, S->getCond(), Condition))
        noteDecision(B, S->getCond(), *Later, S->getBeginLoc(), S->getThen(), S->getElse());
      ir::Block Then = scoped(B, S->getThen());
      Code.push_back(M.stmt(StmtKind::If, Condition, std::move(Then), scoped(B, S->getElse())));
      Code.back()->Braced = isa<CompoundStmt>(S->getThen());
    }
  }
  Whole.close(Code);
  enclose(M, std::move(Code), Out);
}

void switchStatement(Body &B, const SwitchStmt *S, ir::Block &Out) {
  ir::Module &M = B.M;
  if (isWideInteger(S->getCond()->getType()))
    return B.U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                      "a switch on a 128-bit integer cannot be translated");
  ir::Block Code;
  ScopeStack::Scope Whole(B.Scopes, S);
  openSelection(B, S->getInit(), S->getConditionVariable(), Code);
  ir::Expr *Selector = B.Temporaries.fullExpression([&] { return value(B, S->getCond()); });
  ScopeStack::JumpTarget Breaks(B.Scopes, /*IsLoop=*/false);
  Code.push_back(M.stmt(StmtKind::Switch, M.convert(Selector, M.promoted(Selector->Ty)),
                        scoped(B, S->getBody())));
  Whole.close(Code);
  enclose(M, std::move(Code), Out);
}

void caseLabel(Body &B, const SwitchCase *S, ir::Block &Out) {
  ir::Module &M = B.M;
  const auto *Case = dyn_cast<CaseStmt>(S);
  if (Case && Case->caseStmtIsGNURange()) {
    constexpr uint64_t LongestRange = 1024;
    ir::Expr *First = fold(B, Case->getLHS());
    uint64_t Steps = uint64_t(fold(B, Case->getRHS())->IntegerValue) - First->IntegerValue;
    if (Steps >= LongestRange)
      return B.U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                        "a case range must have 1 to 1,024 values");
    for (uint64_t I = 0; I <= Steps; ++I)
      Out.push_back(M.stmt(StmtKind::Case, M.integer(int64_t(First->IntegerValue + I), First->Ty)));
  } else {
    Out.push_back(M.stmt(StmtKind::Case, Case ? integerConstant(B, Case->getLHS()) : nullptr));
  }
  statement(B, S->getSubStmt(), Out);
}

ir::Stmt *loop(Body &B, StmtKind Kind, const clang::Stmt *S, const DeclStmt *ConditionVariable,
               const clang::Expr *Condition, const clang::Stmt *Start,
               const clang::Stmt *Repeated) {
  ir::Module &M = B.M;
  ScopeStack::JumpTarget Jumps(B.Scopes, /*IsLoop=*/true);
  ir::Stmt *Loop = M.stmt(Kind);
  Loop->Braced = isa<CompoundStmt>(Repeated);
  ScopeStack::Scope Iteration(B.Scopes, S);
  if (ConditionVariable) {
    declarations(B, ConditionVariable, Loop->Body);
    ir::Block Leave;
    B.Scopes.breakOut(Leave);
    Loop->Body.push_back(M.ifThen(M.logicalNot(condition(B, Condition)), std::move(Leave)));
    Loop->Value = M.boolean(true);
  } else if (Condition) {
    Loop->Value = condition(B, Condition);
  }
  if (Start)
    statementWithoutNotes(B, Start, Loop->Body);
  ir::append(Loop->Body, scoped(B, Repeated));
  Iteration.close(Loop->Body);
  return Loop;
}

void forStatement(Body &B, const ForStmt *S, ir::Block &Out) {
  ir::Block Code;
  ScopeStack::Scope Whole(B.Scopes, S);
  if (S->getInit())
    statementWithoutNotes(B, S->getInit(), Code);
  if (S->getConditionVariable() && S->getInc())
    B.U.refuse(
        diag::UnsupportedConstruct, S->getBeginLoc(),
        "a for loop with both a step and a declaration in its condition cannot be translated");
  ir::Stmt *Loop = loop(B, StmtKind::For, S, S->getConditionVariableDeclStmt(), S->getCond(),
                        nullptr, S->getBody());
  if (S->getInc())
    Loop->Step = B.Temporaries.fullExpression([&] { return effectsOf(B, S->getInc()); });
  if (!Whole.hasCleanups())
    std::swap(Loop->Init, Code);
  Code.push_back(Loop);
  Whole.close(Code);
  enclose(B.M, std::move(Code), Out);
}

void rangeFor(Body &B, const CXXForRangeStmt *S, ir::Block &Out) {
  ir::Module &M = B.M;
  ir::Block Code;
  ScopeStack::Scope Whole(B.Scopes, S);
  if (S->getInit())
    statementWithoutNotes(B, S->getInit(), Code);
  const auto *Range = cast<VarDecl>(S->getRangeStmt()->getSingleDecl());
  if (!S->getBeginStmt() || !S->getCond())
    return B.U.refuse(diag::InvalidCuda, S->getBeginLoc(),
                      "a kernel needs this loop, which has errors");
  const FieldDecl *Elements = elementsOfStdArray(Range->getType());
  if (Range->getType().getNonReferenceType()->isConstantArrayType() ||
      (Elements && cast<VarDecl>(S->getBeginStmt()->getSingleDecl())->getType()->isPointerType())) {
    ir::Expr *Array = nullptr;
    B.Temporaries.fullStatement(
        [&](ir::Block &Before) { Array = stabilize(M, place(B, Range->getInit()), Before); }, Code);
    if (Elements)
      Array = fieldOf(B.U, Array, Elements);
    ir::Variable *Index = M.variable("i", M.intType());
    B.Names.Values[S->getBeginStmt()->getSingleDecl()] =
        M.addressOf(M.subscript(Array, M.ref(Index)));
    ir::Stmt *Loop = loop(B, StmtKind::For, S, nullptr, nullptr, S->getLoopVarStmt(), S->getBody());
    Code.push_back(M.countingLoop(Index, M.integer(0), M.countOf(Array->Ty), Loop->Body));
  } else {
    for (const DeclStmt *Part : {S->getRangeStmt(), S->getBeginStmt(), S->getEndStmt()})
      declarations(B, Part, Code);
    Code.push_back(
        loop(B, StmtKind::For, S, nullptr, S->getCond(), S->getLoopVarStmt(), S->getBody()));
    Code.back()->Step = B.Temporaries.fullExpression([&] { return effectsOf(B, S->getInc()); });
  }
  Whole.close(Code);
  enclose(M, std::move(Code), Out);
}

void attributed(Body &B, const AttributedStmt *S, ir::Block &Out) {
  statement(B, S->getSubStmt(), Out);
  if (Out.empty())
    return;
  ir::Block &Candidates = Out.back()->is(StmtKind::Scope) ? Out.back()->Body : Out;
  auto Loop = llvm::find_if(llvm::reverse(Candidates), [](ir::Stmt *C) { return C->isLoop(); });
  for (const Attr *Attribute : S->getAttrs()) {
    const auto *Hint = dyn_cast<LoopHintAttr>(Attribute);
    if (!Hint || Loop == Candidates.rend())
      continue;
    if (Hint->getOption() == LoopHintAttr::Unroll)
      (*Loop)->Hint = Hint->getState() == LoopHintAttr::Disable ? "unroll 1" : "unroll";
    if (Hint->getOption() == LoopHintAttr::UnrollCount) {
      // The count is only a hint, so a macro in it stays free to change.
      B.U.Macros.ignore(Hint->getValue()->getSourceRange());
      (*Loop)->Hint =
          "unroll " + llvm::toString(Hint->getValue()->EvaluateKnownConstInt(B.Context), 10);
    }
  }
}

void returnStatement(Body &B, const ReturnStmt *S, ir::Block &Out) {
  ir::Module &M = B.M;
  const clang::Expr *E = S->getRetValue();
  const VarDecl *Named = S->getNRVOCandidate();
  ir::Expr *Result = B.Names.Constructed ? M.ref(B.Names.Constructed) : nullptr;
  if (B.Names.ResultPointer && Named && Named->isNRVOVariable()) {
    // It was built in the caller's place from the start.
  } else if (E && B.Names.ResultPointer) {
    B.Temporaries.fullStatement(
        [&](ir::Block &Code) { initialize(B, M.deref(M.ref(B.Names.ResultPointer)), E, Code); },
        Out);
  } else if (E && (B.F->Result->isVoid() || B.Names.Constructed)) {
    B.Temporaries.fullStatement([&](ir::Block &Code) { discard(B, E, Code); }, Out);
  } else if (E) {
    Result = M.convert(B.Temporaries.fullExpression(
                           [&] { return B.F->ReturnsReference ? address(B, E) : value(B, E); }),
                       B.F->Result);
    if (B.Scopes.hasCleanups() && !ir::isConstantExpression(Result))
      Result = M.temporary("result", Result, Out);
  } else if (!B.Names.Constructed && !B.F->Result->isVoid()) {
    Result = M.zero(B.F->Result);
  }
  B.Scopes.returnWith(Result, Out);
}

void statementWithoutNotes(Body &B, const clang::Stmt *S, ir::Block &Out) {
  if (const auto *E = dyn_cast<clang::Expr>(S)) {
    if (!B.Stack.isDropped(S))
      B.Temporaries.fullStatement([&](ir::Block &Code) { discard(B, E, Code); }, Out);
    return;
  }
  switch (S->getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    return;
  case clang::Stmt::CompoundStmtClass:
    return Out.push_back(B.M.stmt(StmtKind::Scope, nullptr, scoped(B, S)));
  case clang::Stmt::DeclStmtClass:
    return declarations(B, cast<DeclStmt>(S), Out);
  case clang::Stmt::IfStmtClass:
    return ifStatement(B, cast<IfStmt>(S), Out);
  case clang::Stmt::SwitchStmtClass:
    return switchStatement(B, cast<SwitchStmt>(S), Out);
  case clang::Stmt::CaseStmtClass:
  case clang::Stmt::DefaultStmtClass:
    return caseLabel(B, cast<SwitchCase>(S), Out);
  case clang::Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(S);
    return Out.push_back(loop(B, StmtKind::While, S, While->getConditionVariableDeclStmt(),
                              While->getCond(), nullptr, While->getBody()));
  }
  case clang::Stmt::DoStmtClass: {
    ir::Stmt *Do = loop(B, StmtKind::Do, S, nullptr, cast<DoStmt>(S)->getCond(), nullptr,
                        cast<DoStmt>(S)->getBody());
    // `do { ... } while (0)` only makes a macro a statement.
    if (ir::integerValue(Do->Value) == 0 && !ir::hasOwnJump(Do->Body, StmtKind::Break) &&
        !ir::hasOwnJump(Do->Body, StmtKind::Continue) &&
        ir::ignoreImplicit(Do->Value)->is(ir::Op::Integer))
      return enclose(B.M, Do->Body, Out);
    return Out.push_back(Do);
  }
  case clang::Stmt::ForStmtClass:
    return forStatement(B, cast<ForStmt>(S), Out);
  case clang::Stmt::CXXForRangeStmtClass:
    return rangeFor(B, cast<CXXForRangeStmt>(S), Out);
  case clang::Stmt::BreakStmtClass:
    return B.Scopes.breakOut(Out);
  case clang::Stmt::ContinueStmtClass:
    return B.Scopes.continueLoop(Out);
  case clang::Stmt::ReturnStmtClass:
    return returnStatement(B, cast<ReturnStmt>(S), Out);
  case clang::Stmt::GotoStmtClass:
    return B.Scopes.jumpTo(cast<GotoStmt>(S)->getLabel(), Out);
  case clang::Stmt::LabelStmtClass:
    B.Scopes.placeLabel(cast<LabelStmt>(S)->getDecl(), Out);
    return statement(B, cast<LabelStmt>(S)->getSubStmt(), Out);
  case clang::Stmt::AttributedStmtClass:
    return attributed(B, cast<AttributedStmt>(S), Out);
  case clang::Stmt::GCCAsmStmtClass:
    return assembly(B, cast<GCCAsmStmt>(S), Out);
  case clang::Stmt::CXXTryStmtClass:
    return B.U.refuse(diag::DeviceExceptions, S->getBeginLoc(),
                      "device code cannot catch exceptions");
  default:
    return B.U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                      describe(S) + " cannot be translated");
  }
}

} // namespace

void statement(Body &B, const clang::Stmt *S, ir::Block &Out) {
  llvm::SaveAndRestore Deeper(B.Nesting, B.Nesting + 1);
  if (B.Nesting > DeepestNesting)
    return B.U.refuse(diag::TranslationLimit, S->getBeginLoc(), "statements nest too deeply");
  ir::Block Code;
  size_t Decided = B.F && B.F->Template ? B.F->Template->Decisions.size() : 0;
  B.U.Expansions.mark(S, Code, [&] { statementWithoutNotes(B, S, Code); });
  ir::Stmt Origin{StmtKind::Empty};
  Origin.Loc = B.U.location(S->getBeginLoc());
  if (!B.Source->isDefaulted())
    Origin.Notes = B.U.Parsed->Comments.around(S->getSourceRange());
  // The printer breaks lines anew, so the comments within a statement move above it.
  if (isa<clang::Expr, DeclStmt, ReturnStmt>(S) && !B.Source->isDefaulted() &&
      !anyNode(S, llvm::IsaPred<LambdaExpr, StmtExpr>))
    llvm::append_range(Origin.Notes.Leading, B.U.Parsed->Comments.inside(S->getSourceRange()));
  // The comment after a compound statement belongs to the last statement inside it.
  if (isa<CompoundStmt, IfStmt, ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt, SwitchCase,
          LabelStmt, AttributedStmt>(S))
    Origin.Notes.Trailing.clear();
  // The comments above a branch belong to neither side.
  bool MayBeOneSide =
      isa<IfStmt>(S) && B.F && B.F->Template && B.F->Template->Decisions.size() > Decided;
  if ((Code.empty() || MayBeOneSide) &&
      llvm::any_of(Origin.Notes.Leading, [](const std::string &Line) { return !Line.empty(); }))
    Code.insert(Code.begin(), B.M.stmt(StmtKind::Empty));
  ir::inheritNotes(&Origin, Code);
  ir::append(Out, Code);
}

void statements(Body &B, const CompoundStmt *S, ir::Block &Out) {
  for (const clang::Stmt *Child : S->body())
    statement(B, Child, Out);
  if (B.Source->isDefaulted())
    return;
  ir::Stmt *Last = B.M.stmt(StmtKind::Empty);
  Last->Notes.Leading = B.U.Parsed->Comments.around(S->getRBracLoc()).Leading;
  if (llvm::any_of(Last->Notes.Leading, [](const std::string &Line) { return !Line.empty(); }))
    Out.push_back(Last);
}

} // namespace cu2cl::frontend
