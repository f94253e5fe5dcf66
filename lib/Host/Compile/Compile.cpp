#include "cu2cl/Host/Compile.h"
#include "Module.h"
#include "Order.h"
#include "cu2cl/Dialect/NvccRules.h"
#include "cu2cl/Dialect/Prelude.h"
#include "cu2cl/Dialect/Flags.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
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

class PreprocessAction : public PreprocessorFrontendAction {
public:
  explicit PreprocessAction(std::string &Text) : Text(Text) {}

private:
  void ExecuteAction() override {
    PreprocessorOutputOptions Options = getCompilerInstance().getPreprocessorOutputOpts();
    Options.ShowCPP = true;
    llvm::raw_string_ostream Out(Text);
    DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &Out, Options);
  }

  std::string &Text;
};

/// Generates unoptimised IR, adapts it, and only then runs the back end.
class ObjectAction : public EmitLLVMOnlyAction {
public:
  ObjectAction(const HostUnit &Unit, std::string &Object) : Unit(Unit), Object(Object) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang, StringRef File) override {
    Clang.getCodeGenOpts().DisableLLVMPasses = true;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(createArgumentReverser());
    Consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(Clang, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    frontend::adoptNvccRules(getCompilerInstance());
    EmitLLVMOnlyAction::ExecuteAction();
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
    if (!Unit.ImageSymbol.empty())
      referToImage(Module, Unit.ImageSymbol);
    if (!Unit.Record.empty()) {
      exportVariables(Module, [&](StringRef Symbol) { return isSharedDeviceVariable(Symbol); });
      storeRecord(Module, Unit.Record);
    }
    if (getCompilerInstance().getLangOpts().OpenMP)
      bindToLibomp(Module);
  }

  bool isSharedDeviceVariable(StringRef Symbol) const {
    auto *Variable = dyn_cast_or_null<VarDecl>(getCodeGenerator()->GetDeclForMangledName(Symbol));
    return Variable &&
           (Variable->hasAttr<CUDADeviceAttr>() || Variable->hasAttr<CUDAConstantAttr>()) &&
           Variable->getASTContext().GetGVALinkageForVariable(Variable) == GVA_StrongExternal;
  }

  const HostUnit &Unit;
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
              Diagnostics &Diags) {
  CreateInvocationOptions Options;
  Options.VFS = fileSystem(Unit, Diags);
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
  CompilerInstance Clang(Invocation);
  Clang.setVirtualFileSystem(Options.VFS);
  Clang.createDiagnostics();
  Clang.addDependencyCollector(std::make_shared<DependencyRecorder>(Output));
  return Clang.ExecuteAction(Action) && !Diags.hasErrors();
}

} // namespace

std::optional<ClangOutput> compileHostSide(const HostUnit &Unit, Diagnostics &Diags) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  ClangOutput Output;
  ObjectAction Action(Unit, Output.Contents);
  if (!runClang(Unit, Side::Host, Action, Output, Diags))
    return std::nullopt;
  return Output;
}

std::optional<ClangOutput> preprocess(const HostUnit &Unit, Side Which, Diagnostics &Diags) {
  ClangOutput Output;
  PreprocessAction Action(Output.Contents);
  if (!runClang(Unit, Which, Action, Output, Diags))
    return std::nullopt;
  return Output;
}

bool isClangFlag(const std::string &Flag) {
  DiagnosticOptions Quiet;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), Quiet,
                                                      new IgnoringDiagConsumer);
  return parseFlags({"-x", "c++", Flag, "-"}, Options) && !Options.Diags->hasErrorOccurred();
}

} // namespace cu2cl
