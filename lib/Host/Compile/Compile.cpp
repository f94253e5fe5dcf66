#include "cu2cl/Host/Compile.h"
#include "Module.h"
#include "Order.h"
#include "cu2cl/Dialect/Flags.h"
#include "cu2cl/Dialect/Prelude.h"
#include "cu2cl/Dialect/Reader.h"
#include "cu2cl/Dialect/ToolkitNames.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"

using namespace clang;

namespace cu2cl {
namespace {

constexpr char ImagePath[] = "/cu2cl-embedded-image";

/// Code that g++ builds and runs often leans on behaviour that Clang would optimise away.
constexpr const char *TolerantFlags[] = {"-fno-strict-return",
                                         "-fno-strict-aliasing",
                                         "-fno-finite-loops",
                                         "-fwrapv-pointer",
                                         "-fwrapv",
                                         "-ffp-contract=off",
                                         "-Xclang",
                                         "-no-enable-noundef-analysis"};

class DependencyRecorder : public DependencyCollector {
public:
  explicit DependencyRecorder(ClangOutput &Output) : Output(Output) {}

  void maybeAddDependency(StringRef File, bool, bool IsSystem, bool, bool IsMissing) override {
    if (IsMissing || File.starts_with("<") || frontend::isPreludeFile(File) || !addDependency(File))
      return;
    Output.Dependencies.push_back(File.str());
    if (!IsSystem)
      Output.UserDependencies.push_back(File.str());
  }

private:
  ClangOutput &Output;
};

/// What one run of Clang has to say. It is shown only if that run is the last.
struct Messages {
  std::string Text;
  Diagnostics Own;

  void show(Diagnostics &Diags) {
    llvm::errs() << Text;
    llvm::append_range(Diags.all(), Own.all());
  }
};

/// Prints Clang's messages, but for a name that cu2cl lacks and the errors that follow from it.
class MessagePrinter : public TextDiagnosticPrinter {
public:
  MessagePrinter(CompilerInstance &Clang, llvm::raw_ostream &Out, Diagnostics &Diags)
      : TextDiagnosticPrinter(Out, Clang.getDiagnosticOpts()), Clang(Clang), Diags(Diags) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const clang::Diagnostic &Info) override {
    std::optional<std::string> Gap = frontend::describeMissingCudaName(Info, Clang);
    if (Gap) {
      const SourceManager &Sources = Info.getSourceManager();
      PresumedLoc At = Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()), false);
      Diags.error(diag::MissingCudaName, {At.getFilename(), At.getLine(), At.getColumn()}, *Gap);
    }
    FoundGap |= Gap.has_value();
    if (!FoundGap)
      TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
  }

private:
  const CompilerInstance &Clang;
  Diagnostics &Diags;
  bool FoundGap = false;
};

class PreprocessAction : public PreprocessorFrontendAction {
public:
  explicit PreprocessAction(std::string &Text) : Text(Text) {}

private:
  void ExecuteAction() override {
    PreprocessorOutputOptions Options = getCompilerInstance().getPreprocessorOutputOpts();
    Options.ShowCPP = true;
    llvm::raw_string_ostream Out(Text);
    frontend::Reader().read(getCompilerInstance(), [&] {
      DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &Out, Options);
    });
  }

  std::string &Text;
};

/// The reader may ask Clang for relocatable device code, which must not change the host's symbols.
class WholeProgramConsumer : public MultiplexConsumer {
public:
  WholeProgramConsumer(std::vector<std::unique_ptr<ASTConsumer>> Consumers, LangOptions &Language)
      : MultiplexConsumer(std::move(Consumers)), Language(Language) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    bool WasRelocatable = Language.GPURelocatableDeviceCode;
    Language.GPURelocatableDeviceCode = false;
    bool GoesOn = MultiplexConsumer::HandleTopLevelDecl(Group);
    Language.GPURelocatableDeviceCode = WasRelocatable;
    return GoesOn;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    Language.GPURelocatableDeviceCode = false;
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  LangOptions &Language;
};

/// Generates unoptimised IR, adapts it, and only then runs the back end.
class ObjectAction : public EmitLLVMOnlyAction {
public:
  ObjectAction(const HostUnit &Unit, frontend::Reader &Dialect, std::string &Object)
      : Unit(Unit), Dialect(Dialect), Object(Object) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang, StringRef File) override {
    Clang.getCodeGenOpts().DisableLLVMPasses = true;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(createArgumentReverser());
    Consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(Clang, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<WholeProgramConsumer>(std::move(Consumers), Clang.getLangOpts());
  }

  void ExecuteAction() override {
    Dialect.read(getCompilerInstance(), [&] { EmitLLVMOnlyAction::ExecuteAction(); });
  }

  void EndSourceFileAction() override {
    EmitLLVMOnlyAction::EndSourceFileAction();
    CompilerInstance &Clang = getCompilerInstance();
    std::unique_ptr<llvm::Module> Module = takeModule();
    if (!Module || Clang.getDiagnostics().hasErrorOccurred())
      return;
    adapt(*Module);
    Clang.getCodeGenOpts().DisableLLVMPasses = false;
    SmallString<0> Bytes;
    emitBackendOutput(Clang, Clang.getCodeGenOpts(), Module->getDataLayoutStr(), Module.get(),
                      Backend_EmitObj, Clang.getVirtualFileSystemPtr(),
                      std::make_unique<llvm::raw_svector_ostream>(Bytes));
    Object = std::string(Bytes);
  }

  void adapt(llvm::Module &Module) {
    registerFirst(Module);
    requireOurRuntime(Module);
    askForManagedAddresses(Module, [&](StringRef Symbol) { return isManagedVariable(Symbol); });
    Module.appendModuleInlineAsm(Unit.Assembly);
    if (!Unit.ImageSymbol.empty())
      referToImage(Module, Unit.ImageSymbol);
    if (!Unit.Record.empty()) {
      exportVariables(Module, [&](StringRef Symbol) { return isSharedDeviceVariable(Symbol); });
      storeRecord(Module, Unit.Record);
    }
    if (getCompilerInstance().getLangOpts().OpenMP)
      bindToLibomp(Module);
  }

  bool isManagedVariable(StringRef Symbol) const {
    auto *Variable = dyn_cast_or_null<VarDecl>(getCodeGenerator()->GetDeclForMangledName(Symbol));
    return Variable && llvm::any_of(Variable->specific_attrs<AnnotateAttr>(), [](auto *Mark) {
             return Mark->getAnnotation() == "cu2cl:managed";
           });
  }

  bool isSharedDeviceVariable(StringRef Symbol) const {
    auto *Variable = dyn_cast_or_null<VarDecl>(getCodeGenerator()->GetDeclForMangledName(Symbol));
    return Variable &&
           (Variable->hasAttr<CUDADeviceAttr>() || Variable->hasAttr<CUDAConstantAttr>()) &&
           Variable->getASTContext().GetGVALinkageForVariable(Variable) == GVA_StrongExternal;
  }

  const HostUnit &Unit;
  frontend::Reader &Dialect;
  std::string &Object;
};

std::unique_ptr<CompilerInvocation> parseFlags(ArrayRef<std::string> Flags,
                                               CreateInvocationOptions Options) {
  std::vector<const char *> Words = {"clang++"};
  for (const std::string &Flag : Flags)
    Words.push_back(Flag.c_str());
  return createInvocation(Words, std::move(Options));
}

std::vector<std::string> commandLine(const HostUnit &Unit, Side Which) {
  std::vector<std::string> Flags = cudaDialectFlags(Unit.Input);
  Flags.emplace_back(Which == Side::Host ? "--cuda-host-only" : "--cuda-device-only");
  Flags.insert(Flags.end(), std::begin(TolerantFlags), std::end(TolerantFlags));
  if (llvm::sys::Process::StandardErrHasColors())
    Flags.emplace_back("-fcolor-diagnostics");
  llvm::append_range(Flags, Unit.Flags);
  Flags.insert(Flags.end(), {"--", Unit.Input.Path});
  return Flags;
}

/// The image goes on top of the sources' file system, which would refuse it as binary.
IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem(const HostUnit &Unit, Diagnostics &Diags) {
  auto Images = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Images->addFile(ImagePath, 0, llvm::MemoryBuffer::getMemBufferCopy(Unit.Image));
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      createSourceFileSystem(Unit.Input, Diags));
  Files->pushOverlay(Images);
  return Files;
}

bool runClang(const HostUnit &Unit, Side Which, FrontendAction &Action, ClangOutput &Output,
              Messages &Said) {
  CreateInvocationOptions Options;
  Options.VFS = fileSystem(Unit, Said.Own);
  std::shared_ptr<CompilerInvocation> Invocation = parseFlags(commandLine(Unit, Which), Options);
  if (!Invocation)
    return false;
  Invocation->getCodeGenOpts().CudaGpuBinaryFileName = ImagePath;
  Invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  Invocation->getFrontendOpts().DisableFree = false;
  if (Which == Side::Device) {
    Invocation->getPreprocessorOpts().addMacroUndef("__CUDA_ARCH__");
    Invocation->getPreprocessorOpts().addMacroDef("__CUDA_ARCH__=" +
                                                  std::to_string(Unit.Input.Architecture));
  }
  if (!Action.usesPreprocessorOnly())
    Options.VFS = frontend::usePrecompiledPrelude(*Invocation, Options.VFS);
  llvm::raw_string_ostream Out(Said.Text);
  Out.enable_colors(Invocation->getDiagnosticOpts().ShowColors);
  CompilerInstance Clang(Invocation);
  Clang.setVerboseOutputStream(Out);
  Clang.setVirtualFileSystem(Options.VFS);
  Clang.createDiagnostics(new MessagePrinter(Clang, Out, Said.Own));
  Clang.addDependencyCollector(std::make_shared<DependencyRecorder>(Output));
  return Clang.ExecuteAction(Action) && !Said.Own.hasErrors();
}

} // namespace

std::optional<ClangOutput> compileHostSide(const HostUnit &Unit, Diagnostics &Diags) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  for (frontend::Reader Dialect;;) {
    ClangOutput Output;
    Messages Said;
    ObjectAction Action(Unit, Dialect, Output.Contents);
    bool Compiled = runClang(Unit, Side::Host, Action, Output, Said);
    if (Dialect.shouldReadAgain())
      continue;
    Said.show(Diags);
    return Compiled ? std::optional(std::move(Output)) : std::nullopt;
  }
}

std::optional<ClangOutput> preprocess(const HostUnit &Unit, Side Which, Diagnostics &Diags) {
  ClangOutput Output;
  PreprocessAction Action(Output.Contents);
  Messages Said;
  bool Read = runClang(Unit, Which, Action, Output, Said);
  Said.show(Diags);
  return Read ? std::optional(std::move(Output)) : std::nullopt;
}

bool isClangFlag(const std::string &Flag) {
  DiagnosticOptions Quiet;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), Quiet,
                                                      new IgnoringDiagConsumer);
  return parseFlags({"-x", "c++", Flag, "-"}, Options) && !Options.Diags->hasErrorOccurred();
}

} // namespace cu2cl
