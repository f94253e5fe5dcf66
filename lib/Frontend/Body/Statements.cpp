#include "Body.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {

using ir::StmtKind;

void Body::statement(const clang::Stmt *S, ir::Block &Out) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > DeepestNesting)
    return U.refuse(diag::TranslationLimit, S->getBeginLoc(), "statements nest too deeply");
  ir::Block Code;
  statementWithoutNotes(S, Code);
  ir::Stmt Origin{StmtKind::Empty};
  Origin.Loc = U.location(S->getBeginLoc());
  if (!Source->isDefaulted() && !isa<CompoundStmt>(S))
    Origin.Notes = U.Parsed->Comments.around(S->getSourceRange());
  // The printer breaks lines anew, so the comments within a statement move above it.
  if (isa<clang::Expr, DeclStmt, ReturnStmt>(S) && !Source->isDefaulted() &&
      !anyNode(S, llvm::IsaPred<LambdaExpr, StmtExpr>))
    llvm::append_range(Origin.Notes.Leading, U.Parsed->Comments.inside(S->getSourceRange()));
  // The comment after a compound statement belongs to the last statement inside it.
  if (isa<IfStmt, ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt, SwitchCase, LabelStmt,
          AttributedStmt>(S))
    Origin.Notes.Trailing.clear();
  if (Code.empty() &&
      llvm::any_of(Origin.Notes.Leading, [](const std::string &Line) { return !Line.empty(); }))
    Code.push_back(M.stmt(StmtKind::Empty));
  ir::inheritNotes(&Origin, Code);
  ir::append(Out, Code);
}

void Body::statementWithoutNotes(const clang::Stmt *S, ir::Block &Out) {
  if (const auto *E = dyn_cast<clang::Expr>(S)) {
    if (!Dropped.contains(S))
      fullStatement([&](ir::Block &Code) { discard(E, Code); }, Out);
    return;
  }
  switch (S->getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    return;
  case clang::Stmt::CompoundStmtClass:
    return Out.push_back(M.stmt(StmtKind::Scope, nullptr, scoped(S)));
  case clang::Stmt::DeclStmtClass:
    return declarations(cast<DeclStmt>(S), Out);
  case clang::Stmt::IfStmtClass:
    return ifStatement(cast<IfStmt>(S), Out);
  case clang::Stmt::SwitchStmtClass:
    return switchStatement(cast<SwitchStmt>(S), Out);
  case clang::Stmt::CaseStmtClass:
  case clang::Stmt::DefaultStmtClass:
    return caseLabel(cast<SwitchCase>(S), Out);
  case clang::Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(S);
    return Out.push_back(loop(StmtKind::While, S, While->getConditionVariableDeclStmt(),
                              While->getCond(), nullptr, While->getBody()));
  }
  case clang::Stmt::DoStmtClass: {
    ir::Stmt *Do = loop(StmtKind::Do, S, nullptr, cast<DoStmt>(S)->getCond(), nullptr,
                        cast<DoStmt>(S)->getBody());
    // `do { ... } while (0)` only makes a macro a statement.
    if (ir::integerValue(Do->Value) == 0 && !ir::hasOwnJump(Do->Body, StmtKind::Break) &&
        !ir::hasOwnJump(Do->Body, StmtKind::Continue) &&
        ir::ignoreImplicit(Do->Value)->is(ir::Op::Integer))
      return enclose(Do->Body, Out);
    return Out.push_back(Do);
  }
  case clang::Stmt::ForStmtClass:
    return forStatement(cast<ForStmt>(S), Out);
  case clang::Stmt::CXXForRangeStmtClass:
    return rangeFor(cast<CXXForRangeStmt>(S), Out);
  case clang::Stmt::BreakStmtClass:
    runCleanups(BreakDepth, Out);
    return Out.push_back(M.stmt(StmtKind::Break));
  case clang::Stmt::ContinueStmtClass:
    runCleanups(ContinueDepth, Out);
    return Out.push_back(M.stmt(StmtKind::Continue));
  case clang::Stmt::ReturnStmtClass:
    return returnStatement(cast<ReturnStmt>(S), Out);
  case clang::Stmt::GotoStmtClass:
    return gotoStatement(cast<GotoStmt>(S), Out);
  case clang::Stmt::LabelStmtClass: {
    LabelState &State = label(cast<LabelStmt>(S)->getDecl());
    State.Serial = NextSerial;
    Out.push_back(M.jump(StmtKind::Label, State.Target));
    return statement(cast<LabelStmt>(S)->getSubStmt(), Out);
  }
  case clang::Stmt::AttributedStmtClass:
    return attributed(cast<AttributedStmt>(S), Out);
  case clang::Stmt::GCCAsmStmtClass:
    return assembly(cast<GCCAsmStmt>(S), Out);
  case clang::Stmt::CXXTryStmtClass:
    return U.refuse(diag::DeviceExceptions, S->getBeginLoc(),
                    "device code cannot catch exceptions");
  default:
    return U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                    describe(S) + " cannot be translated");
  }
}

void Body::statements(const CompoundStmt *S, ir::Block &Out) {
  for (const clang::Stmt *Child : S->body())
    statement(Child, Out);
  if (Source->isDefaulted())
    return;
  ir::Stmt *Last = M.stmt(StmtKind::Empty);
  Last->Notes.Leading = U.Parsed->Comments.around(S->getRBracLoc()).Leading;
  if (llvm::any_of(Last->Notes.Leading, [](const std::string &Line) { return !Line.empty(); }))
    Out.push_back(Last);
}

ir::Block Body::scoped(const clang::Stmt *S) {
  ir::Block Out;
  if (!S)
    return Out;
  Scope Inner(*this, S);
  if (const auto *Compound = dyn_cast<CompoundStmt>(S))
    statements(Compound, Out);
  else
    statement(S, Out);
  Inner.close(Out);
  return Out;
}

void Body::enclose(ir::Block Inner, ir::Block &Out) {
  bool Declares = llvm::any_of(Inner, [](ir::Stmt *S) { return S->is(StmtKind::Declare); });
  if (Declares)
    Out.push_back(M.stmt(StmtKind::Scope, nullptr, std::move(Inner)));
  else
    ir::append(Out, Inner);
}

void Body::openSelection(const clang::Stmt *Init, const VarDecl *Tested, ir::Block &Out) {
  if (Init)
    statementWithoutNotes(Init, Out);
  if (Tested)
    declare(Tested, Out);
}

void Body::ifStatement(const IfStmt *S, ir::Block &Out) {
  ir::Block Code;
  Scope Whole(*this, S);
  openSelection(S->getInit(), S->getConditionVariable(), Code);
  if (S->isConsteval()) {
    enclose(scoped(S->isNegatedConsteval() ? S->getThen() : S->getElse()), Code);
  } else if (std::optional<const clang::Stmt *> Taken = S->getNondiscardedCase(Context)) {
    U.Macros.fix(S->getCond());
    enclose(scoped(*Taken), Code);
  } else {
    ir::Expr *Condition = condition(S->getCond());
    // A template argument often decides the branch, and the other may not even be device code.
    std::optional<bool> Known = decidedBy(Condition);
    if (Known &&
        !anyNode(*Known ? S->getElse() : S->getThen(), llvm::IsaPred<LabelStmt, SwitchCase>)) {
      enclose(scoped(*Known ? S->getThen() : S->getElse()), Code);
    } else {
      ir::Block Then = scoped(S->getThen());
      Code.push_back(M.stmt(StmtKind::If, Condition, std::move(Then), scoped(S->getElse())));
      Code.back()->Braced = isa<CompoundStmt>(S->getThen());
    }
  }
  Whole.close(Code);
  enclose(std::move(Code), Out);
}

void Body::switchStatement(const SwitchStmt *S, ir::Block &Out) {
  if (isWideInteger(S->getCond()->getType()))
    return U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                    "a switch on a 128-bit integer cannot be translated");
  ir::Block Code;
  Scope Whole(*this, S);
  openSelection(S->getInit(), S->getConditionVariable(), Code);
  ir::Expr *Selector = fullExpression([&] { return value(S->getCond()); });
  llvm::SaveAndRestore Breaks(BreakDepth, Cleanups.size());
  Code.push_back(M.stmt(StmtKind::Switch, M.convert(Selector, M.promoted(Selector->Ty)),
                        scoped(S->getBody())));
  Whole.close(Code);
  enclose(std::move(Code), Out);
}

void Body::caseLabel(const SwitchCase *S, ir::Block &Out) {
  const auto *Case = dyn_cast<CaseStmt>(S);
  if (Case && Case->caseStmtIsGNURange()) {
    constexpr uint64_t LongestRange = 1024;
    ir::Expr *First = fold(Case->getLHS());
    uint64_t Steps = uint64_t(fold(Case->getRHS())->IntegerValue) - First->IntegerValue;
    if (Steps >= LongestRange)
      return U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
                      "a case range must have 1 to 1,024 values");
    for (uint64_t I = 0; I <= Steps; ++I)
      Out.push_back(M.stmt(StmtKind::Case, M.integer(int64_t(First->IntegerValue + I), First->Ty)));
  } else {
    Out.push_back(M.stmt(StmtKind::Case, Case ? integerConstant(Case->getLHS()) : nullptr));
  }
  statement(S->getSubStmt(), Out);
}

ir::Stmt *Body::loop(StmtKind Kind, const clang::Stmt *S, const DeclStmt *ConditionVariable,
                     const clang::Expr *Condition, const clang::Stmt *Start,
                     const clang::Stmt *Repeated) {
  llvm::SaveAndRestore Breaks(BreakDepth, Cleanups.size()),
      Continues(ContinueDepth, Cleanups.size());
  ir::Stmt *Loop = M.stmt(Kind);
  Loop->Braced = isa<CompoundStmt>(Repeated);
  Scope Iteration(*this, S);
  if (ConditionVariable) {
    declarations(ConditionVariable, Loop->Body);
    ir::Block Leave;
    runCleanups(BreakDepth, Leave);
    Leave.push_back(M.stmt(StmtKind::Break));
    Loop->Body.push_back(M.ifThen(M.logicalNot(condition(Condition)), std::move(Leave)));
    Loop->Value = M.boolean(true);
  } else if (Condition) {
    Loop->Value = condition(Condition);
  }
  if (Start)
    statementWithoutNotes(Start, Loop->Body);
  ir::append(Loop->Body, scoped(Repeated));
  Iteration.close(Loop->Body);
  return Loop;
}

void Body::forStatement(const ForStmt *S, ir::Block &Out) {
  ir::Block Code;
  Scope Whole(*this, S);
  size_t Outside = Cleanups.size();
  if (S->getInit())
    statementWithoutNotes(S->getInit(), Code);
  if (S->getConditionVariable() && S->getInc())
    U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
             "a for loop with both a step and a declaration in its condition cannot be translated");
  ir::Stmt *Loop = loop(StmtKind::For, S, S->getConditionVariableDeclStmt(), S->getCond(), nullptr,
                        S->getBody());
  if (S->getInc())
    Loop->Step = fullExpression([&] { return effectsOf(S->getInc()); });
  if (Cleanups.size() == Outside)
    std::swap(Loop->Init, Code);
  Code.push_back(Loop);
  Whole.close(Code);
  enclose(std::move(Code), Out);
}

void Body::rangeFor(const CXXForRangeStmt *S, ir::Block &Out) {
  ir::Block Code;
  Scope Whole(*this, S);
  if (S->getInit())
    statementWithoutNotes(S->getInit(), Code);
  const auto *Range = cast<VarDecl>(S->getRangeStmt()->getSingleDecl());
  if (!S->getBeginStmt() || !S->getCond())
    return U.refuse(diag::InvalidCuda, S->getBeginLoc(),
                    "a kernel needs this loop, which has errors");
  const FieldDecl *Elements = elementsOfStdArray(Range->getType());
  if (Range->getType().getNonReferenceType()->isConstantArrayType() ||
      (Elements && cast<VarDecl>(S->getBeginStmt()->getSingleDecl())->getType()->isPointerType())) {
    ir::Expr *Array = nullptr;
    fullStatement([&](ir::Block &Before) { Array = stabilize(place(Range->getInit()), Before); },
                  Code);
    if (Elements)
      Array = fieldOf(Array, Elements);
    ir::Variable *Index = M.variable("i", M.intType());
    Values[S->getBeginStmt()->getSingleDecl()] = M.addressOf(M.subscript(Array, M.ref(Index)));
    ir::Stmt *Loop = loop(StmtKind::For, S, nullptr, nullptr, S->getLoopVarStmt(), S->getBody());
    Code.push_back(M.countingLoop(Index, M.integer(0), M.countOf(Array->Ty), Loop->Body));
  } else {
    for (const DeclStmt *Part : {S->getRangeStmt(), S->getBeginStmt(), S->getEndStmt()})
      declarations(Part, Code);
    Code.push_back(
        loop(StmtKind::For, S, nullptr, S->getCond(), S->getLoopVarStmt(), S->getBody()));
    Code.back()->Step = fullExpression([&] { return effectsOf(S->getInc()); });
  }
  Whole.close(Code);
  enclose(std::move(Code), Out);
}

void Body::attributed(const AttributedStmt *S, ir::Block &Out) {
  statement(S->getSubStmt(), Out);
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
      U.Macros.ignore(Hint->getValue()->getSourceRange());
      (*Loop)->Hint =
          "unroll " + llvm::toString(Hint->getValue()->EvaluateKnownConstInt(Context), 10);
    }
  }
}

/// nvcc also takes `%laneid` for `%%laneid`, but no OpenCL compiler does.
static std::string withRegistersEscaped(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    size_t Length = Text.starts_with("%%") ? 2 : 1;
    if (Text.size() > 1 && Text[0] == '%' && (llvm::isAlpha(Text[1]) || Text[1] == '_'))
      Result += '%';
    Result += Text.take_front(Length);
    Text = Text.drop_front(Length);
  }
  return Result;
}

void Body::assembly(const GCCAsmStmt *S, ir::Block &Out) {
  ir::Assembly *Code = M.create(ir::Assembly{
      withRegistersEscaped(S->getAsmString()), {}, S->getNumOutputs(), S->isVolatile()});
  for (unsigned I = 0; I < S->getNumClobbers(); ++I)
    Code->ClobbersMemory |= S->getClobber(I) == "memory";
  if (S->isAsmGoto() || StringRef(Code->Text).contains("%["))
    U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
             "asm goto and named operands cannot be translated");
  fullStatement(
      [&](ir::Block &Before) {
        ir::Stmt *Asm = M.stmt(StmtKind::Asm);
        Asm->Asm = Code;
        for (unsigned I = 0; I < S->getNumOutputs(); ++I) {
          Code->Constraints.push_back(S->getOutputConstraint(I));
          Asm->Operands.push_back(stabilize(place(S->getOutputExpr(I)), Before));
        }
        for (unsigned I = 0; I < S->getNumInputs(); ++I) {
          const clang::Expr *Input = S->getInputExpr(I);
          Code->Constraints.push_back(S->getInputConstraint(I));
          ir::Expr *Operand = Code->Constraints.back() == "n" ? fold(Input) : value(Input);
          // The portable form may read an operand twice, or after it has written an output.
          if (!ir::isConstantExpression(Operand) && !(Operand->is(ir::Op::VariableRef)))
            Operand = M.temporary("operand", Operand, Before);
          Asm->Operands.push_back(Operand);
        }
        Before.push_back(Asm);
      },
      Out);
}

} // namespace cu2cl::frontend
