#include "Body.h"

using namespace clang;

namespace cu2cl::frontend {

const ir::Type *Body::castTarget(const CastExpr *E) {
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(E);
  return U.withWrittenSizes(
      typeOf(E), Explicit && E->isPRValue() ? Explicit->getTypeInfoAsWritten() : nullptr, this);
}

ir::Expr *Body::convertNumber(ir::Expr *Value, const ir::Type *To) {
  if (!Value->Ty->isFloat() || !To->isInteger() || InConstant)
    return M.convert(Value, To);
  // NVIDIA's conversion saturates, at 32 bits or more; a cast in OpenCL C is undefined out of
  // range.
  const ir::Type *Wide = M.integerType(std::max<unsigned>(To->Bits, 32), To->Signed);
  return M.convert(M.builtin(ir::BuiltinKind::Pure,
                             "convert_" + ir::builtinTypeName(Wide) + "_sat($0)", Wide, Value),
                   To);
}

ir::Expr *Body::castValue(const CastExpr *E) {
  const clang::Expr *Operand = E->getSubExpr();
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    return value(Operand);
  case CK_ArrayToPointerDecay:
    return InConstant ? fold(E)
                      : M.decay(Operand->isGLValue() ? place(Operand) : materialize(Operand));
  case CK_FunctionToPointerDecay:
    return address(Operand);
  case CK_ToVoid:
    return effectsOf(Operand);
  case CK_NullToPointer:
  case CK_NullToMemberPointer: {
    U.Macros.ignore(Operand->getSourceRange());
    ir::Block Before;
    if (Operand->HasSideEffects(Context))
      discard(Operand, Before);
    return M.sequence(std::move(Before), E->getType()->isMemberDataPointerType()
                                             ? M.integer(-1, M.longType())
                                             : M.zero(typeOf(E)));
  }
  case CK_MemberPointerToBoolean:
    return M.binary(ir::Op::NotEqual, value(Operand),
                    M.integer(Operand->getType()->isMemberDataPointerType() ? -1 : 0));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return E->getType()->isPointerType()
               ? castAlongPath(value(Operand), E)
               : M.deref(castAlongPath(M.addressOf(materialize(Operand)), E));
  case CK_LValueToRValueBitCast: {
    ir::Block Code;
    ir::Expr *Copy = M.temporary("bits", value(Operand), Code);
    Copy->Var->Alignment =
        typeOf(E)->alignment() > Copy->Ty->alignment() ? typeOf(E)->alignment() : 0;
    return M.sequence(std::move(Code), M.deref(M.cast(M.addressOf(Copy), M.pointerTo(typeOf(E)))));
  }
  case CK_FloatingToIntegral:
    if (!InConstant && !E->isEvaluatable(Context))
      return convertNumber(value(Operand), typeOf(E));
    [[fallthrough]];
  case CK_NoOp:
  case CK_BitCast:
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_IntegralToPointer:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
  case CK_PointerToIntegral: {
    ir::Expr *Result = M.convert(value(Operand), castTarget(E));
    // Clang spells `(float)i` as an implicit cast inside an explicit one that does nothing.
    const auto *Implicit = dyn_cast<ImplicitCastExpr>(E);
    if (Result->is(ir::Op::Cast) && (!Implicit || Implicit->isPartOfExplicitCast()))
      Result->Implicit = false;
    return Result;
  }
  default:
    return unsupported(E);
  }
}

ir::Expr *Body::castPlace(const CastExpr *E) {
  switch (E->getCastKind()) {
  case CK_NoOp:
  case CK_LValueBitCast: {
    ir::Expr *Place = place(E->getSubExpr());
    const ir::Type *Ty = castTarget(E);
    bool Requalified = Ty->leaf()->Const < Place->Ty->leaf()->Const ||
                       Ty->leaf()->Volatile != Place->Ty->leaf()->Volatile;
    if (ir::sameType(Ty, Place->Ty) && !Requalified)
      return Place;
    return M.deref(M.cast(M.addressOf(Place), M.pointerTo(Ty)));
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return M.deref(castAlongPath(address(E->getSubExpr()), E));
  default:
    return unsupported(E);
  }
}

} // namespace cu2cl::frontend
