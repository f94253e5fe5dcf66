// Maps C++ types to C types.

#include "Body/Constants.h"
#include "Names.h"
#include "Templates.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// OpenCL C aligns a vector to its size, and pads three components to four.
bool hasOpenClLayout(const Unit &U, const RecordDecl *D) {
  std::optional<unsigned> Count = vectorShape(U, D);
  if (!Count || (*Count != 2 && *Count != 4))
    return false;
  const ASTRecordLayout &Layout = U.Context.getASTRecordLayout(D);
  return Layout.getAlignment() == Layout.getSize();
}

/// The type under the syntax that changes nothing about it.
TypeLoc skipSugar(TypeLoc Written) {
  while (Written) {
    if (auto Alias = Written.getAs<TypedefTypeLoc>()) {
      const TypeSourceInfo *Source = Alias.getDecl()->getTypeSourceInfo();
      Written = Source ? Source->getTypeLoc() : TypeLoc();
    } else if (Written.getAs<QualifiedTypeLoc>() || Written.getAs<ParenTypeLoc>() ||
               Written.getAs<AttributedTypeLoc>() || Written.getAs<MacroQualifiedTypeLoc>() ||
               Written.getAs<AdjustedTypeLoc>()) {
      Written = Written.getNextTypeLoc();
    } else {
      break;
    }
  }
  return Written;
}

const ir::Type *applySizes(Body &Scope, ir::Module &M, const ir::Type *Ty, TypeLoc Written) {
  Written = skipSugar(Written);
  if (!Written || !(Ty->isArray() || Ty->isPointer()))
    return Ty;
  auto Array = Written.getAs<ArrayTypeLoc>();
  if (!Array && !Written.getAs<PointerTypeLoc>() && !Written.getAs<ReferenceTypeLoc>())
    return Ty;
  ir::Type Result = *Ty;
  Result.Element = applySizes(Scope, M, Ty->Element, Written.getNextTypeLoc());
  const clang::Expr *Size = Array ? Array.getSizeExpr() : nullptr;
  if (Size && !Size->isValueDependent() && isBuildTimeConstant(Scope, Size)) {
    ir::Expr *Count = ir::ignoreImplicit(integerConstant(Scope, Size));
    Scope.U.Macros.keepSize(Size);
    Count->Parenthesized = false;
    if (Ty->isArray() && (!Count->is(ir::Op::Integer) || Count->Parameter))
      Result.CountExpr = Count;
  }
  return M.type(Result);
}

} // namespace

std::optional<unsigned> vectorShape(const Unit &U, const RecordDecl *D) {
  static const llvm::StringSet<> Components = {"char",     "uchar",     "short", "ushort",
                                               "int",      "uint",      "long",  "ulong",
                                               "longlong", "ulonglong", "float", "double"};
  if (!D->getIdentifier() || !D->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !U.isLibrary(D) || !Components.contains(D->getName().drop_back()))
    return std::nullopt;
  char Digit = D->getName().back();
  return llvm::isDigit(Digit) ? std::optional<unsigned>(Digit - '0') : std::nullopt;
}

bool Unit::isRepresentable(QualType Written) const {
  const clang::Type *T = Written->getBaseElementTypeUnsafe();
  if (T->isIntegralOrEnumerationType())
    return !T->isBitIntType();
  if (T->isRealFloatingType())
    return !T->isHalfType() && !T->isFloat16Type() && !T->isBFloat16Type() && !T->isFloat128Type();
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl())
    return !Class->hasDefinition() || Class->getNumVBases() == 0;
  return T->isVoidType() || T->isNullPtrType() || T->isPointerType() || T->isReferenceType() ||
         T->isMemberPointerType() || T->isFunctionType();
}

const ir::Type *Unit::type(QualType T, SourceLocation At) {
  const ir::Type *Ty = unqualifiedType(T, At);
  if (Ty->isArray())
    return Ty;
  // C has no `mutable`.
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  bool Mutable = Class && Class->hasDefinition() && Class->hasMutableFields();
  return M.withQualifiers(withParameterName(*this, withTypedefName(Ty, T), T),
                          T.isConstQualified() && !Mutable, T.isVolatileQualified());
}

const ir::Type *Unit::unqualifiedType(QualType T, SourceLocation At) {
  if (T->isDependentType() || T->isUndeducedType() || T->containsErrors() ||
      T->isPlaceholderType()) {
    refuse(diag::InvalidCuda, At, "a kernel needs this type, which has errors");
    return M.intType();
  }
  if (const ArrayType *Array = Context.getAsArrayType(T)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return M.arrayOf(type(Array->getElementType(), At), Sized ? Sized->getZExtSize() : 0);
  }
  if (!isRepresentable(T)) {
    refuse(diag::UnsupportedType, At,
           "the type '" + T.getAsString() + "' has no counterpart in OpenCL C");
    return M.intType();
  }
  if (T->isVoidType())
    return M.voidType();
  if (T->isBooleanType())
    return M.boolType();
  if (isWideInteger(T))
    return wideIntegerType();
  if (const EnumDecl *Enum = T->getAsEnumDecl()) {
    // Without a fixed type an enumeration computes as int, though Clang stores it as unsigned.
    QualType Promoted = Enum->getPromotionType(), Stored = Enum->getIntegerType();
    bool AsPromoted =
        !Enum->isFixed() && Context.getTypeSize(Promoted) == Context.getTypeSize(Stored);
    return unqualifiedType(AsPromoted ? Promoted : Stored, At);
  }
  if (T->isIntegerType())
    return M.integerType(Context.getTypeSize(T), T->isSignedIntegerType());
  if (T->isRealFloatingType())
    return M.floatType(Context.getTypeSize(T) == 32 ? 32 : 64);
  if (const RecordDecl *Rec = T->getAsRecordDecl()) {
    if (hasOpenClLayout(*this, Rec))
      return M.vectorOf(unqualifiedType(Rec->field_begin()->getType(), At),
                        *vectorShape(*this, Rec));
    return M.recordType(record(Rec));
  }
  if (T->isNullPtrType())
    return M.pointerTo(M.voidType());
  // A function is known by its number, and a data member by its offset.
  if (T->isMemberPointerType() || T->isFunctionType() || T->getPointeeType()->isFunctionType())
    return M.longType();
  QualType Pointee = T->getPointeeType();
  return M.pointerTo(isRepresentable(Pointee) ? type(Pointee, At) : M.voidType());
}

const ir::Type *Unit::withTypedefName(const ir::Type *Ty, QualType T) {
  if (Ty->isPointer() || Ty->isRecord() || Ty->isVoid())
    return Ty;
  const auto *Alias = T->getAs<TypedefType>();
  const NamedDecl *D =
      Alias ? static_cast<const NamedDecl *>(Alias->getDecl()) : T->getAsEnumDecl();
  // What a class or function calls a type often depends on template arguments.
  if (!D || !D->getIdentifier() || isLibrary(D) ||
      (Alias && !D->getDeclContext()->getRedeclContext()->isFileContext()) ||
      D->getName() == ir::builtinTypeName(Ty))
    return Ty;
  ir::Typedef *&Name = Typedefs[D->getCanonicalDecl()];
  if (!Name) {
    Name = M.create<ir::Typedef>();
    Name->Underlying = Ty;
    nameEntity(*this, D, *Name);
    if (Alias)
      noteImported(D);
  }
  return M.withSugar(Ty, Name);
}

const ir::Type *Unit::withWrittenSizes(const ir::Type *Ty, const TypeSourceInfo *Written,
                                       Body *Scope) {
  if (!Written || !Ty->Element)
    return Ty;
  Body FileScope(*this);
  return applySizes(Scope ? *Scope : FileScope, M, Ty, Written->getTypeLoc());
}

} // namespace cu2cl::frontend
