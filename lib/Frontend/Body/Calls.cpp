#include "Calls.h"
#include "Builtins.h"
#include "Decls/Construction.h"
#include "Decls/Names.h"
#include "Expressions.h"
#include "Launches.h"
#include "Objects/Lifetimes.h"
#include "Places.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// An assignment evaluates its right side first, also when it is overloaded.
ir::Expr *inOperatorOrder(const CallExpr *E, ir::Expr *Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  Call->RightFirst = Operator && Operator->isAssignmentOp();
  return Call;
}

ir::Expr *methodCall(Body &B, const CallExpr *E, const CXXMethodDecl *Method, ir::Expr *Result) {
  ArrayRef<const clang::Expr *> Arguments = argumentsOf(E);
  const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  const clang::Expr *Object = Member ? Member->getBase() : Arguments.consume_front();
  if (Method->isTrivial() && isa<CXXDestructorDecl>(Method))
    return effectsOf(B, Object);

  ir::Expr *Self = Member && Member->isArrow() ? value(B, Object) : address(B, Object);
  bool Virtual = Method->isVirtual() && !(Member && Member->hasQualifier()) &&
                 Method->getDevirtualizedMethod(Object, /*IsAppleKext=*/false) != Method;
  ir::Function *Callee = Virtual ? B.U.Whole.Indirect.virtualCall(B.U, Method, E->getExprLoc())
                                 : B.U.function(Method, E->getExprLoc());
  return inOperatorOrder(E, invoke(B, Callee, {Result, Self}, Arguments));
}

ir::Expr *pointerCall(Body &B, const CallExpr *E, ir::Expr *Result) {
  const clang::Expr *Target = E->getCallee()->IgnoreParens();
  ir::Expr *Self = nullptr;
  if (const auto *Bound = dyn_cast<BinaryOperator>(Target); Bound && Bound->isPtrMemOp()) {
    Self =
        Bound->getOpcode() == BO_PtrMemI ? value(B, Bound->getLHS()) : address(B, Bound->getLHS());
    Target = Bound->getRHS();
  }
  if (Target->getType()->getPointeeType().isNull())
    return B.unsupported(E);
  ir::Function *Dispatcher =
      B.U.Whole.Indirect.pointerCall(B.U, Target->getType(), E->getExprLoc());
  return invoke(B, Dispatcher, {value(B, Target), Result, Self}, argumentsOf(E));
}

} // namespace

ir::Expr *argument(Body &B, const clang::Expr *E) {
  ir::Module &M = B.M;
  if (E->isPRValue())
    return isPassedByAddress(E->getType()) ? M.addressOf(materialize(B, E)) : value(B, E);
  // A named constant has no storage in the output, so a reference gets a copy.
  const auto *Reference = dyn_cast<DeclRefExpr>(unwrapAll(E));
  if (Reference && !B.Names.Places.contains(Reference->getDecl()) &&
      E->getType()->isArithmeticType())
    if (ir::Expr *Constant = namedValue(B, Reference->getDecl()))
      return M.addressOf(spill(M, Constant));
  return address(B, E);
}

ir::Expr *invoke(Body &B, ir::Function *Callee, ArrayRef<ir::Expr *> Leading,
                 ArrayRef<const clang::Expr *> Arguments) {
  SmallVector<ir::Expr *> Operands;
  llvm::copy_if(Leading, std::back_inserter(Operands), [](ir::Expr *Operand) { return Operand; });
  // What goes to an ellipsis is never read.
  ir::Block Unread, Before;
  for (const clang::Expr *Argument : Arguments)
    if (Operands.size() < Callee->Parameters.size())
      Operands.push_back(argument(B, Argument));
    else
      discard(B, Argument, Unread);
  if (!Unread.empty())
    for (ir::Expr *&Operand : Operands)
      Operand = B.M.temporary("argument", Operand, Before);
  ir::append(Before, Unread);
  return B.M.sequence(std::move(Before), B.M.call(Callee, Operands));
}

ir::Expr *call(Body &B, const CallExpr *E, ir::Expr *Result) {
  ir::Module &M = B.M;
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return deviceLaunch(B, Launch);
  if (const auto *Pseudo = dyn_cast<CXXPseudoDestructorExpr>(E->getCallee()->IgnoreParens()))
    return effectsOf(B, Pseudo->getBase());
  Result = Result ? M.addressOf(Result) : nullptr;
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee)
    return pointerCall(B, E, Result);
  if (std::optional<StringRef> Reason = annotation(Callee, "refuse:")) {
    ir::Expr *Placeholder = B.refuse(diag::UnsupportedFunction, E, Reason->str());
    return E->isGLValue() ? M.addressOf(Placeholder) : Placeholder;
  }
  if (Callee->getIdentifier() && Callee->getName() == "cudaDeviceSynchronize" &&
      B.U.isLibrary(Callee))
    return B.refuse(diag::DynamicParallelism, E, "a kernel cannot wait for its launches");
  if (ir::Expr *Known = builtinCall(B, E, Callee))
    return Known;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Method && Method->isImplicitObjectMemberFunction())
    return methodCall(B, E, Method, Result);

  ir::Block Before;
  ArrayRef<const clang::Expr *> Arguments = argumentsOf(E);
  if (const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParenImpCasts()))
    discard(B, Member->getBase(), Before);
  else if (Method && Method->isStatic() && isa<CXXOperatorCallExpr>(E))
    discard(B, Arguments.consume_front(), Before);
  return M.sequence(
      std::move(Before),
      inOperatorOrder(E, invoke(B, B.U.function(Callee, E->getExprLoc()), Result, Arguments)));
}

} // namespace cu2cl::frontend
