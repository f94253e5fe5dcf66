#include "WideIntegers.h"
#include "Casts.h"
#include "Constants.h"
#include "Expressions.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The start of the name of a function that depends on the sign.
std::string prefixFor(QualType T) {
  return T->isSignedIntegerOrEnumerationType() ? "int128_" : "uint128_";
}

std::string functionFor(ir::Op Operation, QualType T) {
  static const std::map<ir::Op, const char *> ForAnySign = {
      {ir::Op::Add, "add"},    {ir::Op::Sub, "sub"},  {ir::Op::Mul, "mul"},   {ir::Op::Shl, "shl"},
      {ir::Op::BitAnd, "and"}, {ir::Op::BitOr, "or"}, {ir::Op::BitXor, "xor"}};
  if (auto Found = ForAnySign.find(Operation); Found != ForAnySign.end())
    return std::string("int128_") + Found->second;
  return prefixFor(T) + (Operation == ir::Op::Div   ? "div"
                         : Operation == ir::Op::Rem ? "rem"
                         : Operation == ir::Op::Shr ? "shr"
                                                    : "compare");
}

ir::Expr *wideCall(Unit &U, const std::string &Name, ArrayRef<ir::Expr *> Arguments,
                   const clang::Expr *Use) {
  ir::Function *Callee = U.support("cu2cl_" + Name, Use->getExprLoc());
  SmallVector<ir::Expr *, 2> Converted;
  for (auto [Argument, Parameter] : llvm::zip(Arguments, Callee->Parameters))
    Converted.push_back(U.M.convert(Argument, Parameter->Ty));
  return U.M.call(Callee, Converted);
}

ir::Expr *convertWide(Body &B, ir::Expr *Value, QualType From, QualType To,
                      const clang::Expr *Use) {
  ir::Module &M = B.M;
  const ir::Type *Ty = M.valueType(B.U.type(To, Use->getExprLoc()));
  if (isWideInteger(From) == isWideInteger(To))
    return convertNumber(B, Value, Ty);
  if (isWideInteger(To)) {
    const ir::Type *Source = Value->Ty->isFloat()     ? M.floatType(Value->Ty->Bits)
                             : Value->Ty->isInteger() ? M.integerType(64, Value->Ty->Signed)
                                                      : M.ulongType();
    return wideCall(B.U, "int128_from_" + ir::builtinTypeName(Source), Value, Use);
  }
  if (Ty->isBool())
    return wideCall(B.U, "int128_to_bool", Value, Use);
  if (Ty->isFloat())
    return wideCall(B.U, prefixFor(From) + (Ty->Bits == 32 ? "to_float" : "to_double"), Value, Use);
  return M.convert(M.member(Value, 0), Ty);
}

ir::Expr *wideBinary(Body &B, ir::Op Operation, ir::Expr *Left, QualType LeftType, ir::Expr *Right,
                     QualType RightType, const clang::Expr *Use) {
  ir::Module &M = B.M;
  // Only a shift and pointer arithmetic mix widths.
  if (Operation == ir::Op::Shl || Operation == ir::Op::Shr || Left->Ty->isPointer())
    Right = narrowed(M, Right, RightType);
  if (Right->Ty->isPointer())
    return M.binary(Operation, Right, narrowed(M, Left, LeftType));
  if (!isWideInteger(LeftType))
    return M.binary(Operation, Left, Right);
  ir::Expr *Result = wideCall(B.U, functionFor(Operation, LeftType), {Left, Right}, Use);
  return Result->Ty->isRecord() ? Result : M.binary(Operation, Result, M.integer(0));
}

} // namespace

bool isWideInteger(QualType T) {
  if (const EnumDecl *Enum = T->getAsEnumDecl(); Enum && Enum->isComplete())
    T = Enum->getIntegerType();
  return T->isSpecificBuiltinType(BuiltinType::Int128) ||
         T->isSpecificBuiltinType(BuiltinType::UInt128);
}

const ir::Type *Unit::wideIntegerType() {
  return type(lookUp("cu2cl_int128_make").front()->getReturnType(), {});
}

bool usesWideIntegers(const clang::Expr *E) {
  return isWideInteger(E->getType()) || llvm::any_of(E->children(), [](const clang::Stmt *Child) {
           const auto *Operand = dyn_cast_or_null<clang::Expr>(Child);
           return Operand && isWideInteger(Operand->getType());
         });
}

ir::Expr *narrowed(ir::Module &M, ir::Expr *Value, QualType T) {
  if (!isWideInteger(T))
    return Value;
  return M.convert(M.member(Value, 0), M.integerType(64, T->isSignedIntegerOrEnumerationType()));
}

ir::Expr *wideUpdate(Body &B, const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand) {
  if (const auto *Step = dyn_cast<UnaryOperator>(E))
    return wideCall(B.U, Step->isIncrementOp() ? "int128_add" : "int128_sub",
                    {Old, wideCall(B.U, "int128_from_ulong", B.M.integer(1), E)}, E);
  const auto *Compound = cast<CompoundAssignOperator>(E);
  QualType Target = Compound->getLHS()->getType(), Computed = Compound->getComputationLHSType();
  ir::Expr *Result =
      wideBinary(B, operationOf(Compound->getOpcode()), convertWide(B, Old, Target, Computed, E),
                 Computed, Operand, Compound->getRHS()->getType(), E);
  return convertWide(B, Result, Compound->getComputationResultType(), Target, E);
}

ir::Expr *wideOperation(Body &B, const clang::Expr *E) {
  if (!isa<CastExpr, UnaryOperator, BinaryOperator, ImplicitValueInitExpr>(E) ||
      !usesWideIntegers(E))
    return nullptr;
  if (B.InConstant || isa<ImplicitValueInitExpr>(E))
    return fold(B, E);
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    const clang::Expr *Operand = Cast->getSubExpr();
    if (llvm::is_contained({CK_ToVoid, CK_LValueToRValue, CK_LValueToRValueBitCast},
                           Cast->getCastKind()))
      return nullptr;
    return convertWide(B, value(B, Operand), Operand->getType(), E->getType(), E);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() != UO_Minus && Unary->getOpcode() != UO_Not)
      return nullptr;
    return wideCall(B.U, Unary->getOpcode() == UO_Minus ? "int128_negate" : "int128_not",
                    value(B, Unary->getSubExpr()), E);
  }
  const auto *Binary = cast<BinaryOperator>(E);
  if (Binary->isCommaOp())
    return nullptr;
  if (Binary->getOpcode() == BO_Cmp || Binary->isPtrMemOp())
    return B.unsupported(E);
  ir::Expr *Left = value(B, Binary->getLHS());
  return wideBinary(B, operationOf(Binary->getOpcode()), Left, Binary->getLHS()->getType(),
                    value(B, Binary->getRHS()), Binary->getRHS()->getType(), E);
}

} // namespace cu2cl::frontend
