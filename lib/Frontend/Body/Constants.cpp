#include "Constants.h"
#include "Expressions.h"
#include "Locals.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {

/// A constant that names the one before it twice doubles the text that a compiler must read.
static bool expandsTooFar(const ir::Expr *Root) {
  constexpr unsigned MostNodes = 1000;
  unsigned Nodes = 0;
  auto Passes = [&](auto &Self, const ir::Expr *E) -> bool {
    return ir::contains(E, [&](const ir::Expr *Part) {
      return ++Nodes > MostNodes || (Part->Const && Part->Const->IsMacro && Part->Const->Value &&
                                     Self(Self, Part->Const->Value));
    });
  };
  return Passes(Passes, Root);
}

ir::Expr *fold(Body &B, const clang::Expr *E) {
  clang::Expr::EvalResult Result;
  bool Known = !E->isValueDependent() &&
               E->EvaluateAsRValue(Result, B.Context, /*InConstantContext=*/B.InConstant);
  if (!Known || Result.HasSideEffects)
    return B.unsupported(E);
  if (!isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr>(E))
    B.U.Macros.fix(E);
  return B.U.constantValue(Result.Val, E->getType(), E->getExprLoc());
}

ir::Expr *constant(Body &B, const clang::Expr *E) {
  if (E->containsErrors())
    return B.refuse(diag::InvalidCuda, E, "a kernel needs this constant, which has errors");
  llvm::SaveAndRestore Constant(B.InConstant, true);
  ir::Expr *Result = value(B, E);
  bool Fits = isa<InitListExpr>(E->IgnoreImplicit()) || !expandsTooFar(Result);
  return ir::isConstantExpression(Result) && Fits ? Result : fold(B, E);
}

ir::Expr *integerConstant(Body &B, const clang::Expr *E) {
  ir::Expr *Result = constant(B, E);
  auto UsesFloats = [](auto &Self, ir::Expr *Root) -> bool {
    return ir::contains(Root, [&](const ir::Expr *Part) {
      return Part->Ty->isFloat() || (Part->Const && Part->Const->IsMacro && Part->Const->Value &&
                                     Self(Self, Part->Const->Value));
    });
  };
  return UsesFloats(UsesFloats, Result) ? fold(B, E) : Result;
}

bool isBuildTimeConstant(const Body &B, const clang::Expr *E) {
  E = E->IgnoreParenCasts();
  if (!E->getType()->isIntegralOrEnumerationType() || E->containsErrors())
    return false;
  if (E->isEvaluatable(B.Context))
    return true;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    const auto *Var = dyn_cast<VarDecl>(Reference->getDecl());
    if (ir::Expr *Known = B.Names.Values.lookup(Reference->getDecl()))
      return ir::isConstantExpression(Known);
    return Var && !B.Names.Values.empty() && Var->isLocalVarDecl() && Var->getInit() &&
           isOnlyRead(B, Var) && isBuildTimeConstant(B, Var->getInit());
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  return ((Binary && !Binary->isAssignmentOp()) || isa<ConditionalOperator>(E)) &&
         llvm::all_of(E->children(), [&](const clang::Stmt *S) {
           return isBuildTimeConstant(B, cast<clang::Expr>(S));
         });
}

ir::Expr *measure(Body &B, const UnaryExprOrTypeTraitExpr *E) {
  ir::Module &M = B.M;
  if (E->getKind() != UETT_SizeOf)
    return fold(B, E);
  QualType T = E->getTypeOfArgument().getNonReferenceType();
  if (!B.U.isRepresentable(T) || T->isMemberPointerType() ||
      T->isSpecificBuiltinType(BuiltinType::LongDouble))
    return fold(B, E);
  const clang::Expr *Operand = E->isArgumentType() ? nullptr : E->getArgumentExpr()->IgnoreParens();
  const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Operand);
  const auto *Var = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  // Importing a class only to measure it would drag host types into the output.
  if (T->getBaseElementTypeUnsafe()->isRecordType() && !T.isTriviallyCopyableType(B.Context))
    return fold(B, E);
  const ir::Type *Ty = B.U.type(T, E->getExprLoc());
  if (!Operand)
    Ty = B.U.withWrittenSizes(Ty, E->getArgumentTypeInfo(), &B);
  else if (ir::Expr *Local = Var ? B.Names.Places.lookup(Var) : nullptr)
    Ty = Local->Ty;
  else if (Var && !Var->getType()->isReferenceType())
    Ty = B.U.withWrittenSizes(Ty, Var->getTypeSourceInfo(), &B);
  else if (Ty->isArray())
    return fold(B, E);
  if (!Ty->holds(ir::TypeKind::Pointer) && !Ty->isVoid() &&
      !(Ty->leaf()->isRecord() && B.U.isLibrary(T->getBaseElementTypeUnsafe()->getAsRecordDecl())))
    return M.sizeOf(Ty);
  fixSizes(Ty);
  return M.integer(int64_t(Ty->size()), M.ulongType());
}

} // namespace cu2cl::frontend
