// Turns values that Clang computed into initialisers.

#include "Unit.h"
#include "cu2cl/IR/FloatBits.h"

#include <cmath>

using namespace clang;

namespace cu2cl::frontend {

class Unit::ValueBuilder {
public:
  ValueBuilder(Unit &U, SourceLocation At, bool ForVariable)
      : U(U), M(U.M), At(At), ForVariable(ForVariable) {}

  ir::Expr *build(const APValue &Value, QualType T) {
    const ir::Type *Ty = M.valueType(U.type(T, At));
    if (Value.isInt() && isWideInteger(T)) {
      auto Word = [&](unsigned Bit) {
        return M.hexadecimal(Value.getInt().extOrTrunc(128).extractBitsAsZExtValue(64, Bit),
                             M.ulongType());
      };
      return M.expr(ir::Op::List, Ty, {Word(0), Word(64)});
    }
    if (Value.isInt())
      return M.integer(Value.getInt().extOrTrunc(64).getSExtValue(), Ty);
    if (Value.isFloat()) {
      llvm::APFloat Number = Value.getFloat();
      if (Number.isNaN() && &Number.getSemantics() == &llvm::APFloat::IEEEsingle())
        return M.floating(ir::widenedNan(Number.bitcastToAPInt().getZExtValue()), Ty);
      if (&Number.getSemantics() == &llvm::APFloat::IEEEdouble())
        return M.floating(llvm::bit_cast<double>(Number.bitcastToAPInt().getZExtValue()), Ty);
      bool Inexact = false;
      Number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &Inexact);
      return M.floating(Number.convertToDouble(), Ty);
    }
    if (Value.isArray())
      return array(Value, T, Ty);
    if (Value.isStruct() || Value.isUnion())
      return record(Value, T->getAsCXXRecordDecl(), Ty);
    if (Value.isLValue())
      return address(Value, Ty);
    if (Value.isMemberPointer())
      return U.Whole.Indirect.memberPointer(U, Value.getMemberPointerDecl(), T, At);
    return Value.hasValue() ? refuse("a constant of this type", Ty) : M.zero(Ty);
  }

private:
  ir::Expr *refuse(const std::string &What, const ir::Type *Ty) {
    U.refuse(diag::UnsupportedConstruct, At, What + " cannot be translated");
    return M.zero(Ty);
  }

  static bool isZero(const ir::Expr *E) {
    if (E->is(ir::Op::Float))
      return E->FloatValue == 0 && !std::signbit(E->FloatValue);
    return E->is(ir::Op::Null) || (E->is(ir::Op::Integer) && E->IntegerValue == 0) ||
           (E->is(ir::Op::List) && E->Operands.empty());
  }

  static ir::Expr *trimmed(ir::Expr *List) {
    while (!List->Operands.empty() && isZero(List->Operands.back()))
      List->Operands.pop_back();
    return List;
  }

  ir::Expr *array(const APValue &Value, QualType T, const ir::Type *Ty) {
    QualType Element = U.Context.getAsArrayType(T)->getElementType();
    ir::Expr *List = M.zero(Ty);
    // No pass changes the numbers in a variable's initial value, so equal elements can be one.
    bool Shares = ForVariable && !Ty->holds(ir::TypeKind::Pointer);
    llvm::FoldingSetNodeID Previous;
    for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I) {
      const APValue &Part = Value.getArrayInitializedElt(I);
      llvm::FoldingSetNodeID Contents;
      if (Shares)
        Part.Profile(Contents);
      bool Repeats = Shares && I > 0 && Contents == Previous;
      List->Operands.push_back(Repeats ? List->Operands.back() : build(Part, Element));
      Previous = std::move(Contents);
    }
    ir::Expr *Filler = Value.hasArrayFiller() ? build(Value.getArrayFiller(), Element) : nullptr;
    while (Filler && !isZero(Filler) && List->Operands.size() < Value.getArraySize())
      List->Operands.push_back(Shares ? Filler : ir::copy(M, Filler));
    return trimmed(List);
  }

  void setBits(ir::Expr *Storage, BitRange Range, uint64_t Bits) {
    unsigned Width = Storage->Ty->leaf()->Bits;
    for (unsigned I = 0; I < Range.Width; ++I) {
      uint64_t Bit = Range.Offset + I;
      while (Storage->Ty->isArray() && Storage->Operands.size() <= Bit / Width)
        Storage->Operands.push_back(M.zero(Storage->Ty->Element));
      ir::Expr *Word = Storage->Ty->isArray() ? Storage->operand(Bit / Width) : Storage;
      Word->IntegerValue |= int64_t((Bits >> I & 1) << Bit % Width);
    }
  }

  ir::Expr *record(const APValue &Value, const CXXRecordDecl *Class, const ir::Type *Ty) {
    if (!Ty->isVector() && (!Ty->isRecord() || Class->isDynamicClass()))
      return refuse("a constant object with virtual functions", Ty);
    ir::Expr *List = M.zero(Ty);
    for (size_t I = 0; I < (Ty->isVector() ? Ty->Count : Ty->Rec->Fields.size()); ++I)
      List->Operands.push_back(M.zero(Ty->isVector() ? Ty->Element : Ty->Rec->Fields[I].Ty));
    auto Set = [&](const FieldDecl *Field, const APValue &Part) -> std::optional<unsigned> {
      if (Field->isBitField() && Part.isInt()) {
        BitRange Range = U.bitRange(Field);
        setBits(List->operand(Range.Storage), Range, Part.getInt().extOrTrunc(64).getZExtValue());
        return Range.Storage;
      }
      std::optional<unsigned> Index = U.fieldIndex(Field);
      if (Index)
        List->Operands[*Index] = build(Part, Field->getType());
      return Index;
    };
    if (Value.isUnion()) {
      auto Index =
          Value.getUnionField() ? Set(Value.getUnionField(), Value.getUnionValue()) : std::nullopt;
      if (!Index)
        return M.zero(Ty);
      List->Index = *Index;
      List->Operands = {List->operand(*Index)};
      return List;
    }
    for (auto [I, Base] : llvm::enumerate(Class->bases()))
      if (auto Index = U.baseIndex(Class, Base.getType()->getAsCXXRecordDecl()))
        List->Operands[*Index] = build(Value.getStructBase(I), Base.getType());
    for (const FieldDecl *Field : Class->fields())
      Set(Field, Value.getStructField(Field->getFieldIndex()));
    if (Ty->isRecord() && Ty->Rec->hasOverlappingFields() && !trimmed(List)->Operands.empty())
      return refuse("a constant object with members in the padding of its base", Ty);
    return trimmed(List);
  }

  ir::Expr *address(const APValue &Value, const ir::Type *Ty) {
    APValue::LValueBase Base = Value.getLValueBase();
    int64_t Offset = Value.getLValueOffset().getQuantity();
    if (!Base)
      return Offset ? M.cast(M.integer(Offset, M.longType()), Ty) : M.zero(Ty);
    const auto *D = Base.dyn_cast<const ValueDecl *>();
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(D))
      return U.Whole.Indirect.functionNumber(U, F, At);
    const auto *Var = dyn_cast_or_null<VarDecl>(D);
    const auto *Text = dyn_cast_or_null<clang::StringLiteral>(Base.dyn_cast<const clang::Expr *>());
    if (!Text && (!Var || Var->hasLocalStorage()))
      return refuse("the address of this object in a constant", Ty);
    ir::Expr *Pointer =
        Text ? M.decay(M.string(Text->getBytes())) : M.addressOf(M.ref(U.global(Var)));
    if (Offset)
      Pointer =
          M.binary(ir::Op::Add, M.convert(Pointer, M.pointerTo(M.charType())), M.integer(Offset));
    return M.convert(Pointer, Ty);
  }

  Unit &U;
  ir::Module &M;
  SourceLocation At;
  bool ForVariable;
};

ir::Expr *Unit::constantValue(const APValue &Value, QualType T, SourceLocation At) {
  return ValueBuilder(*this, At, /*ForVariable=*/false).build(Value, T);
}

ir::Expr *Unit::initialValue(const APValue &Value, QualType T, SourceLocation At) {
  return ValueBuilder(*this, At, /*ForVariable=*/true).build(Value, T);
}

} // namespace cu2cl::frontend
