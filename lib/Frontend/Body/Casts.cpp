#include "Casts.h"
#include "Constants.h"
#include "Expressions.h"
#include "Objects/Hierarchy.h"
#include "Objects/Lifetimes.h"
#include "Places.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

bool mayBeNull(const CastExpr *E) {
  const clang::Expr *Operand = E->getSubExpr()->IgnoreParenImpCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Operand);
  return E->getType()->isPointerType() && E->getCastKind() != CK_UncheckedDerivedToBase &&
         !isa<CXXThisExpr>(Operand) && !(Unary && Unary->getOpcode() == UO_AddrOf);
}

const ir::Type *castTarget(Body &B, const CastExpr *E) {
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(E);
  return B.U.withWrittenSizes(
      B.typeOf(E), Explicit && E->isPRValue() ? Explicit->getTypeInfoAsWritten() : nullptr, &B);
}

ir::Expr *castAlongPath(Body &B, ir::Expr *Pointer, const CastExpr *E) {
  ir::Module &M = B.M;
  bool Down = E->getCastKind() == CK_BaseToDerived;
  const CXXRecordDecl *Derived = classOf(Down ? E->getType() : E->getSubExpr()->getType());
  if (Derived->getNumVBases())
    return M.addressOf(
        B.refuse(diag::UnsupportedType, E, "a class with virtual bases cannot be translated"));
  int64_t Offset = 0;
  const CXXRecordDecl *Step = Derived;
  for (const CXXBaseSpecifier *Base : E->path())
    Offset += B.Context.getASTRecordLayout(std::exchange(Step, classOf(Base->getType())))
                  .getBaseClassOffset(classOf(Base->getType()))
                  .getQuantity();

  ir::Block Before;
  ir::Expr *Original = nullptr;
  if (Offset && mayBeNull(E)) {
    Original = Pointer->is(ir::Op::VariableRef) ? Pointer : M.temporary("pointer", Pointer, Before);
    Pointer = ir::copy(M, Original);
  }
  if (Down) {
    Pointer = downcast(B.U, Pointer, Derived, Offset);
  } else {
    Step = Derived;
    for (const CXXBaseSpecifier *Base : E->path())
      Pointer =
          M.addressOf(baseOf(B.U, M.deref(Pointer), std::exchange(Step, classOf(Base->getType())),
                             classOf(Base->getType())));
  }
  return Original
             ? M.sequence(std::move(Before), M.conditional(Original, Pointer, M.zero(Pointer->Ty)))
             : Pointer;
}

} // namespace

ir::Expr *convertNumber(Body &B, ir::Expr *Value, const ir::Type *To) {
  ir::Module &M = B.M;
  if (!Value->Ty->isFloat() || !To->isInteger() || B.InConstant)
    return M.convert(Value, To);
  if (M.Options.DemoteFp64)
    Value = M.convert(Value, M.floatType(32));
  // CUDA's conversion saturates, at 32 bits or more; a cast in OpenCL C is undefined out of
  // range.
  const ir::Type *Wide = M.integerType(std::max<unsigned>(To->Bits, 32), To->Signed);
  return M.convert(M.builtin(ir::BuiltinKind::Pure,
                             "convert_" + ir::builtinTypeName(Wide) + "_sat($0)", Wide, Value),
                   To);
}

ir::Expr *castValue(Body &B, const CastExpr *E) {
  ir::Module &M = B.M;
  const clang::Expr *Operand = E->getSubExpr();
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    return value(B, Operand);
  case CK_ArrayToPointerDecay:
    return B.InConstant
               ? fold(B, E)
               : M.decay(Operand->isGLValue() ? place(B, Operand) : materialize(B, Operand));
  case CK_FunctionToPointerDecay:
    return address(B, Operand);
  case CK_ToVoid:
    return effectsOf(B, Operand);
  case CK_NullToPointer:
  case CK_NullToMemberPointer: {
    ir::Block Before;
    if (Operand->HasSideEffects(B.Context))
      discard(B, Operand, Before);
    return M.sequence(std::move(Before), E->getType()->isMemberDataPointerType()
                                             ? M.integer(-1, M.longType())
                                             : M.zero(B.typeOf(E)));
  }
  case CK_MemberPointerToBoolean:
    return M.binary(ir::Op::NotEqual, value(B, Operand),
                    M.integer(Operand->getType()->isMemberDataPointerType() ? -1 : 0));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return E->getType()->isPointerType()
               ? castAlongPath(B, value(B, Operand), E)
               : M.deref(castAlongPath(B, M.addressOf(materialize(B, Operand)), E));
  case CK_LValueToRValueBitCast: {
    ir::Block Code;
    ir::Expr *Copy = M.temporary("bits", value(B, Operand), Code);
    Copy->Var->Alignment =
        B.typeOf(E)->alignment() > Copy->Ty->alignment() ? B.typeOf(E)->alignment() : 0;
    return M.sequence(std::move(Code),
                      M.deref(M.cast(M.addressOf(Copy), M.pointerTo(B.typeOf(E)))));
  }
  case CK_FloatingToIntegral:
    if (!B.InConstant && !E->isEvaluatable(B.Context))
      return convertNumber(B, value(B, Operand), B.typeOf(E));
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
    ir::Expr *Result = M.convert(value(B, Operand), castTarget(B, E));
    // Clang spells `(float)i` as an implicit cast inside an explicit one that does nothing.
    const auto *Implicit = dyn_cast<ImplicitCastExpr>(E);
    if (Result->is(ir::Op::Cast) && (!Implicit || Implicit->isPartOfExplicitCast()))
      Result->Implicit = false;
    return Result;
  }
  default:
    return B.unsupported(E);
  }
}

ir::Expr *castPlace(Body &B, const CastExpr *E) {
  ir::Module &M = B.M;
  switch (E->getCastKind()) {
  case CK_NoOp:
  case CK_LValueBitCast: {
    ir::Expr *Place = place(B, E->getSubExpr());
    const ir::Type *Ty = castTarget(B, E);
    bool Requalified = Ty->leaf()->Const < Place->Ty->leaf()->Const ||
                       Ty->leaf()->Volatile != Place->Ty->leaf()->Volatile;
    if (ir::sameType(Ty, Place->Ty) && !Requalified)
      return Place;
    return M.deref(M.cast(M.addressOf(Place), M.pointerTo(Ty)));
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return M.deref(castAlongPath(B, address(B, E->getSubExpr()), E));
  default:
    return B.unsupported(E);
  }
}

} // namespace cu2cl::frontend
