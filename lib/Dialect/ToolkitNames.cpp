#include "cu2cl/Dialect/ToolkitNames.h"
#include "cu2cl/Support/Resources.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The toolkit names its functions, types and constants by family.
bool isInToolkitFamily(StringRef Name) {
  static const llvm::Regex Families(
      "^((cu|cuda|cublas|cublasLt|cudnn|cufft|cufftw|cupti|curand|cusolver|cusparse|cutensor|nccl|"
      "npp[a-z]*|Npp|nvjpeg|nvml|nvrtc|nvtx|nvJitLink|nvFatbin|nvPTX)([A-Z0-9_].*)?"
      "|CU[a-z_].*|CU(DA|DART|B|BLAS|DNN|FFT|PTI|RAND|SOLVER|SPARSE|TENSOR)_.*"
      "|(NCCL|NPP|NV|NVJPEG|NVML|NVRTC|NVTX|THRUST|_CG)_.*|cub|thrust|nv|nvcuda|cooperative_groups"
      "|__([a-z]|NV_).*|atomic[A-Z].*|syncthreads_.*|(tex|surf)([123]D|Cubemap).*"
      "|(make_)?(u?(char|short|int|long|longlong)|float|double)[1-4](_(16|32)a)?"
      "|make_(cu[A-Z].*|cuda[A-Z].*|half2|bfloat162)|nv_.*|libraryPropertyType.*|fdivide"
      "|h2?(ceil|cos|exp|floor|log|rcp|rint|rsqrt|sin|sqrt|tanh|trunc)(2|10|_approx)?)$");
  return Name != "cu" && Families.match(Name);
}

/// The feature of Hopper that a name belongs to, with a remedy. Empty for others.
StringRef hopperFeatureOf(StringRef Name) {
  static const llvm::Regex Clusters("[cC]luster|__block_size__"),
      Accelerator("[tT]ensor_?[mM]ap|TENSOR_MAP|async_bulk|_tx$|fence_proxy_async");
  if (Accelerator.match(Name))
    return "the tensor memory accelerator (TMA); use cp.async or cuda::memcpy_async";
  return Clusters.match(Name) ? "clusters of blocks; exchange the data through global memory" : "";
}

/// Whether it is a namespace or class of cu2cl's CUDA headers.
bool isOurs(const DeclContext *Scope) {
  if (!Scope || Scope->isTranslationUnit() || Scope->isStdNamespace())
    return false;
  const auto *D = cast<Decl>(Scope->getPrimaryContext());
  // CUDA's vector types are complete.
  const auto *Class = dyn_cast<RecordDecl>(D);
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  StringRef File = Sources.getFilename(Sources.getExpansionLoc(D->getLocation()));
  return File.starts_with(headersDirectory()) && !(Class && File.ends_with("vector_types.h"));
}

bool usesOurNamespace(const Sema &S) {
  auto NamesOurs = [](const UsingDirectiveDecl *Using) {
    return !Using->isImplicit() && isOurs(Using->getNominatedNamespace());
  };
  for (Scope *Block = S.getCurScope(); Block; Block = Block->getParent())
    if (llvm::any_of(Block->using_directives(), NamesOurs))
      return true;
  for (const DeclContext *Outer = S.CurContext; Outer; Outer = Outer->getParent())
    if (Outer->isFileContext() && llvm::any_of(Outer->using_directives(), NamesOurs))
      return true;
  return false;
}

std::string nameIn(const clang::Diagnostic &Error) {
  auto Raw = [&] { return Error.getRawArg(0); };
  switch (Error.getArgKind(0)) {
  case DiagnosticsEngine::ak_identifierinfo:
    return Error.getArgIdentifier(0)->getName().str();
  case DiagnosticsEngine::ak_declarationname:
    return DeclarationName::getFromOpaqueInteger(Raw()).getAsString();
  case DiagnosticsEngine::ak_std_string:
    return Error.getArgStdStr(0);
  case DiagnosticsEngine::ak_qualtype: {
    const TagDecl *Tag =
        QualType::getFromOpaquePtr(reinterpret_cast<void *>(Raw()))->getAsTagDecl();
    return Tag ? Tag->getNameAsString() : "";
  }
  default:
    return "";
  }
}

const DeclContext *scopeIn(const clang::Diagnostic &Error) {
  if (Error.getNumArgs() < 2 || Error.getArgKind(1) != DiagnosticsEngine::ak_declcontext)
    return nullptr;
  return reinterpret_cast<const DeclContext *>(Error.getRawArg(1));
}

/// The name at the error's place, with the scopes that are written before it.
std::string qualifiedNameAt(const clang::Diagnostic &Error, const LangOptions &Language) {
  const SourceManager &Sources = Error.getSourceManager();
  SourceLocation At = Sources.getSpellingLoc(Error.getLocation());
  SmallString<32> Buffer;
  std::string Name = Lexer::getSpelling(At, Buffer, Sources, Language).str();
  for (tok::TokenKind Wanted = tok::coloncolon;;) {
    std::optional<Token> Before = Lexer::findPreviousToken(At, Sources, Language, false);
    if (!Before || Before->isNot(Wanted))
      return Name;
    At = Before->getLocation();
    Name.insert(0, Lexer::getSpelling(*Before, Sources, Language));
    Wanted = Wanted == tok::coloncolon ? tok::raw_identifier : tok::coloncolon;
  }
}

class InstalledCubGuard : public PPCallbacks {
public:
  explicit InstalledCubGuard(Preprocessor &PP) : PP(PP) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange Written, OptionalFileEntryRef File, StringRef Folder,
                          StringRef, const Module *, bool, SrcMgr::CharacteristicKind) override {
    if (File && Name.starts_with("cub/") && Folder == "/usr/include")
      PP.Diag(Written.getBegin(), clang::diag::err_pp_file_not_found) << Name;
  }

private:
  Preprocessor &PP;
};

} // namespace

std::string adviseOnMissingHeader(StringRef Name) {
  if (Name.starts_with("thrust/"))
    return "; cu2cl uses Thrust 1.17 from the package libthrust-dev, so install that if it is "
           "missing";
  if (Name == "cuda/ptx")
    return "; it is mostly used for clusters of blocks and the tensor memory accelerator (TMA), "
           "which OpenCL lacks";
  return Name.starts_with("cub/") ? "; cu2cl's CUB has no such header" : "";
}

void hideInstalledCub(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<InstalledCubGuard>(PP));
}

std::optional<std::string> describeMissingCudaName(const clang::Diagnostic &Error,
                                                   const CompilerInstance &Compiler) {
  std::string Name;
  bool InOurScope = false;
  switch (Error.getID()) {
  case clang::diag::err_undeclared_var_use:
  case clang::diag::err_undeclared_var_use_suggest:
  case clang::diag::err_undeclared_use:
  case clang::diag::err_undeclared_use_suggest:
  case clang::diag::err_unknown_typename_suggest:
  case clang::diag::err_no_template_suggest:
  case clang::diag::err_unknown_typename:
  case clang::diag::err_no_template:
    Name = nameIn(Error);
    InOurScope = Compiler.hasSema() && usesOurNamespace(Compiler.getSema());
    break;
  case clang::diag::err_no_member:
  case clang::diag::err_no_member_suggest:
  case clang::diag::err_no_member_template:
  case clang::diag::err_no_member_template_suggest:
  case clang::diag::err_unknown_nested_typename_suggest:
  case clang::diag::err_typename_nested_not_found: {
    Name = nameIn(Error);
    const DeclContext *Scope = scopeIn(Error);
    InOurScope = isOurs(Scope);
    if (!InOurScope && !(Scope && Scope->isTranslationUnit()))
      return std::nullopt;
    if (InOurScope)
      Name = cast<NamedDecl>(Scope)->getQualifiedNameAsString() + "::" + Name;
    break;
  }
  case clang::diag::err_typecheck_decl_incomplete_type:
    Name = nameIn(Error);
    break;
  case clang::diag::err_expected_namespace_name:
  case clang::diag::err_expected_class_name:
    Name = qualifiedNameAt(Error, Compiler.getLangOpts());
    InOurScope = isInToolkitFamily(StringRef(Name).ltrim(':').split("::").first);
    break;
  default:
    return std::nullopt;
  }
  if (!InOurScope && !isInToolkitFamily(Name))
    return std::nullopt;
  if (StringRef Feature = hopperFeatureOf(Name); !Feature.empty())
    return "'" + Name + "' cannot be translated: OpenCL lacks " + Feature.str();
  return "cu2cl's CUDA headers have no '" + Name +
         "'; if nvcc accepts this line, the gap is cu2cl's";
}

} // namespace cu2cl::frontend
