// Maps classes to structs with the same layout: bases become members, bit-fields become integers.

#include "Names.h"

using namespace clang;

namespace cu2cl::frontend {

class Unit::RecordBuilder {
public:
  RecordBuilder(Unit &U, const RecordDecl *D)
      : U(U), M(U.M), D(D), Layout(U.Context.getASTRecordLayout(D)) {}

  /// Returns the fields, and tells the unit where each member went.
  std::vector<ir::Field> build() {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
      addBases(Class);
    SmallVector<const FieldDecl *> Fields(D->fields());
    for (ArrayRef<const FieldDecl *> Rest = Fields; !Rest.empty();) {
      U.noteImported(Rest.front());
      size_t Run = Rest.take_while([](const FieldDecl *F) { return F->isBitField(); }).size();
      if (Run == 0)
        addField(Rest.front());
      else
        addBitFields(Rest.take_front(Run), Run < Rest.size() ? offsetOf(Rest[Run]) / 8 : 0);
      Rest = Rest.drop_front(std::max<size_t>(Run, 1));
    }
    llvm::stable_sort(
        Members, [](const Member &A, const Member &B) { return A.Field.Offset < B.Field.Offset; });
    return finish();
  }

private:
  struct Member {
    ir::Field Field;
    /// The field or base that it stands for, or the bit-fields that it stores.
    SmallVector<const Decl *, 1> Sources;
  };

  uint64_t offsetOf(const FieldDecl *F) const { return Layout.getFieldOffset(F->getFieldIndex()); }

  void addBases(const CXXRecordDecl *Class) {
    if (Class->isDynamicClass() && !Layout.getPrimaryBase())
      Members.push_back({{"vtable", M.longType(), 0}});
    for (const CXXBaseSpecifier &Specifier : Class->bases()) {
      const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl()->getDefinition();
      if (Base->isEmpty() || Specifier.isVirtual())
        continue;
      std::string Name = Class->getNumBases() == 1 ? "base" : joinWords("base", tagName(Base));
      uint64_t Offset = Layout.getBaseClassOffset(Base).getQuantity();
      Members.push_back(
          {{Name, U.type(Specifier.getType(), Specifier.getBeginLoc()), Offset}, {Base}});
    }
  }

  std::string nameOf(const FieldDecl *F) const {
    const auto *Closure = dyn_cast<CXXRecordDecl>(D);
    if (Closure && Closure->isLambda()) {
      const LambdaCapture &Capture = *std::next(Closure->captures_begin(), F->getFieldIndex());
      return Capture.capturesVariable() ? Capture.getCapturedVar()->getName().str() : "self";
    }
    if (F == elementsOfStdArray(U.Context.getCanonicalTagType(D)))
      return "elements";
    if (F->getIdentifier())
      return F->getName().str();
    return F->getType()->isUnionType() ? "as" : "parts";
  }

  void addField(const FieldDecl *F) {
    if (F->isZeroSize(U.Context))
      return;
    QualType T = F->getType();
    const ir::Type *Ty =
        U.isRepresentable(T)
            ? U.withWrittenSizes(U.type(T, F->getLocation()), F->getTypeSourceInfo())
            : M.arrayOf(M.integerType(8, false), U.Context.getTypeSize(T) / 8);
    // Offsets are numbers in the output, so the sizes behind them cannot change.
    fixSizes(Ty);
    ir::Field Field{nameOf(F), M.withoutConst(Ty), offsetOf(F) / 8};
    if (!F->isImplicit()) {
      Field.Notes = U.Parsed->Comments.around(F->getSourceRange());
      if (std::exchange(LastStart, F->getBeginLoc()) == F->getBeginLoc())
        Field.Notes.Leading.clear();
    }
    Members.push_back({std::move(Field), {F}});
  }

  /// Stores a run of bit-fields in the widest integers that fit before the byte `Limit`.
  void addBitFields(ArrayRef<const FieldDecl *> Run, uint64_t Limit) {
    uint64_t Start = offsetOf(Run.front()) / 8, End = Start;
    for (const FieldDecl *F : Run) {
      End = std::max(End, llvm::divideCeil(offsetOf(F) + F->getBitWidthValue(), 8));
      if (isWideInteger(F->getType()))
        U.refuse(diag::UnsupportedType, F->getLocation(),
                 "a bit-field of a 128-bit type cannot be translated");
    }
    if (End == Start)
      return;
    Limit = std::max<uint64_t>(End, Limit ? Limit : Layout.getDataSize().getQuantity());
    uint64_t Width = std::min<uint64_t>(llvm::PowerOf2Ceil(End - Start), 8);
    while (Start % Width || llvm::alignTo(End, Width) > Limit ||
           int64_t(Width) > Layout.getAlignment().getQuantity())
      Width /= 2;
    const ir::Type *Ty = M.integerType(8 * Width, false);
    if (End - Start > Width)
      Ty = M.arrayOf(Ty, llvm::divideCeil(End - Start, Width));
    Members.push_back({{"bits", Ty, Start}, SmallVector<const Decl *, 1>(Run)});
  }

  std::vector<ir::Field> finish() {
    std::vector<ir::Field> Fields;
    for (auto [Index, Entry] : llvm::enumerate(Members)) {
      for (const Decl *Source : Entry.Sources) {
        const auto *Bits = dyn_cast<FieldDecl>(Source);
        if (Bits && Bits->isBitField())
          U.BitRanges[Bits] = {
              unsigned(Index), offsetOf(Bits) - 8 * Entry.Field.Offset,
              std::min(Bits->getBitWidthValue(), unsigned(U.Context.getTypeSize(Bits->getType())))};
        else
          U.FieldIndices[{D, Source}] = Index;
      }
      const ir::Field &F = Entry.Field;
      if (F.Ty->isRecord() && !D->isUnion() && Index + 1 < Members.size() &&
          Members[Index + 1].Field.Offset < F.Offset + F.Ty->size())
        F.Ty->Rec->TailReused = true;
      Fields.push_back(F);
    }
    return Fields;
  }

  Unit &U;
  ir::Module &M;
  const RecordDecl *D;
  const ASTRecordLayout &Layout;
  std::vector<Member> Members;
  SourceLocation LastStart;
};

ir::Record *Unit::record(const RecordDecl *Declared) {
  const RecordDecl *D = Declared->getDefinition();
  if (ir::Record *Known = Records.lookup(Declared->getCanonicalDecl()))
    return Known;
  ir::Record *Rec = M.create<ir::Record>();
  nameRecord(*this, D ? D : Declared, *Rec);
  Rec->Size = 1;
  if (D && !Whole.Options.Libraries.empty())
    Rec = Whole.LinkedRecords.try_emplace(linkName(D), Rec).first->second;
  Records[Declared->getCanonicalDecl()] = Rec;
  if (!D)
    return Rec;
  noteImported(D);
  if (D->isInvalidDecl())
    return Rec;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(D);
  Rec->IsUnion = D->isUnion();
  Rec->Anonymous = D->isAnonymousStructOrUnion() && D->getDeclContext()->isRecord();
  Rec->OneWord = annotation(D, "one-word").has_value();
  Rec->DescribesTexture = annotation(D, "texture").has_value();
  Rec->Size = Layout.getSize().getQuantity();
  Rec->Alignment = Layout.getAlignment().getQuantity();
  Rec->Fields = RecordBuilder(*this, D).build();
  return Rec;
}

std::optional<unsigned> Unit::fieldIndex(const FieldDecl *Field) {
  const RecordDecl *Owner = Field->getParent();
  if (type(Context.getCanonicalTagType(Owner), Field->getLocation())->isVector())
    return Field->getFieldIndex();
  auto Found = FieldIndices.find({Owner, Field});
  return Found == FieldIndices.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<unsigned> Unit::baseIndex(const CXXRecordDecl *Derived, const CXXRecordDecl *Base) {
  record(Derived);
  auto Found = FieldIndices.find({Derived->getDefinition(), Base->getDefinition()});
  return Found == FieldIndices.end() ? std::nullopt : std::optional(Found->second);
}

BitRange Unit::bitRange(const FieldDecl *Field) {
  record(Field->getParent());
  return BitRanges.lookup(Field);
}

} // namespace cu2cl::frontend
