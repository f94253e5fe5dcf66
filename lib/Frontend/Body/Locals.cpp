#include "Locals.h"
#include "Constants.h"
#include "Decls/Construction.h"
#include "Decls/Names.h"
#include "Expressions.h"
#include "Objects/Lifetimes.h"
#include "Objects/Objects.h"
#include "Places.h"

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

const ir::Type *declaredType(Body &B, const VarDecl *D) {
  const ir::Type *Ty =
      B.U.withWrittenSizes(B.U.type(D->getType(), D->getLocation()), D->getTypeSourceInfo(), &B);
  for (QualType T = D->getType(); const ArrayType *Array = B.Context.getAsArrayType(T);
       T = Array->getElementType())
    if (const auto *Variable = dyn_cast<VariableArrayType>(Array);
        Variable && !isBuildTimeConstant(B, Variable->getSizeExpr()))
      B.U.refuse(
          diag::VariableLengthArray, D->getLocation(),
          "the size of '" + D->getNameAsString() +
              "' is not a constant; make it a macro, turn the "
              "kernel argument into one with --specialize KERNEL:ARG=MACRO, or allocate with "
              "new[]");
  return Ty;
}

void declareObject(Body &B, const VarDecl *D, const clang::Expr *Init, ir::Block &Out) {
  ir::Module &M = B.M;
  QualType T = D->getType()->isReferenceType() ? Init->getType() : D->getType();
  auto Construct = [&] {
    if (Init)
      B.Temporaries.fullStatement(
          [&](ir::Block &Code) { initialize(B, ir::copy(M, B.Names.Places[D]), Init, Code); }, Out);
  };
  if (B.Names.ResultPointer && D->isNRVOVariable()) {
    B.Names.Places[D] = M.deref(M.ref(B.Names.ResultPointer));
    return Construct();
  }
  ir::Variable *Var = localVariable(
      B, D, D->getType()->isReferenceType() ? B.U.type(T, D->getLocation()) : declaredType(B, D));
  B.Names.Places[D] = M.ref(Var);
  if (Init && !growsWithZeros(Init))
    fixSizes(Var->Ty);
  if (!Init || isEmptyConstruction(Init)) {
    Out.push_back(M.declare(Var));
  } else if (needsPlace(Init)) {
    B.Names.Places[D]->Ty = Var->Ty = M.withoutConst(Var->Ty);
    Out.push_back(M.declare(Var));
    Construct();
  } else {
    // A function can tell that it runs in a constant expression, and answer otherwise.
    bool Folds = D->getType()->isArithmeticType() && D->isUsableInConstantExpressions(B.Context) &&
                 anyNode(Init, llvm::IsaPred<CallExpr>);
    ir::Expr *Value =
        Folds ? constant(B, Init) : B.Temporaries.fullExpression([&] { return value(B, Init); });
    if (D->getType()->getContainedAutoType())
      B.Names.Places[D]->Ty = Var->Ty = withSizesOf(M, Var->Ty, Value->Ty);
    Out.push_back(M.declare(Var, Value));
  }
  if (T.isDestructedType()) {
    B.Names.Places[D]->Ty = Var->Ty = M.withoutConst(Var->Ty);
    ir::Block Code;
    destroy(B.U, M.ref(Var), T, D->getLocation(), Code);
    B.Scopes.pushCleanup(std::move(Code));
  }
}

/// The local constants that the sizes of a function's arrays depend on.
llvm::DenseSet<const VarDecl *> findArraySizes(const FunctionDecl *F) {
  llvm::DenseSet<const VarDecl *> Found;
  auto Follow = [&](const clang::Stmt *Root, auto &Again) -> void {
    anyNode(Root, [&](const clang::Stmt *S) {
      const auto *Reference = dyn_cast<DeclRefExpr>(S);
      const auto *Var = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
      if (Var && Var->isLocalVarDecl() && Found.insert(Var).second)
        Again(Var->getInit(), Again);
      return false;
    });
  };
  anyNode(F->getBody(), [&](const clang::Stmt *S) {
    if (const auto *Group = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Group->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getTypeSourceInfo())
          for (TypeLoc Part = Var->getTypeSourceInfo()->getTypeLoc(); Part;
               Part = Part.getNextTypeLoc())
            if (auto Array = Part.getAs<ArrayTypeLoc>())
              Follow(Array.getSizeExpr(), Follow);
    return false;
  });
  return Found;
}

/// Whether it is better a named constant than a variable, which no size in C can name.
bool isNamedConstant(Body &B, const VarDecl *D) {
  QualType T = D->getType();
  if (!B.Source || B.U.isLibrary(D) || !T.isConstQualified() || T.isVolatileQualified() ||
      !T->isArithmeticType() || isWideInteger(T) || !D->hasInit() ||
      D->getInit()->containsErrors() || D->hasAttr<CUDASharedAttr>())
    return false;
  if (D->isStaticLocal())
    return !isDeviceVariable(D) && D->evaluateValue();
  if (!T->isIntegerType() || !D->isUsableInConstantExpressions(B.Context))
    return false;
  if (!B.ArraySizes)
    B.ArraySizes = findArraySizes(B.Source);
  return B.ArraySizes->contains(D) && isOnlyRead(B, D);
}

void declareConstant(Body &B, const VarDecl *D, ir::Block &Out) {
  ir::Expr *Value = B.U.constant(D, /*Named=*/true);
  Out.push_back(B.M.stmt(ir::StmtKind::Empty));
  Out.back()->Const = ir::ignoreImplicit(Value)->Const;
}

} // namespace

void declarations(Body &B, const DeclStmt *S, ir::Block &Out) {
  size_t First = Out.size();
  for (const Decl *D : S->decls())
    if (const auto *Var = dyn_cast<VarDecl>(D))
      declare(B, Var, Out);
  for (size_t I = First + 1; I < Out.size(); ++I)
    Out[I]->JoinsPrevious = !S->isSingleDecl();
}

ir::Variable *localVariable(Body &B, const VarDecl *D, const ir::Type *Ty) {
  ir::Variable *Var = B.M.variable(localName(D), Ty);
  Var->Loc = B.U.location(D->getLocation());
  if (D->getMaxAlignment() / 8 > Ty->alignment())
    Var->Alignment = D->getMaxAlignment() / 8;
  return Var;
}

void declare(Body &B, const VarDecl *D, ir::Block &Out) {
  ir::Module &M = B.M;
  if (D->isInvalidDecl())
    return B.U.noteImported(D);
  if (isNamedConstant(B, D))
    return declareConstant(B, D, Out);
  if (!D->hasLocalStorage()) {
    if (!D->hasAttr<CUDASharedAttr>())
      return;
    ir::Variable *Shared = B.U.global(D);
    if (Shared->Kind == ir::Storage::Shared)
      Shared->Ty = declaredType(B, D);
    return Out.push_back(M.declare(Shared));
  }
  const clang::Expr *Init = D->getInit();
  const auto *Temporary = Init ? dyn_cast<MaterializeTemporaryExpr>(unwrapAll(Init)) : nullptr;
  if (!D->getType()->isReferenceType()) {
    if (!B.Stack.declareAsPrivateArray(D, Out))
      declareObject(B, D, Init, Out);
  } else if (Temporary) {
    // A reference to a temporary is just a variable.
    declareObject(B, D, Temporary->getSubExpr(), Out);
  } else {
    const ir::Type *Ty = declaredType(B, D);
    ir::Expr *Target = B.Temporaries.fullExpression([&] { return address(B, Init); });
    ir::Variable *Var = localVariable(B, D, withSizesOf(M, Ty, Target->Ty));
    Var->Alignment = 0;
    Out.push_back(M.declare(Var, Target));
    B.Names.Places[D] = Ty->isPointer() ? M.deref(M.ref(Var)) : M.ref(Var);
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Part : Parts->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(B, Holder, Out);
}

bool isOnlyRead(const Body &B, const ValueDecl *D) {
  return B.Source && !anyNode(B.Source->getBody(), [&](const clang::Stmt *Parent) {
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
