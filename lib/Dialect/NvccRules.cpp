// An attribute of our own is pushed onto every declaration. Its handler runs after those of CUDA's
// attributes, and before Clang compares the declaration with earlier ones.

#include "NvccRules.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// After each of these, Clang goes on with the tree that nvcc would have built.
constexpr clang::diag::kind ToleratedErrors[] = {
    clang::diag::err_asm_invalid_escape,           // "%laneid" for "%%laneid"
    clang::diag::err_cuda_extern_shared,           // extern __shared__ int sized[32];
    clang::diag::err_cuda_nonstatic_constdev,      // __device__ __shared__ int local;
    clang::diag::err_pragma_attribute_no_pop_eof,  // The push below
    clang::diag::err_pragma_loop_precedes_nonloop, // A stray #pragma unroll
    clang::diag::err_switch_into_protected_scope}; // case 0: int x = 1; break; case 1:

template <class Space> void copySpace(const FunctionDecl *From, FunctionDecl *To) {
  const Space *Written = From->getAttr<Space>();
  if (!Written || Written->isImplicit() || To->hasAttr<Space>())
    return;
  Space *Copy = Written->clone(To->getASTContext());
  Copy->setInherited(true);
  To->addAttr(Copy);
}

void copySpaces(const FunctionDecl *From, FunctionDecl *To) {
  copySpace<CUDAHostAttr>(From, To);
  copySpace<CUDADeviceAttr>(From, To);
}

bool isUsers(const Decl *D) {
  return !D->getASTContext().getSourceManager().isInSystemHeader(D->getLocation());
}

bool isExplicitSpecialization(const FunctionDecl *F) {
  unsigned Lists = F->getNumTemplateParameterLists();
  return Lists && F->getTemplateParameterList(Lists - 1)->empty();
}

/// To Clang, declarations with different execution spaces are overloads. To nvcc they are one
/// function, with every space that any of them names.
void mergeSpaces(Sema &S, FunctionDecl *New) {
  SmallVector<FunctionDecl *> Specialized;
  for (NamedDecl *Found : New->getDeclContext()->getRedeclContext()->lookup(New->getDeclName())) {
    FunctionDecl *Old = Found->getAsFunction();
    if (!Old || Old->isInvalidDecl() || Old->hasAttr<CUDAGlobalAttr>() || !isUsers(Old))
      continue;
    if (isExplicitSpecialization(New) &&
        (Old->getDescribedFunctionTemplate() || Old->getMemberSpecializationInfo()) &&
        Old->getNumParams() == New->getNumParams()) {
      Specialized.push_back(Old);
    } else if (!Old->isDefined() && !S.IsOverload(New, Old, /*UseMemberUsingDeclRules=*/false,
                                                  /*ConsiderCudaAttrs=*/false)) {
      copySpaces(Old, New);
      for (FunctionDecl *Earlier : Old->redecls())
        copySpaces(New, Earlier);
    }
  }
  // Clang has not yet chosen the template, so they must all agree.
  auto SpacesOf = [](const FunctionDecl *F) {
    return std::pair(F->hasAttr<CUDAHostAttr>(), F->hasAttr<CUDADeviceAttr>());
  };
  if (!Specialized.empty() && llvm::all_equal(llvm::map_range(Specialized, SpacesOf)))
    copySpaces(Specialized.front(), New);
}

/// Clang marks the function as defaulted only later.
bool isWrittenAsDefaulted(Sema &S, const FunctionDecl *F) {
  if (!isa<CXXMethodDecl>(F) || F->isOutOfLine() || !F->getTypeSourceInfo())
    return false;
  SourceLocation At = F->getTypeSourceInfo()->getTypeLoc().getEndLoc();
  for (StringRef Expected : {"=", "default"}) {
    std::optional<Token> Next = Lexer::findNextToken(At, S.getSourceManager(), S.getLangOpts());
    if (!Next || S.getPreprocessor().getSpelling(*Next) != Expected)
      return false;
    At = Next->getLocation();
  }
  return true;
}

void adaptFunction(Sema &S, FunctionDecl *F) {
  if (F->hasAttr<CUDAGlobalAttr>())
    return;
  // nvcc infers the spaces of such a function, whatever they say.
  if (isWrittenAsDefaulted(S, F))
    return F->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  mergeSpaces(S, F);
}

/// For a specifier whose attribute Clang has refused.
bool spells(Sema &S, const VarDecl *Var, StringRef Specifier) {
  const SourceManager &Sources = S.getSourceManager();
  CharSourceRange Specifiers = Sources.getExpansionRange({Var->getBeginLoc(), Var->getLocation()});
  if (!Var->getLocation().isFileID())
    return false;
  Token Word;
  Lexer::getRawToken(Specifiers.getBegin(), Word, Sources, S.getLangOpts());
  while (S.getPreprocessor().getSpelling(Word) != Specifier) {
    std::optional<Token> Next = Lexer::findNextToken(Word.getLocation(), Sources, S.getLangOpts());
    if (!Next || Next->is(tok::eof) || Specifiers.getEnd() < Next->getLocation())
      return false;
    Word = *Next;
  }
  return true;
}

/// The toolkit only declares warpSize, so a program may define it.
void yieldWarpSize(const VarDecl *Own) {
  for (NamedDecl *Found : Own->getDeclContext()->getRedeclContext()->lookup(Own->getDeclName())) {
    auto *Ours = dyn_cast<VarDecl>(Found);
    if (!Ours || isUsers(Ours) || Own->hasExternalStorage() || !Ours->getInit())
      continue;
    Ours->demoteThisDefinitionToDeclaration();
    Ours->setInit(nullptr);
    Ours->setConstexpr(false);
  }
}

/// Where the declarator ends, if only these tokens follow it.
SourceLocation endAfter(Sema &S, const VarDecl *Var, ArrayRef<tok::TokenKind> Expected) {
  SourceLocation At = Var->getTypeSourceInfo()->getTypeLoc().getEndLoc();
  if (At.isMacroID() || Var->getLocation().isMacroID())
    return {};
  At = std::max(At, Var->getLocation());
  while (std::optional<Token> Next =
             Lexer::findNextToken(At, S.getSourceManager(), S.getLangOpts())) {
    if (Expected.empty())
      return Next->isOneOf(tok::semi, tok::comma) ? Next->getLocation() : SourceLocation();
    if (Next->isNot(Expected.consume_front()))
      break;
    At = Next->getLocation();
  }
  return {};
}

/// Clang would evaluate each element of a large array, at 800 bytes apiece. It is told to leave
/// the array alone, and the importer is given one element.
void constructOneElement(Sema &S, VarDecl *Var) {
  constexpr uint64_t FewestElements = 4096;
  const ConstantArrayType *Array = S.Context.getAsConstantArrayType(Var->getType());
  QualType Element = S.Context.getBaseElementType(Var->getType());
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Array || S.Context.getConstantArrayElementCount(Array) < FewestElements ||
      !Var->hasAttr<CUDADeviceAttr>() || !Var->isFileVarDecl() || Var->isTemplated() ||
      Var->hasExternalStorage() || Var->isOutOfLine() || Element.isConstQualified() || !Class ||
      !Class->hasDefinition() || Class->hasTrivialDefaultConstructor() ||
      !Class->hasTrivialDestructor())
    return;
  SourceLocation AfterBraces = std::max(endAfter(S, Var, {tok::equal, tok::l_brace, tok::r_brace}),
                                        endAfter(S, Var, {tok::l_brace, tok::r_brace}));
  if (AfterBraces.isInvalid() && endAfter(S, Var, {}).isInvalid())
    return;
  SemaCUDA::CUDATargetContextRAII OnDevice(S.CUDA(), SemaCUDA::CTCK_InitGlobalVar, Var);
  InitializedEntity Entity = InitializedEntity::InitializeTemporary(Element);
  InitializationKind Kind = InitializationKind::CreateDefault(Var->getLocation());
  InitializationSequence Steps(S, Entity, Kind, {});
  Expr *One = Steps ? Steps.Perform(S, Entity, Kind, {}).get() : nullptr;
  Expr::EvalResult Value;
  if (!One || One->containsErrors() || !One->EvaluateAsConstantExpr(Value, S.Context))
    return;
  // The source still has the braces when a repair has taken their tokens out.
  if (AfterBraces.isValid() && SourceRange(Var->getLocation(), AfterBraces)
                                   .fullyContains(S.getPreprocessor().LookAhead(0).getLocation())) {
    S.Diag(Var->getLocation(), largeArrayBracesError(S.getDiagnostics()));
    return Var->setInvalidDecl();
  }
  One = ConstantExpr::Create(S.Context, One, Value.Val);
  Var->addAttr(LoaderUninitializedAttr::CreateImplicit(S.Context));
  if (S.getLangOpts().CUDAIsDevice)
    Var->addAttr(AnnotateAttr::CreateImplicit(S.Context, "cu2cl:each-element", &One, 1));
}

/// Clang takes a static local for the host's, whose constructor cannot be a __device__ function.
void placeStaticObjectOnDevice(Sema &S, VarDecl *Var) {
  const auto *Owner = dyn_cast<FunctionDecl>(Var->getDeclContext());
  const CXXRecordDecl *Class = S.Context.getBaseElementType(Var->getType())->getAsCXXRecordDecl();
  if (Var->isStaticLocal() && Owner && !Owner->hasAttr<CUDAHostAttr>() &&
      (Owner->hasAttr<CUDADeviceAttr>() || Owner->hasAttr<CUDAGlobalAttr>()) &&
      !Var->hasAttr<CUDADeviceAttr>() && !Var->hasAttr<CUDAConstantAttr>() && Class &&
      Class->hasDefinition() && Class->hasUserDeclaredConstructor() &&
      Class->hasConstexprNonCopyMoveConstructor() && Class->hasTrivialDestructor())
    Var->addAttr(CUDADeviceAttr::CreateImplicit(S.Context));
}

void adaptVariable(Sema &S, VarDecl *Var) {
  if (Var->isFileVarDecl() && Var->getIdentifier() && Var->getName() == "warpSize")
    yieldWarpSize(Var);
  if (Var->hasExternalStorage() && !Var->hasAttr<CUDASharedAttr>() && spells(S, Var, "__shared__"))
    Var->addAttr(CUDASharedAttr::Create(S.Context, Var->getLocation()));

  if (!Var->hasAttr<CUDASharedAttr>()) {
    if (Var->isLocalVarDecl() && Var->hasLocalStorage() && Var->getBeginLoc().isMacroID() &&
        (spells(S, Var, "__device__") || spells(S, Var, "__constant__")))
      S.Diag(Var->getLocation(),
             S.getDiagnostics().getCustomDiagID(
                 DiagnosticsEngine::Error,
                 "a local variable in device or constant memory must be static"));
    placeStaticObjectOnDevice(S, Var);
    return constructOneElement(S, Var);
  }
  // nvcc runs no constructor in shared memory. Clang allows this attribute only on arrays of
  // classes.
  const clang::Type *Element = Var->getType()->getBaseElementTypeUnsafe();
  if (Var->getType()->isArrayType() && !Var->hasExternalStorage() &&
      (Element->isRecordType() || Element->isDependentType()))
    Var->addAttr(LoaderUninitializedAttr::CreateImplicit(S.Context));
}

struct NvccRulesAttribute : ParsedAttrInfo {
  NvccRulesAttribute() {
    static constexpr Spelling Name = {ParsedAttr::AS_GNU, "cu2cl_nvcc_rules"};
    Spellings = Name;
    IsSupportedByPragmaAttribute = true;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D, const ParsedAttr &) const override {
    if (D->isInvalidDecl() || !isUsers(D))
      return AttributeApplied;
    if (auto *F = dyn_cast<FunctionDecl>(D))
      adaptFunction(S, F);
    else if (auto *Var = dyn_cast<VarDecl>(D))
      adaptVariable(S, Var);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<NvccRulesAttribute> Registration("cu2cl-nvcc-rules", "");

} // namespace

unsigned largeArrayBracesError(DiagnosticsEngine &Diags) {
  return Diags.getCustomDiagID(DiagnosticsEngine::Error,
                               "write this large array without its empty braces");
}

void adoptNvccRules(CompilerInstance &Compiler) {
  for (clang::diag::kind Error : ToleratedErrors)
    Compiler.getDiagnostics().setSeverity(Error, clang::diag::Severity::Ignored, {});
  Preprocessor &PP = Compiler.getPreprocessor();
  PP.setPredefines("#pragma clang attribute push(__attribute__((cu2cl_nvcc_rules)), "
                   "apply_to = any(function, variable))\n" +
                   PP.getPredefines());
}

} // namespace cu2cl::frontend
