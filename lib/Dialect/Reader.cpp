#include "cu2cl/Dialect/Reader.h"
#include "NvccRules.h"
#include "Tokens.h"
#include "cu2cl/Dialect/ToolkitNames.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <csetjmp>

using namespace clang;

namespace cu2cl::frontend {
namespace {

constexpr char ExpansionLimitText[] = "this macro expands to too many tokens";
constexpr uint64_t LongestExpansion = 1 << 21, MostExpandedTokens = 1 << 24;
/// One error can hide the next.
constexpr unsigned MostAttempts = 4;

/// Counts what the user's macros expand to.
class ExpansionLimit : public PPCallbacks {
public:
  explicit ExpansionLimit(Preprocessor &PP) : PP(PP) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getLocation().isFileID()) {
      Outermost = Name.getLocation();
      InUsersCode = !PP.getSourceManager().isInSystemHeader(Outermost);
      Start = Count;
    }
    count();
  }

  void count() {
    Count += InUsersCode;
    if (!Escape || (Count - Start <= LongestExpansion && Count <= MostExpandedTokens))
      return;
    PP.Diag(Outermost,
            PP.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Fatal, ExpansionLimitText));
    // Clang's preprocessor has no way to stop within an expansion.
    std::longjmp(*std::exchange(Escape, nullptr), 1);
  }

  std::jmp_buf *Escape = nullptr;

private:
  Preprocessor &PP;
  SourceLocation Outermost;
  bool InUsersCode = false;
  uint64_t Count = 0, Start = 0;
};

/// Passes all diagnostics on, and notes the errors that a repair would avoid.
class RepairFinder : public DiagnosticConsumer {
public:
  RepairFinder(CompilerInstance &Compiler, Repairs &Found, bool ToleratesHostErrors)
      : Compiler(Compiler), Found(Found), ToleratesHostErrors(ToleratesHostErrors),
        Next(Compiler.getDiagnostics().getClient()), Owned(Compiler.getDiagnostics().takeClient()) {
    Compiler.getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
  }
  ~RepairFinder() override {
    Compiler.getDiagnostics().setClient(Next, /*ShouldOwnClient=*/Owned.release() != nullptr);
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    Next->HandleDiagnostic(Level, Info);
    if (!Compiler.getLangOpts().CUDA || !Compiler.hasSema())
      return;
    if (isWrongSideInHostPass(Info))
      return add(Info.getLocation(), Repair::HostCallee);
    if (Level != DiagnosticsEngine::Error)
      return;
    if (Info.getID() == diag::err_typecheck_pointer_arith_void_type)
      add(Info.getLocation(), Repair::VoidArithmetic);
    else if (Info.getID() == diag::err_typecheck_ordered_comparison_of_pointer_and_zero)
      add(Info.getLocation(), Repair::PointerAndZero);
    else if (Info.getID() == largeArrayBracesError(Compiler.getDiagnostics()))
      add(Info.getLocation(), Repair::LargeArrayBraces);
    else if (Info.getID() == diag::err_cuda_device_kernel_launch_require_rdc)
      add(Info.getLocation(), Repair::DeviceLaunch);
    else if (Info.getID() == diag::err_variable_object_no_init)
      add(lastVariableArray(), Repair::VariableArrayInitializer);
    else if (const FunctionDecl *Template = templateBeingDefined())
      add(Template->getLocation(), Repair::TemplateBody);
  }

private:
  void add(SourceLocation At, Repair Kind) {
    // A library that is installed, as Eigen is, may have been written for nvcc alone.
    if (At.isValid() && (Kind == Repair::TemplateBody || Kind == Repair::DeviceLaunch ||
                         !Compiler.getSourceManager().isInSystemHeader(At)))
      Found.emplace(placeOf(Compiler.getSourceManager(), At), Kind);
  }

  bool isWrongSideInHostPass(const Diagnostic &Info) const {
    if (Compiler.getLangOpts().CUDAIsDevice ||
        (Info.getID() != diag::err_ref_bad_target &&
         Info.getID() != diag::note_ovl_candidate_bad_target))
      return false;
    const FunctionDecl *Caller = Compiler.getSema().getCurFunctionDecl(/*AllowLambda=*/true);
    return Caller && !Caller->hasAttr<CUDAHostAttr>() &&
           (Caller->hasAttr<CUDADeviceAttr>() || Caller->hasAttr<CUDAGlobalAttr>());
  }

  SourceLocation lastVariableArray() const {
    SourceLocation Name;
    for (const Decl *D : Compiler.getSema().CurContext->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getType()->isVariablyModifiedType())
        Name = Var->getLocation();
    return Name;
  }

  const FunctionDecl *templateBeingDefined() const {
    const Sema &S = Compiler.getSema();
    const FunctionDecl *Outermost = nullptr;
    for (const DeclContext *Scope = S.CurContext; Scope; Scope = Scope->getLexicalParent())
      if (const auto *F = dyn_cast<FunctionDecl>(Scope))
        Outermost = F;
    if (!Outermost || !Outermost->isTemplated() || S.inTemplateInstantiation() ||
        StringRef(Outermost->getNameAsString()).starts_with("cu2cl_") ||
        (ToleratesHostErrors && !Outermost->hasAttr<CUDADeviceAttr>()))
      return nullptr;
    return Outermost;
  }

  CompilerInstance &Compiler;
  Repairs &Found;
  bool ToleratesHostErrors;
  DiagnosticConsumer *Next;
  std::unique_ptr<DiagnosticConsumer> Owned;
};

bool runWithin(ExpansionLimit &Limit, llvm::function_ref<void()> Parse) {
  const void *Trace = llvm::SavePrettyStackState();
  std::jmp_buf Escape;
  if (setjmp(Escape)) {
    llvm::RestorePrettyStackState(Trace);
    return false;
  }
  Limit.Escape = &Escape;
  Parse();
  Limit.Escape = nullptr;
  return true;
}

} // namespace

void Reader::read(CompilerInstance &Compiler, llvm::function_ref<void()> Parse) {
  Preprocessor &PP = Compiler.getPreprocessor();
  auto Callbacks = std::make_unique<ExpansionLimit>(PP);
  ExpansionLimit &Limit = *Callbacks;
  PP.addPPCallbacks(std::move(Callbacks));
  hideInstalledCub(PP);
  bool ParsesCuda = Compiler.getLangOpts().CUDA && Compiler.hasASTContext();
  if (ParsesCuda)
    adoptNvccRules(Compiler);

  // nvcc's host pass does not check what device code calls, which may be __device__ only in the
  // device pass. The first option does just that. It makes host functions rank lower in
  // __host__ __device__ code, which the second makes up for.
  if (llvm::is_contained(llvm::make_second_range(Known), Repair::HostCallee))
    Compiler.getLangOpts().HIPStdPar = Compiler.getLangOpts().GPUExcludeWrongSideOverloads = true;

  // Clang reads a launch in device code only with this. The code generator is shielded from it.
  if (llvm::is_contained(llvm::make_second_range(Known), Repair::DeviceLaunch))
    Compiler.getLangOpts().GPURelocatableDeviceCode = true;

  Applied = Known.size();
  TokenAdapter Adapter(Compiler, Known);
  RepairFinder Finder(Compiler, Known, ToleratesHostErrors);
  // The watcher then also sees the tokens of directives and of macros' arguments, which Clang
  // does not count.
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&, Counted = PP.getTokenCount()](const Token &Next) mutable {
    if (Next.getLocation().isMacroID())
      Limit.count();
    if (std::exchange(Counted, PP.getTokenCount()) == PP.getTokenCount())
      return;
    if (Observer)
      Observer(Next);
    if (ParsesCuda)
      Adapter.adapt(const_cast<Token &>(Next));
  });
  // What an abandoned parse leaves behind cannot be destroyed.
  Abandoned = !runWithin(Limit, Parse);
  if (Abandoned) {
    Compiler.getFrontendOpts().DisableFree = true;
    llvm::BuryPointer(
        std::make_unique<std::shared_ptr<Preprocessor>>(Compiler.getPreprocessorPtr()));
  }
  PP.setTokenWatcher(nullptr);
}

bool Reader::shouldReadAgain() {
  return !Abandoned && std::exchange(Applied, Known.size()) < Known.size() &&
         ++Attempts < MostAttempts;
}

bool isExpansionLimit(const Diagnostic &Info) {
  return Info.getDiags()->getDiagnosticIDs()->getDescription(Info.getID()) == ExpansionLimitText;
}

} // namespace cu2cl::frontend
