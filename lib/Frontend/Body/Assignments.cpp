// Assignments, increments and decrements. In C++ they yield their target; in C, only a value.

#include "Body.h"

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

} // namespace

ir::Expr *Body::updatedValue(const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand) {
  if (usesWideIntegers(E))
    return wideUpdate(E, Old, Operand);
  const ir::Type *Ty = Old->Ty;
  if (const auto *Step = dyn_cast<UnaryOperator>(E))
    return M.convert(M.binary(Step->isIncrementOp() ? Op::Add : Op::Sub, Old, M.integer(1)), Ty);
  const auto *Compound = cast<CompoundAssignOperator>(E);
  Old = M.convert(Old, U.type(Compound->getComputationLHSType(), E->getExprLoc()));
  return convertNumber(M.binary(operationOf(Compound->getOpcode()), Old, Operand), Ty);
}

ir::Expr *Body::modifyBitField(const clang::Expr *E, const MemberExpr *Target) {
  const auto *Field = cast<FieldDecl>(Target->getMemberDecl());
  ir::Function *Set = U.bitFieldSetter(Field);
  const clang::Expr *Written = operandsOf(E).Source;
  ir::Expr *Operand = Written ? value(Written) : nullptr;
  ir::Block Code;
  if (Operand && !ir::isConstantExpression(Operand) &&
      (Written->HasSideEffects(Context) || Target->HasSideEffects(Context)))
    Operand = M.temporary("value", Operand, Code);
  if (Operand && !isa<CompoundAssignOperator>(E))
    return M.sequence(std::move(Code), M.call(Set, {M.addressOf(objectOf(Target)), Operand}));

  ir::Expr *Object = M.addressOf(stabilize(objectOf(Target), Code));
  ir::Expr *Old = M.call(U.bitFieldGetter(Field), ir::copy(M, Object));
  const auto *Step = dyn_cast<UnaryOperator>(E);
  if (!Step || Step->isPrefix())
    return M.sequence(std::move(Code), M.call(Set, {Object, updatedValue(E, Old, Operand)}));
  Old = M.temporary("old", Old, Code);
  Code.push_back(M.evaluate(M.call(Set, {Object, updatedValue(E, ir::copy(M, Old), nullptr)})));
  return M.sequence(std::move(Code), Old);
}

ir::Expr *Body::modify(const clang::Expr *E, bool AsPlace) {
  Operands Written = operandsOf(E);
  if (Written.Target->refersToBitField() && !AsPlace) {
    const clang::Expr *Target = unwrapAll(Written.Target);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Target))
      Target = cast<BindingDecl>(Reference->getDecl())->getBinding();
    if (const auto *Member = dyn_cast<MemberExpr>(Target))
      return modifyBitField(E, Member);
  }

  ir::Block Code;
  ir::Expr *Operand = Written.Source ? value(Written.Source) : nullptr;
  ir::Expr *Target =
      Written.TargetIsPointer ? M.deref(value(Written.Target)) : place(Written.Target);
  const auto *Compound = dyn_cast<CompoundAssignOperator>(E);
  bool Saturates = Compound && Target->Ty->isInteger() && Operand->Ty->isFloat();
  bool IsWide = (Compound || !Operand) && usesWideIntegers(E);
  // An empty class may share its byte with a member of another.
  bool IsEmpty = Target->Ty->isRecord() && Target->Ty->Rec->Fields.empty();
  if (AsPlace || Saturates || IsWide || IsEmpty) {
    bool Interferes = Operand && (Written.Source->HasSideEffects(Context) ||
                                  Written.Target->HasSideEffects(Context));
    if (Interferes)
      Operand = M.temporary("value", Operand, Code);
    if (AsPlace || IsWide || Interferes)
      Target = stabilize(Target, Code);
  }

  if (IsEmpty)
    return placeAfter(std::move(Code), Target);
  if (IsWide && !Operand && cast<UnaryOperator>(E)->isPostfix()) {
    ir::Expr *Old = M.temporary("old", ir::copy(M, Target), Code);
    Code.push_back(M.store(Target, wideUpdate(E, ir::copy(M, Old), nullptr)));
    return M.sequence(std::move(Code), Old);
  }
  ir::Expr *Store = nullptr;
  if (Saturates || IsWide) {
    Store = M.assign(Target, updatedValue(E, ir::copy(M, Target), Operand));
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
  return placeAfter(std::move(Code), ir::copy(M, Target));
}

} // namespace cu2cl::frontend
