#include "Syntax.h"

#include <map>

using namespace clang;

namespace cu2cl::frontend {

bool anyNode(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt *)> Matches) {
  return Root && (Matches(Root) || llvm::any_of(Root->children(), [&](const clang::Stmt *Child) {
                    return anyNode(Child, Matches);
                  }));
}

const clang::Expr *unwrap(const clang::Expr *E) {
  if (const auto *Parens = dyn_cast<ParenExpr>(E))
    return Parens->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bind->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Substituted->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return List->isTransparent() || List->isStringLiteralInit() ? List->getInit(0) : nullptr;
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E); Literal && E->isPRValue())
    return Literal->getInitializer();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Extension)
    return Unary->getSubExpr();
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    CastKind Kind = Cast->getCastKind();
    bool SameObject = Kind == CK_NoOp &&
                      (isa<ImplicitCastExpr>(E) ? !E->getType()->isPointerType()
                                                : E->isPRValue() && !E->getType()->isScalarType());
    return SameObject || Kind == CK_ConstructorConversion || Kind == CK_UserDefinedConversion
               ? Cast->getSubExpr()
               : nullptr;
  }
  // Before C++17, the copy of a temporary is spelled out, and every compiler leaves it out.
  const auto *Construct = dyn_cast<CXXConstructExpr>(E);
  if (Construct && Construct->isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(unwrapAll(Construct->getArg(0))))
      return Temporary->getSubExpr();
  return nullptr;
}

const clang::Expr *unwrapAll(const clang::Expr *E) {
  while (const clang::Expr *Inner = unwrap(E))
    E = Inner;
  return E;
}

const clang::Expr *forwardedArgument(const clang::Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  switch (Call ? Call->getBuiltinCallee() : 0) {
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
  case Builtin::BIforward:
  case Builtin::BIforward_like:
  case Builtin::BIas_const:
    return Call->getArg(0);
  default:
    return nullptr;
  }
}

void replaceParenthesizedLists(const ASTContext &Context, clang::Stmt *Root) {
  for (clang::Stmt *&Child : Root->children()) {
    if (!Child)
      continue;
    replaceParenthesizedLists(Context, Child);
    auto *Parens = dyn_cast<CXXParenListInitExpr>(Child);
    if (!Parens)
      continue;
    auto *List = new (Context)
        InitListExpr(Context, Parens->getBeginLoc(), Parens->getInitExprs(), Parens->getEndLoc());
    List->setType(Parens->getType());
    if (Parens->getArrayFiller())
      List->setArrayFiller(Parens->getArrayFiller());
    else if (Parens->getInitializedFieldInUnion())
      List->setInitializedFieldInUnion(Parens->getInitializedFieldInUnion());
    Child = List;
  }
}

const FieldDecl *elementsOfStdArray(QualType T) {
  const CXXRecordDecl *Class = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->isInStdNamespace() || !Class->getIdentifier() ||
      Class->getName() != "array" || Class->field_empty())
    return nullptr;
  return Class->field_begin()->getType()->isConstantArrayType() ? *Class->field_begin() : nullptr;
}

std::string describe(const clang::Stmt *S) {
  if (isa<IndirectGotoStmt, AddrLabelExpr>(S))
    return "a computed goto";
  if (isa<CoroutineBodyStmt, CoroutineSuspendExpr, CoreturnStmt>(S))
    return "a coroutine";
  if (isa<clang::StringLiteral>(S))
    return "a wide string";
  if (isa<VAArgExpr>(S))
    return "va_arg";
  if (isa<AtomicExpr>(S))
    return "a host compiler's atomic built-in";
  if (const auto *Cast = dyn_cast<CastExpr>(S))
    return std::string("this conversion (") + Cast->getCastKindName() + ")";
  return std::string(isa<clang::Expr>(S) ? "this expression (" : "this statement (") +
         S->getStmtClassName() + ")";
}

ir::Op operationOf(BinaryOperatorKind Kind) {
  using ir::Op;
  static const std::map<BinaryOperatorKind, Op> Operations = {
      {BO_Mul, Op::Mul},     {BO_Div, Op::Div},      {BO_Rem, Op::Rem},         {BO_Add, Op::Add},
      {BO_Sub, Op::Sub},     {BO_Shl, Op::Shl},      {BO_Shr, Op::Shr},         {BO_LT, Op::Less},
      {BO_GT, Op::Greater},  {BO_LE, Op::LessEqual}, {BO_GE, Op::GreaterEqual}, {BO_EQ, Op::Equal},
      {BO_NE, Op::NotEqual}, {BO_And, Op::BitAnd},   {BO_Xor, Op::BitXor},      {BO_Or, Op::BitOr},
      {BO_LAnd, Op::And},    {BO_LOr, Op::Or}};
  return Operations.at(BinaryOperator::isCompoundAssignmentOp(Kind)
                           ? BinaryOperator::getOpForCompoundAssignment(Kind)
                           : Kind);
}

} // namespace cu2cl::frontend
