#include "Construction.h"
#include "Syntax.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

bool isThis(const clang::Stmt *S) { return isa<CXXThisExpr>(S); }

/// Its initialisers may be missing, or have no type. It is refused when it is imported.
bool isBroken(const CXXConstructorDecl *Definition) {
  const FunctionDecl *Pattern = Definition->getTemplateInstantiationPattern();
  return Definition->isInvalidDecl() || (Pattern && Pattern->isInvalidDecl()) ||
         llvm::any_of(Definition->inits(), [](const CXXCtorInitializer *Init) {
           return Init->getInit()->containsErrors();
         });
}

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

bool isEmptyConstruction(const clang::Expr *E) {
  const auto *Construct = dyn_cast<CXXConstructExpr>(unwrapAll(E));
  if (!Construct || Construct->getNumArgs() > 0 || Construct->requiresZeroInitialization())
    return false;
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const auto *Definition = cast_or_null<CXXConstructorDecl>(Constructor->getDefinition());
  return Constructor->isTrivial() ||
         (Definition && !isBroken(Definition) && Definition->hasTrivialBody() &&
          !Definition->getParent()->isDynamicClass() &&
          llvm::all_of(Definition->inits(),
                       [](CXXCtorInitializer *I) { return isEmptyConstruction(I->getInit()); }));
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

bool growsWithZeros(const clang::Expr *Initializer) {
  const auto *List = dyn_cast<InitListExpr>(unwrapAll(Initializer));
  if (!List || !List->getType()->isArrayType())
    return true;
  // The elements of a list that needs a place are set one by one, and the rest by its filler.
  const clang::Type *Element = List->getType()->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  return !needsPlace(List) && !Element->isMemberDataPointerType() &&
         (!Class || Class->hasTrivialDefaultConstructor());
}

bool isPassedByAddress(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->getDefinition()->canPassInRegisters();
}

bool constructsByValue(const CXXConstructorDecl *Declared) {
  const auto *D = cast_or_null<CXXConstructorDecl>(Declared->getDefinition());
  if (!D || isBroken(D) || !D->getParent()->canPassInRegisters() ||
      D->getParent()->isDynamicClass() || exposesThis(D->getBody()) || !setsEveryMember(D))
    return false;
  return llvm::none_of(D->inits(), [&](const CXXCtorInitializer *Init) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(unwrapAll(Init->getInit()));
    const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init->getInit());
    return exposesThis(Init->getInit()) || (Inherited && constructsInPlace(Inherited)) ||
           (Construct ? constructsInPlace(Construct) : !Inherited && needsPlace(Init->getInit()));
  });
}

const CXXMethodDecl *asInstanceMethod(const FunctionDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return Method && Method->isImplicitObjectMemberFunction() ? Method : nullptr;
}

bool returnsConstructed(const FunctionDecl *D) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
  return Constructor && constructsByValue(Constructor);
}

bool isIndirect(const FunctionDecl *D, QualType Parameter) {
  // A kernel's arguments arrive as bytes, whatever their class.
  return Parameter->isReferenceType() ||
         (isPassedByAddress(Parameter) && !D->hasAttr<CUDAGlobalAttr>());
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

} // namespace cu2cl::frontend
