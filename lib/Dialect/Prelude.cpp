#include "cu2cl/Dialect/Prelude.h"
#include "cu2cl/Support/Cache.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

constexpr char PrecompiledPath[] = "/cu2cl-prelude.pch";
constexpr char EmptySourcePath[] = "/cu2cl-prelude.cu";

bool isPreludeHeader(StringRef Include) { return Include.starts_with("cu2cl/"); }

bool configuresPrelude(StringRef Macro) {
  return Macro.starts_with("_") || Macro.starts_with("CUDA_") || Macro.starts_with("CU2CL_") ||
         Macro.split('=').first == "NDEBUG";
}

/// The invocation without all that is particular to one source file.
std::shared_ptr<CompilerInvocation> preludeInvocation(const CompilerInvocation &Whole) {
  auto Prelude = std::make_shared<CompilerInvocation>(Whole);
  PreprocessorOptions &Preprocessor = Prelude->getPreprocessorOpts();
  llvm::erase_if(Preprocessor.Macros, [](const auto &M) { return !configuresPrelude(M.first); });
  llvm::erase_if(Preprocessor.Includes, [](StringRef Name) { return !isPreludeHeader(Name); });
  Preprocessor.clearRemappedFiles();
  llvm::erase_if(Prelude->getHeaderSearchOpts().UserEntries, [](const auto &Entry) {
    return Entry.Group == clang::frontend::Quoted || Entry.Group == clang::frontend::Angled;
  });
  FrontendOptions &Frontend = Prelude->getFrontendOpts();
  Frontend.Inputs = {FrontendInputFile(EmptySourcePath, Frontend.Inputs[0].getKind())};
  Frontend.OutputFile.clear();
  Prelude->getLangOpts().CUID.clear();
  Prelude->getDependencyOutputOpts() = {};
  CodeGenOptions &Code = Prelude->getCodeGenOpts();
  Code.MainFileName = Code.DebugCompilationDir = Code.CoverageCompilationDir = "";
  Code.ObjectFilenameForDebug.clear();
  return Prelude;
}

class PreludeWriter : public PCHGenerator {
public:
  using PCHGenerator::PCHGenerator;
  bool shouldSkipFunctionBody(Decl *D) override { return isUnusedLibraryFunction(D); }
};

class PrecompileAction : public ASTFrontendAction {
public:
  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
  std::vector<std::string> FilesRead;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang, StringRef) override {
    return std::make_unique<PreludeWriter>(Clang.getPreprocessor(), Clang.getModuleCache(),
                                           PrecompiledPath, "", Output, Clang.getCodeGenOpts(),
                                           ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
                                           /*AllowASTWithErrors=*/false,
                                           /*IncludeTimestamps=*/false);
  }

  void EndSourceFileAction() override {
    const SourceManager &Sources = getCompilerInstance().getSourceManager();
    for (const auto &[File, Contents] :
         llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
      if (File.getName() != EmptySourcePath)
        FilesRead.push_back(File.getName().str());
  }
};

std::unique_ptr<llvm::MemoryBuffer> precompile(std::shared_ptr<CompilerInvocation> Prelude,
                                               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                                               DiskCache &Cache, StringRef Key) {
  Prelude->getLangOpts().CompilingPCH = true;
  Prelude->getLangOpts().PCHInstantiateTemplates = true;
  Prelude->getPreprocessorOpts().GeneratePreamble = false;
  Prelude->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance Clang(std::move(Prelude));
  Clang.setVirtualFileSystem(std::move(Files));
  Clang.createDiagnostics(new IgnoringDiagConsumer);
  PrecompileAction Action;
  if (!Clang.ExecuteAction(Action) || !Action.Output->IsComplete)
    return nullptr;
  StringRef Bytes(Action.Output->Data.data(), Action.Output->Data.size());
  Cache.store(Key, Bytes, Action.FilesRead);
  return llvm::MemoryBuffer::getMemBufferCopy(Bytes);
}

} // namespace

bool isPreludeFile(StringRef Path) { return Path == PrecompiledPath || Path == EmptySourcePath; }

bool isUnusedLibraryFunction(const Decl *D) {
  const FunctionDecl *F = D->getAsFunction();
  if (!F || F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>())
    return false;
  // A template of the standard library may call the user's code, which may launch a kernel.
  return !F->isTemplated() &&
         D->getASTContext().getSourceManager().isInSystemHeader(F->getLocation());
}

IntrusiveRefCntPtr<llvm::vfs::FileSystem>
usePrecompiledPrelude(CompilerInvocation &Invocation,
                      IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  auto Added = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Added->addFile(EmptySourcePath, 0, llvm::MemoryBuffer::getMemBuffer(""));
  auto All = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Files);
  All->pushOverlay(Added);

  std::shared_ptr<CompilerInvocation> Prelude = preludeInvocation(Invocation);
  DiskCache Cache = DiskCache::ofUser();
  std::string Key = getClangFullVersion() + llvm::join(Prelude->getCC1CommandLine(), "\n");
  std::unique_ptr<llvm::MemoryBuffer> Precompiled = Cache.load(Key);
  if (!Precompiled)
    Precompiled = precompile(std::move(Prelude), All, Cache, Key);
  if (!Precompiled)
    return Files;
  Added->addFile(PrecompiledPath, 0, std::move(Precompiled));
  PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
  Preprocessor.ImplicitPCHInclude = PrecompiledPath;
  // The cache has checked all that Clang would.
  Preprocessor.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  llvm::erase_if(Preprocessor.Includes, isPreludeHeader);
  return All;
}

} // namespace cu2cl::frontend
