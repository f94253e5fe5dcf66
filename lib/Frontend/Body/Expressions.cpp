#include "Expressions.h"
#include "Assignments.h"
#include "Calls.h"
#include "Casts.h"
#include "Constants.h"
#include "Decls/Construction.h"
#include "Decls/Templates.h"
#include "Objects/Heap.h"
#include "Objects/Lifetimes.h"
#include "Objects/Objects.h"
#include "Places.h"
#include "Statements.h"
#include "WideIntegers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

/// A number as written, less the suffix and separators that OpenCL C may lack.
std::string writtenDigits(const ASTContext &Context, const clang::Expr *E) {
  const SourceManager &Sources = Context.getSourceManager();
  if (E->getBeginLoc().isInvalid())
    return {};
  SmallString<32> Buffer;
  std::string Text = Lexer::getSpelling(Sources.getSpellingLoc(E->getBeginLoc()), Buffer, Sources,
                                        Context.getLangOpts())
                         .str();
  llvm::erase(Text, '\'');
  StringRef Digits = StringRef(Text).rtrim(isa<FloatingLiteral>(E) ? "fFlL" : "uUlLzZ");
  // Clang also makes literals of its own, at the place of some other token.
  if (const auto *Integer = dyn_cast<IntegerLiteral>(E)) {
    uint64_t Value = 0;
    return !Digits.starts_with_insensitive("0b") && !Digits.getAsInteger(0, Value) &&
                   Integer->getValue() == Value
               ? Digits.str()
               : "";
  }
  return !Digits.empty() && (llvm::isDigit(Digits[0]) || Digits[0] == '.') && !Digits.contains('_')
             ? Digits.str()
             : "";
}

ir::Expr *literal(Body &B, const clang::Expr *E) {
  ir::Expr *Result = fold(B, E);
  if (isa<CharacterLiteral>(E)) {
    if (Result->Ty->Bits == 8 && Result->IntegerValue >= 0 && Result->IntegerValue < 127)
      Result->Text = "'";
  } else {
    Result->Text = writtenDigits(B.Context, E);
  }
  return Result;
}

ir::Expr *unary(Body &B, const UnaryOperator *E) {
  ir::Module &M = B.M;
  const clang::Expr *Operand = E->getSubExpr();
  switch (E->getOpcode()) {
  case UO_PostInc:
  case UO_PostDec:
    return modify(B, E, /*AsPlace=*/false);
  case UO_AddrOf:
    return E->getType()->isMemberPointerType() || B.InConstant ? fold(B, E) : address(B, Operand);
  case UO_Plus:
    return value(B, Operand);
  case UO_Minus:
  case UO_Not:
    return M.expr(E->getOpcode() == UO_Minus ? Op::Negate : Op::Complement,
                  M.valueType(B.typeOf(E)), value(B, Operand));
  case UO_LNot:
    return M.expr(Op::Not, M.boolType(), M.convert(value(B, Operand), M.boolType()));
  default:
    return B.unsupported(E);
  }
}

ir::Expr *statementExpression(Body &B, const StmtExpr *E) {
  ir::Block Code;
  ScopeStack::Scope Inner(B.Scopes, E->getSubStmt());
  ir::Expr *Result = nullptr;
  for (const clang::Stmt *S : E->getSubStmt()->body())
    if (S == E->getSubStmt()->body_back() && !E->getType()->isVoidType() && isa<clang::Expr>(S))
      Result = B.M.temporary(
          "value", B.Temporaries.fullExpression([&] { return value(B, cast<clang::Expr>(S)); }),
          Code);
    else
      statement(B, S, Code);
  Inner.close(Code);
  return B.M.sequence(std::move(Code), Result);
}

ir::Expr *memberValue(Body &B, const MemberExpr *E) {
  if (isa<FieldDecl>(E->getMemberDecl()))
    return load(B, E);
  ir::Expr *Named = namedValue(B, E->getMemberDecl());
  if (!Named)
    return fold(B, E);
  ir::Block Before;
  discard(B, E->getBase(), Before);
  return B.M.sequence(std::move(Before), B.M.convert(Named, B.typeOf(E)));
}

ir::Expr *compute(Body &B, const clang::Expr *E) {
  ir::Module &M = B.M;
  if (const clang::Expr *Inner = unwrap(E)) {
    const auto *Known = dyn_cast<ConstantExpr>(E);
    if (Known && Known->isImmediateInvocation())
      return fold(B, E);
    ir::Expr *Result = value(B, Inner);
    Result->Parenthesized |= isa<ParenExpr>(E) && E->getBeginLoc().isFileID();
    noteParameter(B.U, E, Result);
    return Result;
  }
  if (B.InConstant && !isa<CastExpr, UnaryOperator, BinaryOperator, ConditionalOperator,
                           InitListExpr, ImplicitValueInitExpr, UnaryExprOrTypeTraitExpr,
                           DeclRefExpr, IntegerLiteral, FloatingLiteral, CharacterLiteral>(E))
    return fold(B, E);
  if (needsPlace(E))
    return materialize(B, E);
  if (ir::Expr *Wide = wideOperation(B, E))
    return Wide;
  switch (E->getStmtClass()) {
  case clang::Stmt::IntegerLiteralClass:
  case clang::Stmt::FloatingLiteralClass:
  case clang::Stmt::CharacterLiteralClass:
    return literal(B, E);
  case clang::Stmt::StringLiteralClass:
    return locate(B, E);
  case clang::Stmt::DeclRefExprClass:
    if (ir::Expr *Named = namedValue(B, cast<DeclRefExpr>(E)->getDecl()))
      return M.convert(Named, B.typeOf(E));
    return fold(B, E);
  case clang::Stmt::MemberExprClass:
    return memberValue(B, cast<MemberExpr>(E));
  case clang::Stmt::CXXThisExprClass:
    return B.Names.This ? ir::copy(M, B.Names.This) : B.unsupported(E);
  case clang::Stmt::CXXNullPtrLiteralExprClass:
  case clang::Stmt::GNUNullExprClass:
  case clang::Stmt::CXXScalarValueInitExprClass:
  case clang::Stmt::ImplicitValueInitExprClass:
    return E->getType()->isMemberDataPointerType() ? M.integer(-1, M.longType())
                                                   : M.zero(B.typeOf(E));
  case clang::Stmt::UnaryExprOrTypeTraitExprClass:
    return measure(B, cast<UnaryExprOrTypeTraitExpr>(E));
  case clang::Stmt::UnaryOperatorClass:
    return unary(B, cast<UnaryOperator>(E));
  case clang::Stmt::BinaryOperatorClass:
    return binary(B, cast<BinaryOperator>(E));
  case clang::Stmt::ConditionalOperatorClass:
  case clang::Stmt::BinaryConditionalOperatorClass:
    return select(B, cast<AbstractConditionalOperator>(E), [&](const clang::Expr *Arm) {
      return Arm->getType()->isVoidType() ? effectsOf(B, Arm) : value(B, Arm);
    });
  case clang::Stmt::InitListExprClass:
    return listValue(B, cast<InitListExpr>(E));
  case clang::Stmt::CXXConstructExprClass:
  case clang::Stmt::CXXTemporaryObjectExprClass:
    return constructValue(B, cast<CXXConstructExpr>(E));
  case clang::Stmt::LambdaExprClass: {
    const auto *Lambda = cast<LambdaExpr>(E);
    return recordValue(B, Lambda->getLambdaClass(),
                       {Lambda->capture_init_begin(), Lambda->capture_init_end()}, B.typeOf(E));
  }
  case clang::Stmt::CXXStdInitializerListExprClass:
    return initializerList(B, cast<CXXStdInitializerListExpr>(E));
  case clang::Stmt::CXXDefaultInitExprClass: {
    llvm::SaveAndRestore Self(B.Names.This, B.Names.Aggregate ? B.Names.Aggregate : B.Names.This);
    return value(B, cast<CXXDefaultInitExpr>(E)->getExpr());
  }
  case clang::Stmt::OpaqueValueExprClass:
    return load(B, E);
  case clang::Stmt::ArrayInitIndexExprClass:
    return ir::copy(M, B.Names.ArrayIndex);
  case clang::Stmt::CXXNewExprClass:
    return newExpression(B, cast<CXXNewExpr>(E));
  case clang::Stmt::CXXDeleteExprClass:
    return deleteExpression(B, cast<CXXDeleteExpr>(E));
  case clang::Stmt::StmtExprClass:
    return statementExpression(B, cast<StmtExpr>(E));
  default:
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return castValue(B, Cast);
    return isa<CallExpr>(E) ? call(B, cast<CallExpr>(E)) : fold(B, E);
  }
}

ir::Expr *threeWayComparison(Body &B, const BinaryOperator *E) {
  ir::Module &M = B.M;
  using Outcome = ComparisonCategoryResult;
  const ComparisonCategoryInfo &Category = B.Context.CompCategories.getInfoForType(E->getType());
  const ir::Type *Ty = M.valueType(B.typeOf(E));
  ir::Block Before;
  ir::Expr *Left = M.temporary("left", value(B, E->getLHS()), Before);
  ir::Expr *Right = M.temporary("right", value(B, E->getRHS()), Before);
  auto Code = [&](Outcome Result) {
    return M.integer(Category.getValueInfo(Result)->getIntValue().getExtValue());
  };
  auto When = [&](Op Test, Outcome Result, ir::Expr *Else) {
    return M.conditional(M.binary(Test, ir::copy(M, Left), ir::copy(M, Right)), Code(Result), Else);
  };
  ir::Expr *Rest = Category.isPartial()
                       ? When(Op::Greater, Outcome::Greater, Code(Outcome::Unordered))
                       : Code(Outcome::Greater);
  ir::Expr *Result =
      When(Op::Less, Outcome::Less, When(Op::Equal, Category.makeWeakResult(Outcome::Equal), Rest));
  return M.sequence(std::move(Before),
                    M.expr(Op::List, Ty, M.convert(Result, Ty->Rec->Fields[0].Ty)));
}

} // namespace

std::optional<bool> decidedBy(const ir::Expr *Condition) {
  if (Condition->is(Op::Not)) {
    std::optional<bool> Inner = decidedBy(Condition->operand());
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (Condition->isLogical()) {
    std::optional<bool> First = decidedBy(Condition->operand());
    return !First || *First == Condition->is(Op::Or) ? First : decidedBy(Condition->operand(1));
  }
  std::optional<int64_t> Value = ir::integerValue(Condition);
  bool Named = ir::contains(Condition, [](const ir::Expr *E) {
    return E->Const || (E->Measured && E->Measured->isArray());
  });
  return Value && !Named ? std::optional(*Value != 0) : std::nullopt;
}

std::optional<bool> decideLater(Body &B, const clang::Expr *E, ir::Expr *&Condition) {
  bool Holds = false;
  if (B.InConstant || !ir::isConstantExpression(Condition) ||
      ir::contains(Condition,
                   [](const ir::Expr *Part) {
                     return Part->Const || Part->Measured || !Part->Ty->isIntegral();
                   }) ||
      !anyNode(E, llvm::IsaPred<SubstNonTypeTemplateParmExpr>) ||
      !E->EvaluateAsBooleanCondition(Holds, B.Context))
    return std::nullopt;
  Condition = B.M.boolean(Holds);
  return Holds;
}

ir::Expr *value(Body &B, const clang::Expr *E) {
  llvm::SaveAndRestore Deeper(B.Nesting, B.Nesting + 1);
  if (B.Nesting > DeepestNesting)
    return B.refuse(diag::TranslationLimit, E, "the expression nests too deeply");
  ir::Expr *Result = nullptr;
  if (B.U.Macros.isConstantMacro(E)) {
    llvm::SaveAndRestore Constant(B.InConstant, true);
    Result = B.U.Macros.keep(E, compute(B, E));
  } else {
    Result = E->isGLValue() ? load(B, E) : compute(B, E);
  }
  if (!Result->Loc)
    Result->Loc = B.U.location(E->getExprLoc());
  B.U.Expansions.mark(E, Result);
  return Result;
}

ir::Expr *condition(Body &B, const clang::Expr *E) {
  return B.Temporaries.fullExpression([&] { return B.M.convert(value(B, E), B.M.boolType()); });
}

ir::Expr *binary(Body &B, const BinaryOperator *E) {
  ir::Module &M = B.M;
  if (E->isCommaOp()) {
    ir::Expr *First = effectsOf(B, E->getLHS());
    ir::Expr *Second =
        E->getType()->isVoidType() ? effectsOf(B, E->getRHS()) : value(B, E->getRHS());
    return M.expr(Op::Comma, M.valueType(Second->Ty), {First, Second});
  }
  if (E->isPtrMemOp())
    return B.unsupported(E);
  if (E->getOpcode() == BO_Cmp)
    return threeWayComparison(B, E);
  ir::Expr *Left = value(B, E->getLHS());
  ir::Expr *Right = E->isLogicalOp()
                        ? B.Temporaries.conditionally([&] { return value(B, E->getRHS()); })
                        : value(B, E->getRHS());
  if (E->getOpcode() == BO_Add && Right->Ty->isPointer())
    std::swap(Left, Right);
  return M.binary(operationOf(E->getOpcode()), Left, Right);
}

ir::Expr *select(Body &B, const AbstractConditionalOperator *E,
                 llvm::function_ref<ir::Expr *(const clang::Expr *)> Arm) {
  ir::Module &M = B.M;
  ir::Block Before;
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(E)) {
    const clang::Expr *Common = Short->getCommon();
    ir::Expr *Once = Common->isGLValue() ? stabilize(M, place(B, Common), Before)
                                         : M.temporary("value", value(B, Common), Before);
    B.Names.Opaque[Short->getOpaqueValue()] = Once;
  }
  ir::Expr *Condition = M.convert(value(B, E->getCond()), M.boolType());
  if (std::optional<bool> Known = decidedBy(Condition)) {
    noteDecision(B, E->getCond(), *Known, E->getQuestionLoc());
    return M.sequence(std::move(Before), Arm(*Known ? E->getTrueExpr() : E->getFalseExpr()));
  }
  if (std::optional<bool> Known = decideLater(B, E->getCond(), Condition))
    noteDecision(B, E->getCond(), *Known, E->getQuestionLoc());
  ir::Expr *Then = B.Temporaries.conditionally([&] { return Arm(E->getTrueExpr()); });
  ir::Expr *Else = B.Temporaries.conditionally([&] { return Arm(E->getFalseExpr()); });
  if (!E->getType()->isVoidType() && !Then->Ty->isVoid() && !Else->Ty->isVoid())
    return M.sequence(std::move(Before), M.conditional(Condition, Then, Else));
  auto AsBlock = [&](ir::Expr *Effects) {
    return Effects->is(Op::Sequence) && Effects->Operands.empty() ? Effects->Body
                                                                  : ir::Block{M.evaluate(Effects)};
  };
  Before.push_back(M.ifThen(Condition, AsBlock(Then), AsBlock(Else)));
  return M.sequence(std::move(Before));
}

ir::Expr *effectsOf(Body &B, const clang::Expr *E) {
  ir::Module &M = B.M;
  ir::Block Code;
  discard(B, E, Code);
  if (Code.empty() ||
      llvm::any_of(Code, [](ir::Stmt *S) { return !S->is(ir::StmtKind::Evaluate); }))
    return M.sequence(std::move(Code));
  ir::Expr *Result = Code[0]->Value;
  for (ir::Stmt *S : llvm::drop_begin(Code))
    Result = M.expr(Op::Comma, M.valueType(S->Value->Ty), {Result, S->Value});
  return Result;
}

void discard(Body &B, const clang::Expr *E, ir::Block &Out) {
  E = unwrapAll(E);
  const auto *Comma = dyn_cast<BinaryOperator>(E);
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (Comma && Comma->isCommaOp()) {
    discard(B, Comma->getLHS(), Out);
    return discard(B, Comma->getRHS(), Out);
  }
  if (Cast && Cast->getCastKind() == CK_ToVoid)
    return discard(B, Cast->getSubExpr(), Out);
  if (isa<DeclRefExpr>(E))
    return;
  ir::Expr *Result = nullptr;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    Result = select(B, Choice, [&](const clang::Expr *Arm) {
      ir::Block Code;
      discard(B, Arm, Code);
      return B.M.sequence(std::move(Code));
    });
  else
    Result = E->isGLValue() && E->getType()->isArrayType() ? place(B, E) : value(B, E);
  // Nobody reads what a call returned a reference to.
  if (Result->is(Op::Deref) && !Result->Ty->Volatile)
    Result = Result->operand();
  if (Result->is(Op::Sequence)) {
    ir::append(Out, Result->Body);
    Result = Result->Operands.empty() ? nullptr : Result->operand();
  }
  if (Result && !ir::isInert(Result))
    Out.push_back(B.M.evaluate(Result));
}

} // namespace cu2cl::frontend
