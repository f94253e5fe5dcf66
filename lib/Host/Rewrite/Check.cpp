// Compiles the rewritten code to LLVM IR, which tells its symbols as no walk of the AST could.

#include "Parse.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Translate/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cu2cl::host {
namespace {

class SymbolAction : public ASTFrontendAction {
public:
  explicit SymbolAction(std::optional<ObjectSymbols> &Result) : Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::unique_ptr<CodeGenerator> Consumer = CreateLLVMCodeGen(Compiler, File, Context);
    Generator = Consumer.get();
    return Consumer;
  }

  void EndSourceFileAction() override {
    const llvm::Module *Code = Generator ? Generator->GetModule() : nullptr;
    if (!Code)
      return;
    Result.emplace();
    for (const llvm::GlobalValue &Symbol : Code->global_values())
      if (!Symbol.hasLocalLinkage() && !Symbol.getName().starts_with("llvm."))
        add(Symbol);
  }

  void add(const llvm::GlobalValue &Symbol) {
    std::string Name = llvm::GlobalValue::dropLLVMManglingEscape(Symbol.getName()).str();
    if (!Symbol.isDeclarationForLinker()) {
      (Symbol.isWeakForLinker() ? Result->Weak : Result->Strong).insert(Name);
      return;
    }
    const Decl *Declared = Generator->GetDeclForMangledName(Symbol.getName());
    // An optimiser leaves no use of a constant whose value the class gives.
    const auto *Variable = dyn_cast_or_null<VarDecl>(Declared);
    if (!Symbol.hasExternalLinkage() || Symbol.use_empty() || Symbol.isThreadLocal() ||
        (Variable && Variable->getAnyInitializer()))
      return;
    Position Where;
    if (Declared) {
      const SourceManager &Sources = getCompilerInstance().getSourceManager();
      if (PresumedLoc At =
              Sources.getPresumedLoc(Sources.getFileLoc(Declared->getLocation()), false);
          At.isValid())
        Where = {At.getFilename(), At.getLine(), At.getColumn()};
    }
    if (!StringRef(Where.File).starts_with(headersDirectory()) || libraryOfSymbol(Name))
      Result->Undefined[Name] = Where;
  }

  std::optional<ObjectSymbols> &Result;
  llvm::LLVMContext Context;
  CodeGenerator *Generator = nullptr;
};

} // namespace

HostCheck checkHostCode(StringRef Path, Language Kind, const std::vector<std::string> &Flags,
                        const std::map<std::string, StringRef> &Files) {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Name, Contents] : Files)
    Memory->addFile(Name, /*ModificationTime=*/0, llvm::MemoryBuffer::getMemBuffer(Contents, Name));
  auto Overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  Overlay->pushOverlay(Memory);
  std::vector<std::string> AllFlags = plainFlags(Kind);
  llvm::append_range(AllFlags, Flags);
  HostCheck Check;
  Check.Errors =
      runFrontend(std::make_unique<SymbolAction>(Check.Symbols), Path, AllFlags, Overlay);
  constexpr size_t MaxErrors = 3;
  Check.Errors.resize(std::min(Check.Errors.size(), MaxErrors));
  return Check;
}

} // namespace cu2cl::host
