#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

namespace cu2cl::ir {

const char *spaceName(SpaceSet Spaces) {
  switch (Spaces) {
  case GlobalSpace:
    return "global";
  case LocalSpace:
    return "local";
  case PrivateSpace:
    return "private";
  case ConstantSpace:
    return "constant";
  default:
    return "mixed";
  }
}

SpaceSet Variable::space() const {
  switch (Kind) {
  case Storage::Private:
  case Storage::LastError:
    return PrivateSpace;
  case Storage::Shared:
  case Storage::DynamicShared:
  case Storage::Scratch:
    return LocalSpace;
  case Storage::ConstantBank:
  case Storage::Baked:
    return ConstantSpace;
  default:
    return GlobalSpace;
  }
}

bool Record::hasOverlappingFields() const {
  if (IsUnion)
    return false;
  uint64_t End = 0;
  for (const Field &F : Fields) {
    if (F.Offset < End)
      return true;
    End = F.Offset + F.Ty->size();
  }
  return End > Size;
}

unsigned Record::append(std::string FieldName, const Type *Ty) {
  uint64_t End = Fields.empty() ? 0 : Fields.back().Offset + Fields.back().Ty->size();
  uint64_t Offset = llvm::alignTo(End, Ty->alignment());
  Fields.push_back({std::move(FieldName), Ty, Offset});
  Alignment = std::max(Alignment, Ty->alignment());
  Size = llvm::alignTo(Offset + Ty->size(), Alignment);
  return Fields.size() - 1;
}

uint64_t Type::size() const {
  if (isVector() || isArray())
    return Count * Element->size();
  if (isRecord())
    return Rec->Size;
  return isPointer() ? 8 : std::max(Bits / 8, 1);
}

uint64_t Type::alignment() const {
  if (isArray())
    return Element->alignment();
  return isRecord() ? Rec->Alignment : size();
}

bool Type::holds(TypeKind Part) const {
  const Type *Leaf = leaf();
  return Leaf->Kind == Part ||
         (Leaf->isRecord() &&
          llvm::any_of(Leaf->Rec->Fields, [&](const Field &F) { return F.Ty->holds(Part); }));
}

bool sameType(const Type *A, const Type *B) {
  if (A == B)
    return true;
  return A->Kind == B->Kind && A->Bits == B->Bits && A->Signed == B->Signed &&
         A->Spaces == B->Spaces && A->Count == B->Count && A->Rec == B->Rec &&
         A->Spelling == B->Spelling && (!A->Element || sameType(A->Element, B->Element));
}

std::string builtinTypeName(const Type *Ty) {
  if (Ty->isOpaque())
    return Ty->Spelling;
  if (Ty->isVector())
    return builtinTypeName(Ty->Element) + std::to_string(Ty->Count);
  if (Ty->isFloat())
    return Ty->isDouble() ? "double" : "float";
  if (!Ty->isInteger())
    return Ty->isBool() ? "bool" : "void";
  static const char *const Names[] = {"char", "short", "int", "long"};
  return std::string(Ty->Signed ? "" : "u") + Names[llvm::Log2_32(Ty->Bits / 8)];
}

std::string typeWord(const Type *Ty) {
  if (Ty->isPointer())
    return typeWord(Ty->Element) + "_ptr";
  if (Ty->isArray())
    return typeWord(Ty->Element) + "_" + std::to_string(Ty->Count);
  return Ty->isRecord() ? Ty->Rec->Name : builtinTypeName(Ty);
}

const Type *Module::type(const Type &T) {
  TypeKey Key{T.Kind,  T.Bits,      T.Signed, T.Const, T.Volatile, T.Spaces,   T.Element,
              T.Count, T.CountExpr, T.Rec,    T.Sugar, T.Spelling, T.Parameter};
  return &Types.try_emplace(Key, T).first->second;
}

const Type *Module::integerType(unsigned Bits, bool Signed) {
  return type({TypeKind::Integer, uint8_t(Bits), Signed});
}

const Type *Module::floatType(unsigned Bits) { return type({TypeKind::Float, uint8_t(Bits)}); }

const Type *Module::vectorOf(const Type *Element, unsigned Count) {
  Type T{TypeKind::Vector};
  T.Element = Element;
  T.Count = Count;
  return type(T);
}

const Type *Module::pointerTo(const Type *Pointee, SpaceSet Spaces) {
  Type T{TypeKind::Pointer};
  T.Element = Pointee;
  T.Spaces = Spaces;
  return type(T);
}

const Type *Module::arrayOf(const Type *Element, uint64_t Count, Expr *CountExpr) {
  Type T{TypeKind::Array};
  T.Element = Element;
  T.Count = Count;
  T.CountExpr = CountExpr;
  return type(T);
}

const Type *Module::recordType(Record *Rec) {
  Type T{TypeKind::Record};
  T.Rec = Rec;
  return type(T);
}

const Type *Module::opaqueType(llvm::StringRef Spelling) {
  Type T{TypeKind::Opaque, 64};
  T.Spelling = intern(Spelling);
  return type(T);
}

const Type *Module::withElement(const Type *Ty, const Type *Element) {
  Type T = *Ty;
  T.Element = Element;
  return type(T);
}

const Type *Module::withQualifiers(const Type *Ty, bool Const, bool Volatile) {
  if (Ty->isArray())
    return withElement(Ty, withQualifiers(Ty->Element, Const, Volatile));
  if (Ty->Const == Const && Ty->Volatile == Volatile)
    return Ty;
  Type T = *Ty;
  T.Const = Const;
  T.Volatile = Volatile;
  return type(T);
}

const Type *Module::withSugar(const Type *Ty, Typedef *Sugar) {
  Type T = *Ty;
  T.Sugar = Sugar;
  return type(T);
}

const Type *Module::asParameter(const Type *Ty, llvm::StringRef Name) {
  Type T = *Ty;
  T.Parameter = Name.empty() ? nullptr : intern(Name);
  return type(T);
}

void Module::forgetParameters() {
  for (auto &[Key, Ty] : Types) {
    Ty.Parameter = nullptr;
    if (Ty.CountExpr)
      forEachExpr(Ty.CountExpr, [](Expr *&E) { E->Parameter = nullptr; });
  }
}

const Type *Module::mayAlias(const Type *Ty) {
  if (Ty->isArray())
    return withElement(Ty, mayAlias(Ty->Element));
  if (Ty->isVoid() || (Ty->isInteger() && Ty->Bits == 8))
    return Ty;
  const Type *Plain = asParameter(withSugar(valueType(Ty), nullptr), "");
  Typedef *&Name = AliasingNames[Plain];
  if (!Name) {
    Name = create<Typedef>();
    Name->Name = typeWord(Plain) + "_alias";
    Name->Underlying = Plain;
    Name->MayAlias = true;
  }
  return withSugar(Ty, Name);
}

const Type *Module::withoutConst(const Type *Ty) {
  return withQualifiers(Ty, false, Ty->leaf()->Volatile);
}

const Type *Module::valueType(const Type *Ty) {
  if (Ty->Sugar && Ty->Sugar->MayAlias)
    Ty = Ty->Sugar->Underlying;
  return withQualifiers(Ty, false, false);
}

std::vector<Expr *> Module::arraySizes() const {
  std::vector<Expr *> Sizes;
  for (const auto &[Key, Ty] : Types)
    if (Ty.CountExpr)
      Sizes.push_back(Ty.CountExpr);
  return Sizes;
}

std::vector<Record *> Module::records() const {
  llvm::SetVector<Record *, std::vector<Record *>> Found;
  for (const auto &[Key, Ty] : Types)
    if (Ty.Rec)
      Found.insert(Ty.Rec);
  return Found.takeVector();
}

const Type *Module::promoted(const Type *Ty) {
  return Ty->isIntegral() && Ty->Bits < 32 ? intType() : valueType(Ty);
}

const Type *Module::commonType(const Type *A, const Type *B) {
  A = promoted(A);
  B = promoted(B);
  if (A->isFloat() != B->isFloat())
    return A->isFloat() ? A : B;
  if (A->Bits != B->Bits)
    return A->Bits > B->Bits ? A : B;
  return A->Signed && !B->Signed ? B : A;
}

} // namespace cu2cl::ir
