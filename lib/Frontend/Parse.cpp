#include "Parse.h"
#include "ErrorCollector.h"
#include "cu2cl/Dialect/Flags.h"
#include "cu2cl/Dialect/Prelude.h"
#include "cu2cl/Dialect/Reader.h"
#include "cu2cl/Support/Replace.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Lists the user's files, and lets parsing go on past a missing one.
class IncludeWatcher : public PPCallbacks {
public:
  IncludeWatcher(ParsedUnit &Unit, const SourceManager &Sources, bool SkipMissing)
      : Unit(Unit), Sources(Sources), SkipMissing(SkipMissing) {}

  void FileChanged(SourceLocation Loc, FileChangeReason Reason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    OptionalFileEntryRef File = Sources.getFileEntryRefForID(Sources.getFileID(Loc));
    if (Reason == EnterFile && File && !SrcMgr::isSystem(Kind) &&
        !llvm::is_contained(Unit.Files, File->getName()))
      Unit.Files.push_back(File->getName().str());
  }

  bool FileNotFound(StringRef Name) override {
    if (SkipMissing)
      Unit.Errors.push_back(missingHeader(Unit.Compiler->getPreprocessor(), Name));
    return SkipMissing;
  }

private:
  ParsedUnit &Unit;
  const SourceManager &Sources;
  bool SkipMissing;
};

/// Most of the time in a small program goes to the standard library's host functions.
class HostBodySkipper : public ASTConsumer {
public:
  bool shouldSkipFunctionBody(Decl *D) override { return isUnusedLibraryFunction(D); }
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(ParsedUnit &Unit, bool SkipMissing) : Unit(Unit), SkipMissing(SkipMissing) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    auto Macros = std::make_unique<MacroLog>(PP);
    Unit.Macros = Macros.get();
    PP.addPPCallbacks(std::move(Macros));
    auto Conditionals = std::make_unique<ConditionalLog>(PP);
    Unit.Conditionals = Conditionals.get();
    PP.addPPCallbacks(std::move(Conditionals));
    PP.addPPCallbacks(std::make_unique<IncludeWatcher>(Unit, PP.getSourceManager(), SkipMissing));
    PP.addCommentHandler(&Unit.Comments);
    return std::make_unique<HostBodySkipper>();
  }

private:
  ParsedUnit &Unit;
  bool SkipMissing;
};

std::vector<std::string> commandLine(const SourceInput &Input, bool FastMath) {
  std::vector<std::string> Words = {"clang++", "--cuda-device-only", "-fsyntax-only",
                                    "-w",      "-ferror-limit=0",    "-fno-spell-checking"};
  llvm::append_range(Words, cudaDialectFlags(Input));
  if (FastMath)
    Words.emplace_back("-D__CU2CL_FAST_MATH__");
  Words.insert(Words.end(),
               {"-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + std::to_string(Input.Architecture),
                "-include", "cu2cl/lowering.h", "--", Input.Path});
  return Words;
}

/// Has Clang look each name up at the end of the file, and leave the choice of overload open.
void appendRequests(CompilerInvocation &Invocation, llvm::vfs::FileSystem &Files, StringRef Path,
                    ArrayRef<std::string> Instantiations, ArrayRef<std::string> NameExpressions,
                    ErrorCollector &Errors) {
  auto Original = Files.getBufferForFile(Path);
  if (!Original)
    return;
  std::string Text = (*Original)->getBuffer().str() + "\n\n";
  for (auto [Index, Name] : llvm::enumerate(Instantiations)) {
    Errors.noteRequest(Text.size(), "--instantiate '" + Name + "'");
    Text += "template <class Cu2clAny> void " + instanceRequest(Index) +
            "(Cu2clAny cu2cl_any) { (" + replaced(Name, "(anonymous namespace)::", "") +
            ")(cu2cl_any); }\n";
  }
  for (auto [Index, Name] : llvm::enumerate(NameExpressions)) {
    Errors.noteRequest(Text.size(), "the name expression '" + Name + "'");
    Text += "auto " + nameRequest(Index) + " = " + Name + ";\n";
  }
  Invocation.getPreprocessorOpts().addRemappedFile(
      Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
}

} // namespace

ParsedUnit::ParsedUnit() = default;

ParsedUnit::~ParsedUnit() {
  if (Context)
    Action->EndSourceFile();
}

Position positionOf(const SourceManager &Sources, SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  PresumedLoc At = Sources.getPresumedLoc(Sources.getFileLoc(Loc), /*UseLineDirectives=*/false);
  return At.isValid() ? Position{At.getFilename(), At.getLine(), At.getColumn()} : Position{};
}

std::string instanceRequest(size_t Index) { return "cu2cl_instance_" + std::to_string(Index); }

std::string nameRequest(size_t Index) { return "cu2cl_name_" + std::to_string(Index); }

static std::unique_ptr<ParsedUnit> parseOnce(const SourceInput &Input,
                                             const FrontendOptions &Options,
                                             ArrayRef<std::string> Instantiations, Reader &Dialect,
                                             Diagnostics &Diags) {
  auto Unit = std::make_unique<ParsedUnit>();
  auto Errors = std::make_unique<ErrorCollector>(*Unit);
  auto Abandon = [&] {
    for (ParseError &Error : Unit->Errors)
      Diags.all().push_back(std::move(Error.Report));
    if (!Diags.hasErrors())
      Diags.error(diag::InvalidCuda, {Input.Path}, "Clang cannot run with these options");
    return nullptr;
  };

  std::vector<std::string> Words = commandLine(Input, Options.FastMath);
  auto Arguments = llvm::map_to_vector(Words, [](const std::string &W) { return W.c_str(); });
  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Setup;
  Setup.VFS = createSourceFileSystem(Input, Diags);
  Setup.Diags = CompilerInstance::createDiagnostics(*Setup.VFS, DriverOptions, Errors.get(), false);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Arguments, Setup);
  if (!Invocation || !Unit->Errors.empty())
    return Abandon();
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  Invocation->getFrontendOpts().DisableFree = false;
  if (!Instantiations.empty() || !Options.NameExpressions.empty())
    appendRequests(*Invocation, *Setup.VFS, Input.Path, Instantiations, Options.NameExpressions,
                   *Errors);

  Setup.VFS = usePrecompiledPrelude(*Invocation, Setup.VFS);

  Unit->Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  CompilerInstance &Compiler = *Unit->Compiler;
  Compiler.setVirtualFileSystem(Setup.VFS);
  Compiler.createDiagnostics(Errors.release());
  Unit->Action = std::make_unique<ParseAction>(*Unit, Options.SkipHostErrors);
  if (!Compiler.createTarget() ||
      !Unit->Action->BeginSourceFile(Compiler, Compiler.getFrontendOpts().Inputs[0]))
    return Abandon();
  Unit->Context = &Compiler.getASTContext();
  auto NoteIdentifier = [&](const Token &Next) {
    if (Next.is(tok::identifier))
      Unit->Identifiers.emplace_back(Next.getIdentifierInfo(), Next.getLocation());
  };
  Dialect.Observer = NoteIdentifier;
  Dialect.read(Compiler, [&] { llvm::consumeError(Unit->Action->Execute()); });
  if (Dialect.wasAbandoned() || Compiler.getDiagnostics().hasFatalErrorOccurred())
    return Abandon();
  return Unit;
}

std::unique_ptr<ParsedUnit> parse(const SourceInput &Input, const FrontendOptions &Options,
                                  ArrayRef<std::string> Instantiations, Diagnostics &Diags) {
  Reader Dialect;
  Dialect.ToleratesHostErrors = Options.SkipHostErrors;
  for (size_t Before = Diags.all().size();; Diags.all().resize(Before)) {
    std::unique_ptr<ParsedUnit> Unit = parseOnce(Input, Options, Instantiations, Dialect, Diags);
    if (!Unit || !Dialect.shouldReadAgain())
      return Unit;
  }
}

} // namespace cu2cl::frontend
