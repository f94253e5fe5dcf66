// OpenCL C has no bit-fields, so each gets a function to read it and one to write it.

#include "Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

/// The part of a bit-field that lies in one storage integer.
struct Piece {
  ir::Expr *Storage;
  unsigned Shift;
  /// How many of the field's bits come before it.
  unsigned Position;
  uint64_t Mask;
};

std::vector<Piece> piecesOf(ir::Module &M, ir::Variable *Self, BitRange Range) {
  std::vector<Piece> Pieces;
  for (unsigned Done = 0; Done < Range.Width;) {
    ir::Expr *Storage = M.member(M.deref(M.ref(Self)), Range.Storage);
    unsigned Bits = Storage->Ty->leaf()->Bits, Shift = (Range.Offset + Done) % Bits;
    unsigned Width = std::min(Range.Width - Done, Bits - Shift);
    if (Storage->Ty->isArray())
      Storage = M.subscript(Storage, M.integer(int64_t((Range.Offset + Done) / Bits)));
    Pieces.push_back({Storage, Shift, Done, llvm::maskTrailingOnes<uint64_t>(Width)});
    Done += Width;
  }
  return Pieces;
}

ir::Expr *shifted(ir::Module &M, Op Direction, ir::Expr *Value, unsigned By) {
  return By ? M.binary(Direction, Value, M.integer(By)) : Value;
}

/// An unsigned type that holds both the field and its storage.
const ir::Type *workingType(ir::Module &M, const ir::Type *Field, const Piece &Part) {
  return M.integerType(std::max<unsigned>({32, Field->Bits, Part.Storage->Ty->Bits}), false);
}

ir::Function *declareAccessor(Unit &U, const FieldDecl *Field, StringRef Verb, bool Reads) {
  ir::Module &M = U.M;
  const ir::Type *Owner =
      M.withQualifiers(M.recordType(U.record(Field->getParent())), Reads, false);
  ir::Function *F = M.helperFunction("", U.type(Field->getType(), Field->getLocation()),
                                     {M.variable("self", M.pointerTo(Owner))});
  nameRecord(U, Field->getParent(), *F);
  F->Name = joinWords(joinWords(F->Name, Verb), Field->getName());
  F->Notes = {};
  return F;
}

} // namespace

ir::Function *Unit::bitFieldGetter(const FieldDecl *Field) {
  if (ir::Function *Known = Getters.lookup(Field))
    return Known;
  ir::Function *F = declareAccessor(*this, Field, "get", /*Reads=*/true);
  BitRange Range = bitRange(Field);
  ir::Expr *Value = nullptr;
  for (const Piece &Part : piecesOf(M, F->Parameters[0], Range)) {
    const ir::Type *Wide = workingType(M, F->Result, Part);
    ir::Expr *Bits = shifted(M, Op::Shr, M.convert(Part.Storage, Wide), Part.Shift);
    Bits = shifted(M, Op::Shl, M.binary(Op::BitAnd, Bits, M.hexadecimal(Part.Mask, Wide)),
                   Part.Position);
    Value = Value ? M.binary(Op::BitOr, Value, Bits) : Bits;
  }
  if (!Value)
    Value = M.zero(F->Result);
  if (Field->getType()->isSignedIntegerOrEnumerationType()) {
    unsigned Spare = Value->Ty->Bits - Range.Width;
    Value = M.cast(shifted(M, Op::Shl, Value, Spare), M.integerType(Value->Ty->Bits, true));
    Value = shifted(M, Op::Shr, Value, Spare);
  }
  F->Body = {M.stmt(ir::StmtKind::Return, M.convert(Value, F->Result))};
  return Getters[Field] = F;
}

ir::Function *Unit::bitFieldSetter(const FieldDecl *Field) {
  if (ir::Function *Known = Setters.lookup(Field))
    return Known;
  ir::Function *F = declareAccessor(*this, Field, "set", /*Reads=*/false);
  ir::Variable *Self = F->Parameters[0], *Value = M.variable("value", F->Result);
  F->Parameters.push_back(Value);
  for (const Piece &Part : piecesOf(M, Self, bitRange(Field))) {
    const ir::Type *Wide = workingType(M, F->Result, Part);
    ir::Expr *Bits = shifted(M, Op::Shr, M.convert(M.ref(Value), Wide), Part.Position);
    Bits =
        shifted(M, Op::Shl, M.binary(Op::BitAnd, Bits, M.hexadecimal(Part.Mask, Wide)), Part.Shift);
    ir::Expr *Others = M.expr(Op::Complement, Wide, M.hexadecimal(Part.Mask << Part.Shift, Wide));
    ir::Expr *Kept = M.binary(Op::BitAnd, ir::copy(M, Part.Storage), Others);
    F->Body.push_back(M.store(Part.Storage, M.binary(Op::BitOr, Kept, Bits)));
  }
  F->Body.push_back(M.stmt(ir::StmtKind::Return, M.call(bitFieldGetter(Field), M.ref(Self))));
  return Setters[Field] = F;
}

} // namespace cu2cl::frontend
