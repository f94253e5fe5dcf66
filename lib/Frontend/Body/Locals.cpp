// Declarations inside a function.

#include "Body.h"
#include "Decls/Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

std::string localName(const VarDecl *D) {
  if (const auto *Parts = dyn_cast<DecompositionDecl>(D)) {
    std::string Name;
    for (const BindingDecl *Part : Parts->flat_bindings())
      Name = joinWords(Name, Part->getName());
    return Name;
  }
  if (!D->isImplicit())
    return D->getName().empty() ? "unnamed" : D->getName().str();
  // Clang calls the variables of a range-based loop __range1, __begin1 and __end1.
  return D->getName().starts_with("__begin") ? "it"
                                             : D->getName().ltrim('_').rtrim("0123456789").str();
}

/// The first type with the array sizes of the second, where `auto` has lost them.
const ir::Type *withSizesOf(ir::Module &M, const ir::Type *Ty, const ir::Type *Model) {
  if (!Ty->Element || Ty->Kind != Model->Kind || Ty->Count != Model->Count)
    return Ty;
  ir::Type Result = *Ty;
  Result.Element = withSizesOf(M, Ty->Element, Model->Element);
  Result.CountExpr = Model->CountExpr;
  return M.type(Result);
}

} // namespace

void Body::declarations(const DeclStmt *S, ir::Block &Out) {
  size_t First = Out.size();
  for (const Decl *D : S->decls())
    if (const auto *Var = dyn_cast<VarDecl>(D))
      declare(Var, Out);
  for (size_t I = First + 1; I < Out.size(); ++I)
    Out[I]->JoinsPrevious = !S->isSingleDecl();
}

const ir::Type *Body::declaredType(const VarDecl *D) {
  const ir::Type *Ty =
      U.withWrittenSizes(U.type(D->getType(), D->getLocation()), D->getTypeSourceInfo(), this);
  for (QualType T = D->getType(); const ArrayType *Array = Context.getAsArrayType(T);
       T = Array->getElementType())
    if (const auto *Variable = dyn_cast<VariableArrayType>(Array);
        Variable && !isBuildTimeConstant(Variable->getSizeExpr()))
      U.refuse(diag::VariableLengthArray, D->getLocation(),
               "the size of '" + D->getNameAsString() +
                   "' is not a constant; make it a macro, turn the "
                   "kernel argument into one with --specialize KERNEL:ARG=MACRO, or allocate with "
                   "new[]");
  return Ty;
}

ir::Variable *Body::localVariable(const VarDecl *D, const ir::Type *Ty) {
  ir::Variable *Var = M.variable(localName(D), Ty);
  Var->Loc = U.location(D->getLocation());
  if (D->getMaxAlignment() / 8 > Ty->alignment())
    Var->Alignment = D->getMaxAlignment() / 8;
  return Var;
}

void Body::declare(const VarDecl *D, ir::Block &Out) {
  if (D->isInvalidDecl())
    return U.noteImported(D);
  if (!D->hasLocalStorage()) {
    if (!D->hasAttr<CUDASharedAttr>())
      return;
    ir::Variable *Shared = U.global(D);
    if (Shared->Kind == ir::Storage::Shared)
      Shared->Ty = declaredType(D);
    return Out.push_back(M.declare(Shared));
  }
  const clang::Expr *Init = D->getInit();
  const auto *Temporary = Init ? dyn_cast<MaterializeTemporaryExpr>(unwrapAll(Init)) : nullptr;
  if (!D->getType()->isReferenceType()) {
    if (!declareAsPrivateArray(D, Out))
      declareObject(D, Init, Out);
  } else if (Temporary) {
    // A reference to a temporary is just a variable.
    declareObject(D, Temporary->getSubExpr(), Out);
  } else {
    const ir::Type *Ty = declaredType(D);
    ir::Expr *Target = fullExpression([&] { return address(Init); });
    ir::Variable *Var = localVariable(D, withSizesOf(M, Ty, Target->Ty));
    Var->Alignment = 0;
    Out.push_back(M.declare(Var, Target));
    Places[D] = Ty->isPointer() ? M.deref(M.ref(Var)) : M.ref(Var);
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Part : Parts->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(Holder, Out);
}

void Body::declareObject(const VarDecl *D, const clang::Expr *Init, ir::Block &Out) {
  QualType T = D->getType()->isReferenceType() ? Init->getType() : D->getType();
  auto Construct = [&] {
    if (Init)
      fullStatement([&](ir::Block &Code) { initialize(ir::copy(M, Places[D]), Init, Code); }, Out);
  };
  if (ResultPointer && D->isNRVOVariable()) {
    Places[D] = M.deref(M.ref(ResultPointer));
    return Construct();
  }
  ir::Variable *Var = localVariable(D, D->getType()->isReferenceType() ? U.type(T, D->getLocation())
                                                                       : declaredType(D));
  Places[D] = M.ref(Var);
  if (!Init || isEmptyConstruction(Init)) {
    Out.push_back(M.declare(Var));
  } else if (needsPlace(Init)) {
    Places[D]->Ty = Var->Ty = M.withoutConst(Var->Ty);
    Out.push_back(M.declare(Var));
    Construct();
  } else {
    // A function can tell that it runs in a constant expression, and answer otherwise.
    bool Folds = D->getType()->isArithmeticType() && D->isUsableInConstantExpressions(Context) &&
                 anyNode(Init, llvm::IsaPred<CallExpr>);
    ir::Expr *Value = Folds ? constant(Init) : fullExpression([&] { return value(Init); });
    if (D->getType()->getContainedAutoType())
      Places[D]->Ty = Var->Ty = withSizesOf(M, Var->Ty, Value->Ty);
    Out.push_back(M.declare(Var, Value));
  }
  if (T.isDestructedType()) {
    Places[D]->Ty = Var->Ty = M.withoutConst(Var->Ty);
    ir::Block Code;
    destroy(M.ref(Var), T, D->getLocation(), Code);
    pushCleanup(std::move(Code));
  }
}

bool Body::isOnlyRead(const ValueDecl *D) const {
  return Source && !anyNode(Source->getBody(), [&](const clang::Stmt *Parent) {
           const auto *Cast = dyn_cast<CastExpr>(Parent);
           if (isa<ParenExpr>(Parent) || (Cast && Cast->getCastKind() == CK_LValueToRValue))
             return false;
           return llvm::any_of(Parent->children(), [&](const clang::Stmt *Child) {
             const auto *E = dyn_cast_or_null<clang::Expr>(Child);
             const auto *Reference = E ? dyn_cast<DeclRefExpr>(E->IgnoreParens()) : nullptr;
             return Reference && Reference->getDecl() == D;
           });
         });
}

} // namespace cu2cl::frontend
