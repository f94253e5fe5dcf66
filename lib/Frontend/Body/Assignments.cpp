#include "Assignments.h"
#include "Casts.h"
#include "Expressions.h"
#include "Places.h"
#include "WideIntegers.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

struct Operands {
  const clang::Expr *Target;
  /// Null for an increment or decrement.
  const clang::Expr *Source;
  bool TargetIsPointer = false;
};

Operands operandsOf(const clang::Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return {Binary->getLHS(), Binary->getRHS()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return {Unary->getSubExpr(), nullptr};
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E)) {
    const clang::Expr *Object = Call->getImplicitObjectArgument();
    return {Object, Call->getArg(0), Object->getType()->isPointerType()};
  }
  return {cast<CallExpr>(E)->getArg(0), cast<CallExpr>(E)->getArg(1)};
}

Op stepOf(const UnaryOperator *E) {
  if (E->isPrefix())
    return E->isIncrementOp() ? Op::PreIncrement : Op::PreDecrement;
  return E->isIncrementOp() ? Op::PostIncrement : Op::PostDecrement;
}

ir::Expr *updatedValue(Body &B, const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand) {
  ir::Module &M = B.M;
  if (usesWideIntegers(E))
    return wideUpdate(B, E, Old, Operand);
  const ir::Type *Ty = Old->Ty;
  if (const auto *Step = dyn_cast<UnaryOperator>(E))
    return M.convert(M.binary(Step->isIncrementOp() ? Op::Add : Op::Sub, Old, M.integer(1)), Ty);
  const auto *Compound = cast<CompoundAssignOperator>(E);
  Old = M.convert(Old, B.U.type(Compound->getComputationLHSType(), E->getExprLoc()));
  return convertNumber(B, M.binary(operationOf(Compound->getOpcode()), Old, Operand), Ty);
}

ir::Expr *modifyBitField(Body &B, const clang::Expr *E, const MemberExpr *Target) {
  ir::Module &M = B.M;
  const auto *Field = cast<FieldDecl>(Target->getMemberDecl());
  ir::Function *Set = B.U.bitFieldSetter(Field);
  const clang::Expr *Written = operandsOf(E).Source;
  ir::Expr *Operand = Written ? value(B, Written) : nullptr;
  ir::Block Code;
  if (Operand && !ir::isConstantExpression(Operand) &&
      (Written->HasSideEffects(B.Context) || Target->HasSideEffects(B.Context)))
    Operand = M.temporary("value", Operand, Code);
  if (Operand && !isa<CompoundAssignOperator>(E))
    return M.sequence(std::move(Code), M.call(Set, {M.addressOf(objectOf(B, Target)), Operand}));

  ir::Expr *Object = M.addressOf(stabilize(M, objectOf(B, Target), Code));
  ir::Expr *Old = M.call(B.U.bitFieldGetter(Field), ir::copy(M, Object));
  const auto *Step = dyn_cast<UnaryOperator>(E);
  if (!Step || Step->isPrefix())
    return M.sequence(std::move(Code), M.call(Set, {Object, updatedValue(B, E, Old, Operand)}));
  Old = M.temporary("old", Old, Code);
  Code.push_back(M.evaluate(M.call(Set, {Object, updatedValue(B, E, ir::copy(M, Old), nullptr)})));
  return M.sequence(std::move(Code), Old);
}

} // namespace

ir::Expr *modify(Body &B, const clang::Expr *E, bool AsPlace) {
  ir::Module &M = B.M;
  Operands Written = operandsOf(E);
  if (Written.Target->refersToBitField() && !AsPlace) {
    const clang::Expr *Target = unwrapAll(Written.Target);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Target))
      Target = cast<BindingDecl>(Reference->getDecl())->getBinding();
    if (const auto *Member = dyn_cast<MemberExpr>(Target))
      return modifyBitField(B, E, Member);
  }

  ir::Block Code;
  ir::Expr *Operand = Written.Source ? value(B, Written.Source) : nullptr;
  ir::Expr *Target =
      Written.TargetIsPointer ? M.deref(value(B, Written.Target)) : place(B, Written.Target);
  const auto *Compound = dyn_cast<CompoundAssignOperator>(E);
  bool Saturates = Compound && Target->Ty->isInteger() && Operand->Ty->isFloat();
  bool IsWide = (Compound || !Operand) && usesWideIntegers(E);
  // An empty class may share its byte with a member of another.
  bool IsEmpty = Target->Ty->isRecord() && Target->Ty->Rec->Fields.empty();
  if (AsPlace || Saturates || IsWide || IsEmpty) {
    bool Interferes = Operand && (Written.Source->HasSideEffects(B.Context) ||
                                  Written.Target->HasSideEffects(B.Context));
    if (Interferes)
      Operand = M.temporary("value", Operand, Code);
    if (AsPlace || IsWide || Interferes)
      Target = stabilize(M, Target, Code);
  }

  if (IsEmpty)
    return placeAfter(M, std::move(Code), Target);
  if (IsWide && !Operand && cast<UnaryOperator>(E)->isPostfix()) {
    ir::Expr *Old = M.temporary("old", ir::copy(M, Target), Code);
    Code.push_back(M.store(Target, wideUpdate(B, E, ir::copy(M, Old), nullptr)));
    return M.sequence(std::move(Code), Old);
  }
  ir::Expr *Store = nullptr;
  if (Saturates || IsWide) {
    Store = M.assign(Target, updatedValue(B, E, ir::copy(M, Target), Operand));
  } else if (Compound) {
    Store = M.expr(Op::CompoundAssign, M.valueType(Target->Ty), {Target, Operand});
    Store->Operation = operationOf(Compound->getOpcode());
  } else {
    Store = Operand ? M.assign(Target, Operand)
                    : M.expr(stepOf(cast<UnaryOperator>(E)), M.valueType(Target->Ty), Target);
  }
  if (!AsPlace)
    return M.sequence(std::move(Code), Store);
  Code.push_back(M.evaluate(Store));
  return placeAfter(M, std::move(Code), ir::copy(M, Target));
}

} // namespace cu2cl::frontend
