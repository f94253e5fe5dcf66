#include "References.h"

using namespace clang;

namespace cu2cl::frontend {

void ReferenceVisitor::foundClass(QualType T) {
  if (const RecordDecl *Class = T->getBaseElementTypeUnsafe()->getAsRecordDecl())
    Found(Class, nullptr);
}

bool ReferenceVisitor::TraverseDecl(const Decl *D) {
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(D);
  if (!Class)
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  if (!Class->isThisDeclarationADefinition())
    return true;
  for (const CXXBaseSpecifier &Base : Class->bases())
    foundClass(Base.getType());
  for (const FieldDecl *Field : Class->fields()) {
    Found(Field, nullptr);
    foundClass(Field->getType());
  }
  return true;
}

bool ReferenceVisitor::TraverseLambdaExpr(const LambdaExpr *E) {
  for (const clang::Expr *Capture : E->capture_inits())
    TraverseStmt(Capture);
  return true;
}

// Clang would walk both forms of the list, which doubles the time with each level of braces.
bool ReferenceVisitor::TraverseInitListExpr(const InitListExpr *E) {
  for (const clang::Expr *Element : E->inits())
    TraverseStmt(Element);
  return TraverseStmt(E->getArrayFiller());
}

bool ReferenceVisitor::VisitStmt(const clang::Stmt *S) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    Found(Reference->getDecl(), Reference);
  else if (const auto *Member = dyn_cast<MemberExpr>(S))
    Found(Member->getMemberDecl(), Member);
  else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
    Found(Construct->getConstructor(), Construct);
  else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(S))
    Found(Inherited->getConstructor(), Inherited);
  else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
    foundClass(Size->getTypeOfArgument().getNonReferenceType());
  return true;
}

bool ReferenceVisitor::VisitTypeLoc(TypeLoc Written) {
  if (auto Alias = Written.getAs<TypedefTypeLoc>())
    Found(Alias.getDecl(), nullptr);
  else if (const auto *Imported = dyn_cast<UsingType>(Written.getTypePtr()))
    Found(Imported->getDecl()->getTargetDecl(), nullptr);
  else if (const auto *Instance = dyn_cast<TemplateSpecializationType>(Written.getTypePtr());
           Instance && Instance->isTypeAlias())
    Found(Instance->getTemplateName().getAsTemplateDecl()->getTemplatedDecl(), nullptr);
  if (const TagDecl *Tag = Written.getType()->getAsTagDecl())
    Found(Tag, nullptr);
  return true;
}

} // namespace cu2cl::frontend
