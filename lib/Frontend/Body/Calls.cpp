// Calls of functions that have a body, directly or through a pointer or a vtable.

#include "Body.h"
#include "Decls/Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// An assignment evaluates its right side first, also when it is overloaded.
ir::Expr *inOperatorOrder(const CallExpr *E, ir::Expr *Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  Call->RightFirst = Operator && Operator->isAssignmentOp();
  return Call;
}

} // namespace

ir::Expr *Body::argument(const clang::Expr *E) {
  if (E->isPRValue())
    return isPassedByAddress(E->getType()) ? M.addressOf(materialize(E)) : value(E);
  // A named constant has no storage in the output, so a reference gets a copy.
  const auto *Reference = dyn_cast<DeclRefExpr>(unwrapAll(E));
  if (Reference && !Places.contains(Reference->getDecl()) && E->getType()->isArithmeticType())
    if (ir::Expr *Constant = namedValue(Reference->getDecl()))
      return M.addressOf(spill(Constant));
  return address(E);
}

ir::Expr *Body::invoke(ir::Function *Callee, ArrayRef<ir::Expr *> Leading,
                       ArrayRef<const clang::Expr *> Arguments) {
  SmallVector<ir::Expr *> Operands;
  llvm::copy_if(Leading, std::back_inserter(Operands), [](ir::Expr *Operand) { return Operand; });
  for (const clang::Expr *Argument : Arguments)
    Operands.push_back(argument(Argument));
  return M.call(Callee, Operands);
}

ir::Expr *Body::call(const CallExpr *E, ir::Expr *Result) {
  if (isa<CUDAKernelCallExpr>(E))
    return refuse(diag::DynamicParallelism, E, "a kernel cannot launch a kernel in OpenCL C 1.2");
  if (const auto *Pseudo = dyn_cast<CXXPseudoDestructorExpr>(E->getCallee()->IgnoreParens()))
    return effectsOf(Pseudo->getBase());
  Result = Result ? M.addressOf(Result) : nullptr;
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee)
    return pointerCall(E, Result);
  if (std::optional<StringRef> Reason = annotation(Callee, "refuse:")) {
    ir::Expr *Placeholder = refuse(diag::UnsupportedFunction, E, Reason->str());
    return E->isGLValue() ? M.addressOf(Placeholder) : Placeholder;
  }
  if (ir::Expr *Known = builtinCall(E, Callee))
    return Known;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Method && Method->isImplicitObjectMemberFunction())
    return methodCall(E, Method, Result);

  ir::Block Before;
  ArrayRef<const clang::Expr *> Arguments = argumentsOf(E);
  if (const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParenImpCasts()))
    discard(Member->getBase(), Before);
  else if (Method && Method->isStatic() && isa<CXXOperatorCallExpr>(E))
    discard(Arguments.consume_front(), Before);
  return M.sequence(
      std::move(Before),
      inOperatorOrder(E, invoke(U.function(Callee, E->getExprLoc()), Result, Arguments)));
}

ir::Expr *Body::methodCall(const CallExpr *E, const CXXMethodDecl *Method, ir::Expr *Result) {
  ArrayRef<const clang::Expr *> Arguments = argumentsOf(E);
  const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  const clang::Expr *Object = Member ? Member->getBase() : Arguments.consume_front();
  if (Method->isTrivial() && isa<CXXDestructorDecl>(Method))
    return effectsOf(Object);

  ir::Expr *Self = Member && Member->isArrow() ? value(Object) : address(Object);
  bool Virtual = Method->isVirtual() && !(Member && Member->hasQualifier()) &&
                 Method->getDevirtualizedMethod(Object, /*IsAppleKext=*/false) != Method;
  ir::Function *Callee = Virtual ? U.Whole.Indirect.virtualCall(U, Method, E->getExprLoc())
                                 : U.function(Method, E->getExprLoc());
  return inOperatorOrder(E, invoke(Callee, {Result, Self}, Arguments));
}

ir::Expr *Body::pointerCall(const CallExpr *E, ir::Expr *Result) {
  const clang::Expr *Target = E->getCallee()->IgnoreParens();
  ir::Expr *Self = nullptr;
  if (const auto *Bound = dyn_cast<BinaryOperator>(Target); Bound && Bound->isPtrMemOp()) {
    Self = Bound->getOpcode() == BO_PtrMemI ? value(Bound->getLHS()) : address(Bound->getLHS());
    Target = Bound->getRHS();
  }
  if (Target->getType()->getPointeeType().isNull())
    return unsupported(E);
  ir::Function *Dispatcher = U.Whole.Indirect.pointerCall(U, Target->getType(), E->getExprLoc());
  return invoke(Dispatcher, {value(Target), Result, Self}, argumentsOf(E));
}

} // namespace cu2cl::frontend
