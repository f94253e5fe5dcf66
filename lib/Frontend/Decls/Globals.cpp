// Variables that are not automatic, and named constants.

#include "Body/Constants.h"
#include "Construction.h"
#include "Names.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// OpenCL promises 64 KiB of constant memory, which all of a program's tables share.
constexpr uint64_t LargestBakedTable = 16384;

template <class AttrType> bool hasWritten(const Decl *D) {
  return llvm::any_of(D->specific_attrs<AttrType>(),
                      [](const Attr *A) { return !A->isImplicit(); });
}

bool isTextureReference(QualType T) {
  return T->isCUDADeviceBuiltinTextureType() || T->isCUDADeviceBuiltinSurfaceType();
}

const APValue *constantInitializer(const VarDecl *D) {
  const VarDecl *Initialized = nullptr;
  const clang::Expr *Init = D->getAnyInitializer(Initialized);
  if (!Init || Init->isValueDependent() || Init->containsErrors())
    return nullptr;
  return Initialized->evaluateValue();
}

/// Whether it is only braces around numbers, so that it can be printed as written.
bool isPlainTable(const clang::Expr *E) {
  if (const auto *List = dyn_cast<InitListExpr>(E->IgnoreImplicit()))
    return !needsPlace(List) && llvm::all_of(List->inits(), isPlainTable) &&
           (!List->hasArrayFiller() || isPlainTable(List->getArrayFiller()));
  return isa<ImplicitValueInitExpr, clang::StringLiteral>(E) || E->getType()->isArithmeticType();
}

bool isInTemplate(const Decl *D) {
  for (; !isa<TranslationUnitDecl>(D); D = cast<Decl>(D->getDeclContext())) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(D) ||
        (F && F->isTemplateInstantiation()))
      return true;
  }
  return false;
}

bool isInUsersFunction(const Unit &U, const Decl *D) {
  return D->getDeclContext()->getRedeclContext()->isFunctionOrMethod() && !U.isLibrary(D);
}

bool fitsInt(const ValueDecl *D) {
  const auto *Var = dyn_cast<VarDecl>(D);
  const APValue *Value = Var ? constantInitializer(Var) : nullptr;
  return Value && Value->isInt() && Value->getInt().isNonNegative() &&
         Value->getInt().getActiveBits() < 32;
}

ir::Expr *fileScopeConstant(Unit &U, const clang::Expr *E) {
  Body FileScope(U);
  return constant(FileScope, E);
}

ir::Expr *fileScopeInteger(Unit &U, const clang::Expr *E) {
  Body FileScope(U);
  return integerConstant(FileScope, E);
}

/// The dialect leaves a large array uninitialised, and notes how each element is constructed.
const ConstantExpr *commonElement(const VarDecl *D) {
  for (const auto *Note : D->specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == "cu2cl:each-element")
      return cast<ConstantExpr>(*Note->args_begin());
  return nullptr;
}

APValue filledWith(const ASTContext &Context, QualType T, const APValue &Element) {
  const ConstantArrayType *Array = Context.getAsConstantArrayType(T);
  if (!Array)
    return Element;
  APValue Filled(APValue::UninitArray(), 0, Array->getZExtSize());
  Filled.getArrayFiller() = filledWith(Context, Array->getElementType(), Element);
  return Filled;
}

ir::Storage storageOf(const VarDecl *D, const ir::Type *Ty) {
  if (D->hasAttr<CUDASharedAttr>())
    return D->hasExternalStorage() ? ir::Storage::DynamicShared : ir::Storage::Shared;
  bool InBank = hasWritten<CUDAConstantAttr>(D);
  if (Ty->leaf()->Const && !Ty->holds(ir::TypeKind::Pointer) && constantInitializer(D) &&
      (InBank || Ty->size() <= LargestBakedTable))
    return ir::Storage::Baked;
  return InBank ? ir::Storage::ConstantBank : ir::Storage::Device;
}

} // namespace

bool isDeviceVariable(const VarDecl *D) {
  return !D->hasAttr<CUDASharedAttr>() &&
         (hasWritten<CUDADeviceAttr>(D) || hasWritten<CUDAConstantAttr>(D) ||
          isTextureReference(D->getType()));
}

ir::Variable *Unit::global(const VarDecl *Declared) {
  if (ir::Variable *Known = Globals.lookup(Declared->getCanonicalDecl()))
    return Known;
  const VarDecl *D =
      Declared->getDefinition() ? Declared->getDefinition() : Declared->getMostRecentDecl();
  bool Shared = D->hasAttr<CUDASharedAttr>();
  ir::Variable *Var = M.create<ir::Variable>();
  if (Whole.Options.Relocatable && !Shared) {
    Var->LinkName = linkName(D);
    ir::Variable *Linked = Whole.LinkedVariables.try_emplace(Var->LinkName, Var).first->second;
    if (Linked != Var)
      return Globals[D->getCanonicalDecl()] = Linked;
  }
  Globals[D->getCanonicalDecl()] = Var;
  noteImported(D);
  nameEntity(*this, D, *Var);
  Var->Ty = withWrittenSizes(type(D->getType(), D->getLocation()), D->getTypeSourceInfo());
  Var->Kind = storageOf(D, Var->Ty);
  if (D->getMaxAlignment() / 8 > Var->Ty->alignment())
    Var->Alignment = D->getMaxAlignment() / 8;
  if (Shared)
    return Var;

  Var->Symbol = symbol(D);
  Var->CudaName = cudaName(D);
  Var->Managed = annotation(D, "managed").has_value();
  Var->Defined = D->getAnyInitializer() || D->hasDefinition();
  if (Var->Kind != ir::Storage::Baked || isDeviceVariable(D)) {
    fixSizes(Var->Ty);
    M.DeviceVariables.push_back(Var);
  }
  initializeGlobal(D, Var);
  return Var;
}

void Unit::initializeGlobal(const VarDecl *D, ir::Variable *Var) {
  const clang::Expr *Init = D->getAnyInitializer();
  const APValue *Value = constantInitializer(D);
  bool OnDevice = isDeviceVariable(D) || D->isStaticLocal();
  if (!OnDevice && !(Value && (Var->Ty->leaf()->Const || D->isConstexpr())))
    return refuse(diag::HostOnlyCode, D->getLocation(),
                  "device code uses the host variable '" + Var->CudaName + "'");
  if (!Var->Defined && !Whole.Options.Relocatable)
    return refuse(diag::UndefinedDeviceFunction, D->getLocation(),
                  "the device variable '" + Var->CudaName + "' is not defined in this file");
  if (const ConstantExpr *Element = commonElement(D)) {
    Macros.fix(Element);
    Var->Initializer = initialValue(filledWith(Context, D->getType(), Element->getAPValueResult()),
                                    D->getType(), D->getLocation());
  }
  if (!Init || isTextureReference(D->getType()) || (!Value && isEmptyConstruction(Init)))
    return;
  if (!Value)
    return refuse(diag::UnsupportedConstruct, Init->getExprLoc(),
                  "the initialiser of '" + Var->CudaName + "' is not a constant");
  if (Var->Kind == ir::Storage::Baked && isPlainTable(Init))
    Var->Written = fileScopeConstant(*this, Init);
  else
    Macros.fix(D);
  if (!growsWithZeros(Init))
    fixSizes(Var->Ty);
  Var->Initializer = initialValue(*Value, D->getType(), Init->getExprLoc());
}

ir::Constant *Unit::namedConstant(const ValueDecl *D, ir::Expr *Value) {
  ir::Constant *Const = M.create<ir::Constant>();
  nameEntity(*this, D, *Const);
  noteImported(D);
  const auto *Enum = dyn_cast<EnumDecl>(D->getDeclContext());
  if ((Enum && Enum->isScoped()) || D->getDeclContext()->isRecord())
    Const->Name = joinWords(tagName(cast<TagDecl>(D->getDeclContext())), Const->Name);
  Const->Group = Enum;
  Const->Value = Value;
  Const->Ty = M.valueType(Value->Ty);
  Const->IntegerValue = ir::integerValue(Value);
  Const->IsLocal = isInUsersFunction(*this, D);
  if (Const->IsLocal && !Enum)
    Const->Notes = {};
  // Its uses convert it back, which C mostly does by itself.
  if (Const->IsLocal && ir::sameType(Const->Ty, M.uintType()) && fitsInt(D))
    Const->Ty = M.intType();
  // C's only named integer constants are enumerators, which are ints.
  Const->IsMacro = !ir::sameType(Const->Ty, M.intType());
  return Const;
}

ir::Expr *Unit::constant(const ValueDecl *D, bool Named) {
  if (ir::Expr *Known = Constants.lookup(D->getCanonicalDecl()))
    return ir::copy(M, Known);
  const ir::Type *Ty = type(D->getType(), D->getLocation());
  ir::Expr *Value = nullptr;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
    const llvm::APSInt &Number = Enumerator->getInitVal();
    if (Number.isRepresentableByInt64() && llvm::isInt<32>(Number.getExtValue()))
      Ty = M.intType();
    if (Enumerator->getInitExpr() && !isLibrary(D)) {
      Value = fileScopeInteger(*this, Enumerator->getInitExpr());
    } else {
      Macros.fix(D);
      Value = M.integer(Number.extOrTrunc(64).getSExtValue(), Ty);
    }
  } else {
    const auto *Var = cast<VarDecl>(D);
    const APValue *Number = constantInitializer(Var);
    if (!Number)
      return nullptr;
    const clang::Expr *Init = Var->getAnyInitializer();
    Value = isLibrary(D)       ? constantValue(*Number, D->getType(), D->getLocation())
            : Ty->isIntegral() ? fileScopeInteger(*this, Init)
                               : fileScopeConstant(*this, Init);
  }
  Value = M.convert(Value, Ty);
  const auto *Var = dyn_cast<VarDecl>(D);
  bool Nameless =
      (isInTemplate(D) && !isInUsersFunction(*this, D)) ||
      (Var && Var->hasLocalStorage() && !Named) ||
      (isLibrary(D) && (D->getName().starts_with("_") ||
                        !D->getDeclContext()->getEnclosingNamespaceContext()->isTranslationUnit()));
  if (!Nameless)
    Value = M.convert(M.ref(namedConstant(D, Value)), Ty);
  Constants[D->getCanonicalDecl()] = Value;
  return ir::copy(M, Value);
}

} // namespace cu2cl::frontend
