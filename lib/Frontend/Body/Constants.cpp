// Constant expressions.

#include "Body.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {

ir::Expr *Body::fold(const clang::Expr *E) {
  clang::Expr::EvalResult Result;
  bool Known = !E->isValueDependent() &&
               E->EvaluateAsRValue(Result, Context, /*InConstantContext=*/InConstant);
  if (!Known || Result.HasSideEffects)
    return unsupported(E);
  if (!isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr>(E))
    U.Macros.fix(E);
  return U.constantValue(Result.Val, E->getType(), E->getExprLoc());
}

ir::Expr *Body::constant(const clang::Expr *E) {
  if (E->containsErrors())
    return refuse(diag::InvalidCuda, E, "a kernel needs this constant, which has errors");
  llvm::SaveAndRestore Constant(InConstant, true);
  ir::Expr *Result = value(E);
  return ir::isConstantExpression(Result) ? Result : fold(E);
}

ir::Expr *Body::integerConstant(const clang::Expr *E) {
  ir::Expr *Result = constant(E);
  auto UsesFloats = [](auto &Self, ir::Expr *Root) -> bool {
    return ir::contains(Root, [&](const ir::Expr *Part) {
      return Part->Ty->isFloat() ||
             (Part->Const && Part->Const->Value && Self(Self, Part->Const->Value));
    });
  };
  return UsesFloats(UsesFloats, Result) ? fold(E) : Result;
}

bool Body::isBuildTimeConstant(const clang::Expr *E) const {
  E = E->IgnoreParenCasts();
  if (!E->getType()->isIntegralOrEnumerationType() || E->containsErrors())
    return false;
  if (E->isEvaluatable(Context))
    return true;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    const auto *Var = dyn_cast<VarDecl>(Reference->getDecl());
    if (ir::Expr *Known = Values.lookup(Reference->getDecl()))
      return ir::isConstantExpression(Known);
    return Var && !Values.empty() && Var->isLocalVarDecl() && Var->getInit() && isOnlyRead(Var) &&
           isBuildTimeConstant(Var->getInit());
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  return ((Binary && !Binary->isAssignmentOp()) || isa<ConditionalOperator>(E)) &&
         llvm::all_of(E->children(), [&](const clang::Stmt *S) {
           return isBuildTimeConstant(cast<clang::Expr>(S));
         });
}

ir::Expr *Body::measure(const UnaryExprOrTypeTraitExpr *E) {
  if (E->getKind() != UETT_SizeOf)
    return fold(E);
  QualType T = E->getTypeOfArgument().getNonReferenceType();
  if (!U.isRepresentable(T) || T->isMemberPointerType() ||
      T->isSpecificBuiltinType(BuiltinType::LongDouble))
    return fold(E);
  const clang::Expr *Operand = E->isArgumentType() ? nullptr : E->getArgumentExpr()->IgnoreParens();
  const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Operand);
  const auto *Var = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  // Importing a class only to measure it would drag host types into the output.
  if (T->getBaseElementTypeUnsafe()->isRecordType() && !T.isTriviallyCopyableType(Context))
    return fold(E);
  const ir::Type *Ty = U.type(T, E->getExprLoc());
  if (!Operand)
    Ty = U.withWrittenSizes(Ty, E->getArgumentTypeInfo(), this);
  else if (ir::Expr *Local = Var ? Places.lookup(Var) : nullptr)
    Ty = Local->Ty;
  else if (Var && !Var->getType()->isReferenceType())
    Ty = U.withWrittenSizes(Ty, Var->getTypeSourceInfo(), this);
  else if (Ty->isArray())
    return fold(E);
  if (!Ty->holds(ir::TypeKind::Pointer) && !Ty->isVoid() &&
      !(Ty->leaf()->isRecord() && U.isLibrary(T->getBaseElementTypeUnsafe()->getAsRecordDecl())))
    return M.sizeOf(Ty);
  fixSizes(Ty);
  return M.integer(int64_t(Ty->size()), M.ulongType());
}

} // namespace cu2cl::frontend
