// Prvalues: literals and operators.

#include "Body.h"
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

const ir::Type *Body::typeOf(const clang::Expr *E) { return U.type(E->getType(), E->getExprLoc()); }

ir::Expr *Body::refuse(const DiagnosticKind &Kind, const clang::Expr *E, std::string Message) {
  U.refuse(Kind, E->getExprLoc(), std::move(Message));
  const ir::Type *Ty =
      E->containsErrors() || !U.isRepresentable(E->getType()) ? M.intType() : typeOf(E);
  return M.ref(M.variable("refused", Ty));
}

ir::Expr *Body::unsupported(const clang::Expr *E) {
  if (isa<CXXThrowExpr>(E))
    return refuse(diag::DeviceExceptions, E, "device code cannot throw exceptions");
  if (isa<CXXTypeidExpr, CXXDynamicCastExpr>(E))
    return refuse(diag::DeviceRtti, E, "device code has no run-time type information");
  return refuse(diag::UnsupportedConstruct, E, describe(E) + " cannot be translated");
}

ir::Expr *Body::value(const clang::Expr *E) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > DeepestNesting)
    return refuse(diag::TranslationLimit, E, "the expression nests too deeply");
  ir::Expr *Result = nullptr;
  if (U.Macros.isConstantMacro(E)) {
    llvm::SaveAndRestore Constant(InConstant, true);
    Result = U.Macros.keep(E, compute(E));
  } else {
    Result = E->isGLValue() ? load(E) : compute(E);
  }
  if (!Result->Loc)
    Result->Loc = U.location(E->getExprLoc());
  return Result;
}

ir::Expr *Body::condition(const clang::Expr *E) {
  return fullExpression([&] { return M.convert(value(E), M.boolType()); });
}

ir::Expr *Body::compute(const clang::Expr *E) {
  if (const clang::Expr *Inner = unwrap(E)) {
    const auto *Known = dyn_cast<ConstantExpr>(E);
    if (Known && Known->isImmediateInvocation())
      return fold(E);
    ir::Expr *Result = value(Inner);
    Result->Parenthesized |= isa<ParenExpr>(E) && E->getBeginLoc().isFileID();
    return Result;
  }
  if (InConstant && !isa<CastExpr, UnaryOperator, BinaryOperator, ConditionalOperator, InitListExpr,
                         ImplicitValueInitExpr, UnaryExprOrTypeTraitExpr, DeclRefExpr,
                         IntegerLiteral, FloatingLiteral, CharacterLiteral>(E))
    return fold(E);
  if (needsPlace(E))
    return materialize(E);
  if (ir::Expr *Wide = wideOperation(E))
    return Wide;
  switch (E->getStmtClass()) {
  case clang::Stmt::IntegerLiteralClass:
  case clang::Stmt::FloatingLiteralClass:
  case clang::Stmt::CharacterLiteralClass:
    return literal(E);
  case clang::Stmt::StringLiteralClass:
    return locate(E);
  case clang::Stmt::DeclRefExprClass:
    if (ir::Expr *Named = namedValue(cast<DeclRefExpr>(E)->getDecl()))
      return M.convert(Named, typeOf(E));
    return fold(E);
  case clang::Stmt::MemberExprClass:
    return isa<FieldDecl>(cast<MemberExpr>(E)->getMemberDecl()) ? load(E) : fold(E);
  case clang::Stmt::CXXThisExprClass:
    return This ? ir::copy(M, This) : unsupported(E);
  case clang::Stmt::CXXNullPtrLiteralExprClass:
  case clang::Stmt::GNUNullExprClass:
  case clang::Stmt::CXXScalarValueInitExprClass:
  case clang::Stmt::ImplicitValueInitExprClass:
    return E->getType()->isMemberDataPointerType() ? M.integer(-1, M.longType())
                                                   : M.zero(typeOf(E));
  case clang::Stmt::UnaryExprOrTypeTraitExprClass:
    return measure(cast<UnaryExprOrTypeTraitExpr>(E));
  case clang::Stmt::UnaryOperatorClass:
    return unary(cast<UnaryOperator>(E));
  case clang::Stmt::BinaryOperatorClass:
    return binary(cast<BinaryOperator>(E));
  case clang::Stmt::ConditionalOperatorClass:
  case clang::Stmt::BinaryConditionalOperatorClass:
    return select(cast<AbstractConditionalOperator>(E), [&](const clang::Expr *Arm) {
      return Arm->getType()->isVoidType() ? effectsOf(Arm) : value(Arm);
    });
  case clang::Stmt::InitListExprClass:
    return listValue(cast<InitListExpr>(E));
  case clang::Stmt::CXXConstructExprClass:
  case clang::Stmt::CXXTemporaryObjectExprClass:
    return constructValue(cast<CXXConstructExpr>(E));
  case clang::Stmt::LambdaExprClass: {
    const auto *Lambda = cast<LambdaExpr>(E);
    return recordValue(Lambda->getLambdaClass(),
                       {Lambda->capture_init_begin(), Lambda->capture_init_end()}, typeOf(E));
  }
  case clang::Stmt::CXXStdInitializerListExprClass:
    return initializerList(cast<CXXStdInitializerListExpr>(E));
  case clang::Stmt::CXXDefaultInitExprClass: {
    llvm::SaveAndRestore Self(This, Aggregate ? Aggregate : This);
    return value(cast<CXXDefaultInitExpr>(E)->getExpr());
  }
  case clang::Stmt::OpaqueValueExprClass:
    return load(E);
  case clang::Stmt::ArrayInitIndexExprClass:
    return ir::copy(M, ArrayIndex);
  case clang::Stmt::CXXNewExprClass:
    return newExpression(cast<CXXNewExpr>(E));
  case clang::Stmt::CXXDeleteExprClass:
    return deleteExpression(cast<CXXDeleteExpr>(E));
  case clang::Stmt::StmtExprClass:
    return statementExpression(cast<StmtExpr>(E));
  default:
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return castValue(Cast);
    return isa<CallExpr>(E) ? call(cast<CallExpr>(E)) : fold(E);
  }
}

ir::Expr *Body::literal(const clang::Expr *E) {
  ir::Expr *Result = fold(E);
  if (isa<CharacterLiteral>(E)) {
    if (Result->Ty->Bits == 8 && Result->IntegerValue >= 0 && Result->IntegerValue < 127)
      Result->Text = "'";
  } else {
    Result->Text = writtenDigits(Context, E);
  }
  return Result;
}

ir::Expr *Body::unary(const UnaryOperator *E) {
  const clang::Expr *Operand = E->getSubExpr();
  switch (E->getOpcode()) {
  case UO_PostInc:
  case UO_PostDec:
    return modify(E, /*AsPlace=*/false);
  case UO_AddrOf:
    return E->getType()->isMemberPointerType() || InConstant ? fold(E) : address(Operand);
  case UO_Plus:
    return value(Operand);
  case UO_Minus:
  case UO_Not:
    return M.expr(E->getOpcode() == UO_Minus ? Op::Negate : Op::Complement, M.valueType(typeOf(E)),
                  value(Operand));
  case UO_LNot:
    return M.expr(Op::Not, M.boolType(), M.convert(value(Operand), M.boolType()));
  default:
    return unsupported(E);
  }
}

ir::Expr *Body::binary(const BinaryOperator *E) {
  if (E->isCommaOp()) {
    ir::Expr *First = effectsOf(E->getLHS());
    ir::Expr *Second = E->getType()->isVoidType() ? effectsOf(E->getRHS()) : value(E->getRHS());
    return M.expr(Op::Comma, M.valueType(Second->Ty), {First, Second});
  }
  if (E->isPtrMemOp())
    return unsupported(E);
  if (E->getOpcode() == BO_Cmp)
    return threeWayComparison(E);
  ir::Expr *Left = value(E->getLHS());
  ir::Expr *Right =
      E->isLogicalOp() ? conditionally([&] { return value(E->getRHS()); }) : value(E->getRHS());
  if (E->getOpcode() == BO_Add && Right->Ty->isPointer())
    std::swap(Left, Right);
  return M.binary(operationOf(E->getOpcode()), Left, Right);
}

ir::Expr *Body::threeWayComparison(const BinaryOperator *E) {
  using Outcome = ComparisonCategoryResult;
  const ComparisonCategoryInfo &Category = Context.CompCategories.getInfoForType(E->getType());
  const ir::Type *Ty = M.valueType(typeOf(E));
  ir::Block Before;
  ir::Expr *Left = M.temporary("left", value(E->getLHS()), Before);
  ir::Expr *Right = M.temporary("right", value(E->getRHS()), Before);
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

ir::Expr *Body::select(const AbstractConditionalOperator *E,
                       llvm::function_ref<ir::Expr *(const clang::Expr *)> Arm) {
  ir::Block Before;
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(E)) {
    const clang::Expr *Common = Short->getCommon();
    ir::Expr *Once = Common->isGLValue() ? stabilize(place(Common), Before)
                                         : M.temporary("value", value(Common), Before);
    Opaque[Short->getOpaqueValue()] = Once;
  }
  ir::Expr *Condition = M.convert(value(E->getCond()), M.boolType());
  if (std::optional<bool> Known = decidedBy(Condition))
    return M.sequence(std::move(Before), Arm(*Known ? E->getTrueExpr() : E->getFalseExpr()));
  ir::Expr *Then = conditionally([&] { return Arm(E->getTrueExpr()); });
  ir::Expr *Else = conditionally([&] { return Arm(E->getFalseExpr()); });
  if (!E->getType()->isVoidType() && !Then->Ty->isVoid() && !Else->Ty->isVoid())
    return M.sequence(std::move(Before), M.conditional(Condition, Then, Else));
  auto AsBlock = [&](ir::Expr *Effects) {
    return Effects->is(Op::Sequence) && Effects->Operands.empty() ? Effects->Body
                                                                  : ir::Block{M.evaluate(Effects)};
  };
  Before.push_back(M.ifThen(Condition, AsBlock(Then), AsBlock(Else)));
  return M.sequence(std::move(Before));
}

ir::Expr *Body::statementExpression(const StmtExpr *E) {
  ir::Block Code;
  Scope Inner(*this, E->getSubStmt());
  ir::Expr *Result = nullptr;
  for (const clang::Stmt *S : E->getSubStmt()->body())
    if (S == E->getSubStmt()->body_back() && !E->getType()->isVoidType() && isa<clang::Expr>(S))
      Result =
          M.temporary("value", fullExpression([&] { return value(cast<clang::Expr>(S)); }), Code);
    else
      statement(S, Code);
  Inner.close(Code);
  return M.sequence(std::move(Code), Result);
}

ir::Expr *Body::effectsOf(const clang::Expr *E) {
  ir::Block Code;
  discard(E, Code);
  if (Code.empty() ||
      llvm::any_of(Code, [](ir::Stmt *S) { return !S->is(ir::StmtKind::Evaluate); }))
    return M.sequence(std::move(Code));
  ir::Expr *Result = Code[0]->Value;
  for (ir::Stmt *S : llvm::drop_begin(Code))
    Result = M.expr(Op::Comma, M.valueType(S->Value->Ty), {Result, S->Value});
  return Result;
}

void Body::discard(const clang::Expr *E, ir::Block &Out) {
  E = unwrapAll(E);
  const auto *Comma = dyn_cast<BinaryOperator>(E);
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (Comma && Comma->isCommaOp()) {
    discard(Comma->getLHS(), Out);
    return discard(Comma->getRHS(), Out);
  }
  if (Cast && Cast->getCastKind() == CK_ToVoid)
    return discard(Cast->getSubExpr(), Out);
  if (isa<DeclRefExpr>(E))
    return;
  ir::Expr *Result = nullptr;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    Result = select(Choice, [&](const clang::Expr *Arm) {
      ir::Block Code;
      discard(Arm, Code);
      return M.sequence(std::move(Code));
    });
  else
    Result = E->isGLValue() && E->getType()->isArrayType() ? place(E) : value(E);
  // Nobody reads what a call returned a reference to.
  if (Result->is(Op::Deref) && !Result->Ty->Volatile)
    Result = Result->operand();
  if (Result->is(Op::Sequence)) {
    ir::append(Out, Result->Body);
    Result = Result->Operands.empty() ? nullptr : Result->operand();
  }
  if (Result && !ir::isInert(Result))
    Out.push_back(M.evaluate(Result));
}

} // namespace cu2cl::frontend
