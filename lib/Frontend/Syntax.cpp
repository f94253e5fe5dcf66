#include "Syntax.h"

#include <map>

using namespace clang;

namespace cu2cl::frontend {
namespace {

bool isThis(const clang::Stmt *S) { return isa<CXXThisExpr>(S); }

/// Whether `E` is a member of `*this`, or a part of one.
bool isPartOfThis(const clang::Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isa<FieldDecl>(Member->getMemberDecl()) &&
           (Member->isArrow() ? isThis(Member->getBase()->IgnoreParenImpCasts())
                              : isPartOfThis(Member->getBase()));
  const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
  return Element && !anyNode(Element->getIdx(), isThis) &&
         isPartOfThis(Element->getBase()->IgnoreParenImpCasts());
}

/// Whether the code does more with `this` than read and assign members.
bool exposesThis(const clang::Stmt *S) {
  if (!S)
    return false;
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
    return exposesThis(Default->getExpr());
  const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
  if (Cast && Cast->getCastKind() == CK_LValueToRValue && isPartOfThis(Cast->getSubExpr()))
    return false;
  const auto *Assignment = dyn_cast<BinaryOperator>(S);
  if (Assignment && Assignment->isAssignmentOp() && isPartOfThis(Assignment->getLHS()))
    return exposesThis(Assignment->getRHS());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(S);
  if (Operator && Operator->getDirectCallee() && Operator->getDirectCallee()->isTrivial() &&
      isPartOfThis(Operator->getArg(0)))
    return exposesThis(Operator->getArg(1));
  return isThis(S) || llvm::any_of(S->children(), exposesThis);
}

/// The member of `*this` that the statement assigns as a whole, if any.
const ValueDecl *assignedMember(const clang::Stmt *S, const clang::Expr **Value) {
  const auto *E = dyn_cast<clang::Expr>(S);
  E = E ? E->IgnoreImplicit() : nullptr;
  const clang::Expr *Target = nullptr;
  if (const auto *Plain = dyn_cast_or_null<BinaryOperator>(E);
      Plain && Plain->getOpcode() == BO_Assign)
    Target = Plain->getLHS(), *Value = Plain->getRHS();
  if (const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(E);
      Call && Call->getOperator() == OO_Equal)
    Target = Call->getArg(0), *Value = Call->getArg(1);
  const auto *Member = dyn_cast_or_null<MemberExpr>(Target);
  return Member && isThis(Member->getBase()->IgnoreParenImpCasts()) ? Member->getMemberDecl()
                                                                    : nullptr;
}

/// Otherwise the object may already hold values, such as zeros, that a copy would overwrite.
bool setsEveryMember(const CXXConstructorDecl *D) {
  llvm::SmallPtrSet<const Decl *, 8> Set;
  for (const CXXCtorInitializer *Init : D->inits()) {
    if (!Init->isAnyMemberInitializer() && isEmptyConstruction(Init->getInit()) &&
        !Init->getInit()->getType()->getAsCXXRecordDecl()->isEmpty())
      return false;
    if (Init->isMemberInitializer() && !isEmptyConstruction(Init->getInit()))
      Set.insert(Init->getMember());
  }
  if (const auto *Body = dyn_cast_or_null<CompoundStmt>(D->getBody()))
    for (const clang::Stmt *S : Body->body())
      for (const clang::Expr *Value = nullptr; const ValueDecl *Member = assignedMember(S, &Value);
           S = Value)
        Set.insert(Member);
  return D->isDelegatingConstructor() ||
         llvm::all_of(D->getParent()->fields(), [&](const FieldDecl *F) {
           const CXXRecordDecl *Class = F->getType()->getAsCXXRecordDecl();
           return Set.contains(F) || F->isUnnamedBitField() || (Class && Class->isEmpty());
         });
}

bool constructsInPlace(const clang::Stmt *S) {
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(S))
    return !constructsByValue(Inherited->getConstructor());
  const auto *Construct = dyn_cast<CXXConstructExpr>(S);
  return Construct && !Construct->getConstructor()->isTrivial() &&
         !constructsByValue(Construct->getConstructor());
}

/// C can write only plain members, and those that do not overlap, in braces.
bool hasAwkwardMembers(const RecordDecl *D) {
  const auto *Class = cast<CXXRecordDecl>(D);
  return llvm::any_of(D->fields(),
                      [](const FieldDecl *F) {
                        return F->isBitField() || F->hasAttr<NoUniqueAddressAttr>();
                      }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return !Base.getType()->getAsCXXRecordDecl()->isPOD();
         });
}

bool listNeedsPlace(const InitListExpr *List) {
  const RecordDecl *Rec = List->getType()->getAsRecordDecl();
  if (Rec && hasAwkwardMembers(Rec))
    return true;
  if (List->hasArrayFiller() && !isZeroInitializer(List->getArrayFiller()))
    return true;
  return llvm::any_of(List->inits(), [](const clang::Expr *Init) {
    const auto *Default = dyn_cast<CXXDefaultInitExpr>(Init);
    return needsPlace(Init) || (Default && anyNode(Default->getExpr(), isThis));
  });
}

} // namespace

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

bool isEmptyConstruction(const clang::Expr *E) {
  const auto *Construct = dyn_cast<CXXConstructExpr>(unwrapAll(E));
  if (!Construct || Construct->getNumArgs() > 0 || Construct->requiresZeroInitialization())
    return false;
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const auto *Definition = cast_or_null<CXXConstructorDecl>(Constructor->getDefinition());
  return Constructor->isTrivial() || (Definition && Definition->hasTrivialBody() &&
                                      !Definition->getParent()->isDynamicClass() &&
                                      llvm::all_of(Definition->inits(), [](CXXCtorInitializer *I) {
                                        return isEmptyConstruction(I->getInit());
                                      }));
}

bool isZeroInitializer(const clang::Expr *E) {
  E = unwrapAll(E);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return llvm::all_of(List->inits(), isZeroInitializer) &&
           (!List->hasArrayFiller() || isZeroInitializer(List->getArrayFiller()));
  const auto *Construct = dyn_cast<CXXConstructExpr>(E);
  if (Construct)
    return Construct->getNumArgs() == 0 && Construct->getConstructor()->isTrivial();
  return isa<ImplicitValueInitExpr>(E) && !E->getType()->isMemberDataPointerType();
}

bool isPassedByAddress(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->getDefinition()->canPassInRegisters();
}

bool constructsByValue(const CXXConstructorDecl *Declared) {
  const auto *D = cast_or_null<CXXConstructorDecl>(Declared->getDefinition());
  if (!D || !D->getParent()->canPassInRegisters() || D->getParent()->isDynamicClass() ||
      exposesThis(D->getBody()) || !setsEveryMember(D))
    return false;
  return llvm::none_of(D->inits(), [&](const CXXCtorInitializer *Init) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(unwrapAll(Init->getInit()));
    const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init->getInit());
    return exposesThis(Init->getInit()) || (Inherited && constructsInPlace(Inherited)) ||
           (Construct ? constructsInPlace(Construct) : !Inherited && needsPlace(Init->getInit()));
  });
}

bool needsPlace(const clang::Expr *E) {
  E = unwrapAll(E);
  if (E->isGLValue())
    return false;
  if (isa<ArrayInitLoopExpr, CXXInheritedCtorInitExpr>(E) || isPassedByAddress(E->getType()))
    return true;
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return needsPlace(Default->getExpr());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return !Construct->getConstructor()->isTrivial() &&
           (E->getType()->isArrayType() || Construct->requiresZeroInitialization() ||
            constructsInPlace(E));
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return listNeedsPlace(List);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return llvm::any_of(Lambda->capture_inits(), needsPlace);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return needsPlace(Choice->getTrueExpr()) || needsPlace(Choice->getFalseExpr());
  const auto *Comma = dyn_cast<BinaryOperator>(E);
  return Comma && Comma->isCommaOp() && needsPlace(Comma->getRHS());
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
