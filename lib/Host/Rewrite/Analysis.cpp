#include "Analysis.h"
#include "Parse.h"
#include "cu2cl/Dialect/BrokenCalls.h"
#include "cu2cl/Dialect/Flags.h"
#include "cu2cl/Dialect/Reader.h"
#include "cu2cl/Support/Resources.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cu2cl::host {
namespace {

class IncludeRecorder : public PPCallbacks {
public:
  IncludeRecorder(const SourceManager &Sources, UnitAnalysis &Result)
      : Sources(Sources), Result(Result) {}

  /// A missing header would otherwise end the parse.
  bool FileNotFound(StringRef) override { return true; }

  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind Kind,
                        FileID, SourceLocation) override {
    OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
    if (!File || Reason != LexedFileChangeReason::EnterFile)
      return;
    std::string Path = realPath(*File, Sources);
    if ((Kind == SrcMgr::C_User || isLibraryHeader(Path)) && Seen.insert(Path).second)
      Result.Files.push_back(Path);
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name, bool IsAngled,
                          CharSourceRange, OptionalFileEntryRef Target, StringRef, StringRef,
                          const Module *, bool, SrcMgr::CharacteristicKind Kind) override {
    OptionalFileEntryRef Includer = Sources.getFileEntryRefForID(Sources.getFileID(Hash));
    if (!Target)
      Result.MissingHeaders.push_back({Includer ? realPath(*Includer, Sources) : "",
                                       Sources.getSpellingLineNumber(Hash), !IsAngled, Name.str()});
    if (Includer && Target && !Sources.isInSystemHeader(Hash))
      Result.Includes.push_back({realPath(*Includer, Sources), Sources.getSpellingLineNumber(Hash),
                                 !IsAngled, Name.str(),
                                 Kind == SrcMgr::C_User ? realPath(*Target, Sources) : ""});
  }

private:
  const SourceManager &Sources;
  UnitAnalysis &Result;
  std::set<std::string> Seen;
};

/// The dialect leaves an unused template with errors unread. Its text must still be found.
void giveUnreadTemplatesTheirBraces(Sema &S) {
  for (auto &[Function, Unread] : S.LateParsedTemplateMap) {
    auto Open = llvm::find_if(Unread->Toks, [](const Token &T) { return T.is(tok::l_brace); });
    auto Close = llvm::find_if(llvm::reverse(Unread->Toks),
                               [](const Token &T) { return T.is(tok::r_brace); });
    if (!Function->isLateTemplateParsed() || Open == Unread->Toks.end() ||
        Close == Unread->Toks.rend())
      continue;
    FunctionDecl *Pattern = Unread->D->getAsFunction();
    Pattern->setLateTemplateParsed(false);
    Pattern->setBody(
        CompoundStmt::Create(S.Context, {}, {}, Open->getLocation(), Close->getLocation()));
  }
}

class Analyzer : public ASTConsumer {
public:
  Analyzer(CompilerInstance &Compiler, StringRef Root, UnitAnalysis &Result)
      : Compiler(Compiler), Root(Root), Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // The device side keeps the kernels that broken code launches, so they need stubs.
    if (Context.getLangOpts().CUDA && Context.getDiagnostics().hasErrorOccurred())
      frontend::mendBrokenCalls(Compiler.getSema(),
                                [](const IdentifierInfo *Name) { return Name != nullptr; });
    giveUnreadTemplatesTheirBraces(Compiler.getSema());
    ParsedUnit Unit{Context, {Context.getSourceManager(), Context.getLangOpts()}, Root, Result, {}};
    collectSymbols(Unit);
    if (Context.getLangOpts().CUDA)
      planDeviceCode(Unit);
    else
      keepHostFunctions(Unit);
  }

private:
  CompilerInstance &Compiler;
  StringRef Root;
  UnitAnalysis &Result;
};

class AnalysisAction : public ASTFrontendAction {
public:
  AnalysisAction(frontend::Reader &Dialect, StringRef Root, UnitAnalysis &Result)
      : Dialect(Dialect), Root(Root), Result(Result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<IncludeRecorder>(Compiler.getSourceManager(), Result));
    return std::make_unique<Analyzer>(Compiler, Root, Result);
  }

  void ExecuteAction() override {
    Dialect.read(getCompilerInstance(), [&] { ASTFrontendAction::ExecuteAction(); });
  }

private:
  frontend::Reader &Dialect;
  StringRef Root;
  UnitAnalysis &Result;
};

std::vector<std::string> analysisFlags(const SourceInput &Input, Language Kind) {
  if (Kind == Language::Cuda) {
    std::vector<std::string> Flags = cudaDialectFlags(Input);
    Flags.emplace_back("--cuda-host-only");
    return Flags;
  }
  std::vector<std::string> Flags = plainFlags(Kind);
  Flags.push_back("-isystem" + headersDirectory());
  llvm::append_range(Flags, Input.Flags);
  return Flags;
}

} // namespace

UnitAnalysis analyzeHostUnit(const SourceInput &Input, Language Kind, StringRef Root) {
  frontend::Reader Dialect;
  Dialect.ToleratesHostErrors = true;
  UnitAnalysis Result;
  do {
    Result = {};
    Diagnostics Unreadable;
    std::vector<Note> Errors =
        runFrontend(std::make_unique<AnalysisAction>(Dialect, Root, Result), Input.Path,
                    analysisFlags(Input, Kind), createSourceFileSystem(Input, Unreadable));
    Result.HadErrors = !Errors.empty() || Unreadable.hasErrors() || !Result.MissingHeaders.empty();
  } while (Dialect.shouldReadAgain());
  return Result;
}

} // namespace cu2cl::host
