#include "Program.h"
#include "Body/Functions.h"
#include "Decls/Escapes.h"
#include "Decls/Instantiations.h"
#include "Decls/Kernels.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

constexpr size_t MostFunctions = 100000;
constexpr size_t MostParseErrors = 20;

/// Files keep the order in which they first appear.
void sortByLine(Diagnostics &Diags) {
  llvm::StringMap<size_t> Files;
  for (const Diagnostic &D : Diags.all())
    Files.try_emplace(D.Where.File, Files.size());
  llvm::stable_sort(Diags.all(), [&](const Diagnostic &A, const Diagnostic &B) {
    return std::pair(Files[A.Where.File], A.Where.Line) <
           std::pair(Files[B.Where.File], B.Where.Line);
  });
}

/// After a name that it does not know, Clang misreads valid code.
void dropConsequencesOfGaps(Diagnostics &Diags) {
  auto Is = [](const DiagnosticKind &Kind) {
    return [&Kind](const Diagnostic &D) { return D.Kind == &Kind && D.Level == Severity::Error; };
  };
  auto &All = Diags.all();
  auto Gap = llvm::find_if(All, Is(diag::MissingCudaName));
  if (Gap == All.end())
    return;
  // Each kernel must still be known to have failed.
  for (const Diagnostic &Later : llvm::make_range(std::next(Gap), All.end()))
    for (const std::string &Kernel : Later.Kernels)
      if (Is(diag::InvalidCuda)(Later) && !llvm::is_contained(Gap->Kernels, Kernel))
        Gap->Kernels.push_back(Kernel);
  All.erase(std::remove_if(Gap, All.end(), Is(diag::InvalidCuda)), All.end());
}

} // namespace

Program::Program(const FrontendOptions &Options, ir::Module &M, Diagnostics &Diags)
    : Options(Options), M(M), Diags(Diags), Indirect(*this) {}

Program::~Program() = default;

/// Clang drops an initialiser that has errors, and the constructor may then seem to do nothing.
/// Call it once nothing more is instantiated.
static void distrustBrokenConstructors(ParsedUnit &Parsed) {
  for (const ParseError &Error : Parsed.Errors)
    if (Error.InConstructor)
      Error.InConstructor->setInvalidDecl();
}

Unit *Program::addUnit(const SourceInput &Input, ArrayRef<std::string> Instantiations) {
  std::unique_ptr<ParsedUnit> Parsed = parse(Input, Options, Instantiations, Diags);
  if (!Parsed)
    return nullptr;
  if (!Units.empty())
    distrustBrokenConstructors(*Parsed);
  return Units.emplace_back(std::make_unique<Unit>(*this, Input, std::move(Parsed))).get();
}

ImportedProgram Program::import() {
  M.SourceName = llvm::sys::path::filename(Options.Input.Path).str();
  Unit *Main = addUnit(Options.Input, Options.Instantiations);
  if (!Main || Diags.hasErrors())
    return {};
  M.OpeningComments = Main->Parsed->Comments.opening();
  instantiateRequested(*Main);
  // Such a call is an error only if the host pass finds it too.
  if (Main->Parsed->Conditionals->isTestedByUser("__CUDA_ARCH__"))
    for (ParseError &Error : Main->Parsed->Errors)
      Error.OnlyOnDevice |= Error.CallsDeviceFromHost;
  const std::vector<ParseError> &Errors = Main->Parsed->Errors;
  if (!Errors.empty() && (Options.SkipHostErrors ||
                          (llvm::all_of(Errors, std::mem_fn(&ParseError::OnlyOnDevice)) &&
                           llvm::any_of(Errors, std::mem_fn(&ParseError::CallsDeviceFromHost)))))
    recoverLaunches(*Main, Options.SkipHostErrors ? Severity::Warning : Severity::Error);
  distrustBrokenConstructors(*Main->Parsed);
  importKernels(*Main);
  importReachable();
  if (Options.Relocatable && Indirect.hasCalls() && !Options.Libraries.empty()) {
    parseLibraries();
    for (std::unique_ptr<Unit> &Other : llvm::drop_begin(Units))
      Indirect.addTargetsOf(*Other);
    importReachable();
  }
  if (Refusals.empty())
    giveEscapingConstantsAnAddress(M);

  llvm::SetVector<StringRef> Files;
  for (std::unique_ptr<Unit> &U : Units) {
    if (!U->Parsed->Errors.empty())
      U->noteDependencies();
    U->Macros.finish();
    reportParseErrors(*U);
    Files.insert_range(U->Parsed->Files);
  }
  reportRefusals();
  dropConsequencesOfGaps(Diags);
  sortByLine(Diags);
  if (!Diags.hasErrors()) {
    fixSizesThatMustAgree(M);
    forgetRetunableValues(M);
    warnOfMissingKernels(*Main);
  }
  return {{Files.begin(), Files.end()}, Indirect.hasCalls(), symbolsOfNameExpressions(*Main)};
}

void Program::schedule(Unit &Owner, const FunctionDecl *Definition, ir::Function *F) {
  Jobs.push_back({{&Owner, Definition}, F});
}

void Program::importReachable() {
  do
    importBodies();
  while (Indirect.extend());
}

void Program::importBodies() {
  for (; !Jobs.empty(); Jobs.pop_front()) {
    Job Next = Jobs.front();
    Current = Next.F;
    if (Uses.size() > MostFunctions) {
      refuse(diag::TranslationLimit, Current->Loc, "the kernels reach too many functions");
      return Jobs.clear();
    }
    llvm::PrettyStackTraceFormat Trace("%s:%u: translating '%s'",
                                       Current->Loc ? Current->Loc.File : "", Current->Loc.Line,
                                       Current->Name.c_str());
    defineFunction(*Next.Definition.Owner, Next.Definition.Decl, Current);
  }
  Current = nullptr;
}

void Program::noteUse(ir::Function *Callee, ir::Location At) {
  Uses[Callee].push_back({Current, At});
}

void Program::parseLibraries() {
  if (LibraryDefinitions)
    return;
  LibraryDefinitions.emplace();
  for (const SourceInput &Library : Options.Libraries)
    addUnit(Library, {});
  for (std::unique_ptr<Unit> &U : Units)
    forEachDeviceDefinition(*U, [&](const NamedDecl *D) {
      if (D->isExternallyVisible())
        LibraryDefinitions->try_emplace(U->symbol(D), InUnit<NamedDecl>{U.get(), D});
    });
}

InUnit<NamedDecl> Program::findElsewhere(StringRef Symbol) {
  parseLibraries();
  return LibraryDefinitions->lookup(Symbol);
}

void Program::refuse(const DiagnosticKind &Kind, ir::Location At, std::string Message) {
  Refusals.push_back({{Severity::Error, &Kind, At.position(), std::move(Message)},
                      Current,
                      LibraryFiles.contains(At.File)});
}

void Program::reportParseErrors(Unit &U) {
  size_t Reported = 0;
  // Host code of another unit is that unit's business.
  bool SkipsHost = Options.SkipHostErrors || &U != Units.front().get();
  for (ParseError &Error : U.Parsed->Errors) {
    std::optional<ir::Function *> User = U.importedAt(Error.At);
    if (!User && Error.OnlyOnDevice)
      continue;
    if (!User && SkipsHost && Error.At.isValid() && !isInsideKernel(U, Error.At))
      Error.Report.Level = Severity::Warning;
    if (User && *User) {
      // What the importer made of the broken code says nothing new.
      llvm::erase_if(Refusals, [&](const Refusal &R) { return R.In == *User; });
      Refusal InFunction{Error.Report, *User, false};
      addCallChain(InFunction);
      Error.Report = InFunction.Report;
    }
    if (Error.Report.Level == Severity::Error && Error.Report.Kernels.empty())
      llvm::erase_if(Refusals,
                     [](const Refusal &R) { return R.Report.Kind == &diag::InvalidCuda; });
    bool FirstError = Error.Report.Level == Severity::Error && !Diags.hasErrors();
    if (++Reported <= MostParseErrors || FirstError)
      Diags.all().push_back(std::move(Error.Report));
  }
}

void Program::reportRefusals() {
  std::map<std::tuple<std::string, unsigned, const DiagnosticKind *>, Diagnostic *> Seen;
  for (Refusal &R : Refusals) {
    addCallChain(R);
    Diagnostic *&Earlier = Seen[{R.Report.Where.File, R.Report.Where.Line, R.Report.Kind}];
    if (!Earlier) {
      Earlier = &Diags.all().emplace_back(std::move(R.Report));
      continue;
    }
    for (std::string &Kernel : R.Report.Kernels)
      if (!llvm::is_contained(Earlier->Kernels, Kernel))
        Earlier->Kernels.push_back(std::move(Kernel));
  }
}

void Program::addCallChain(Refusal &R) const {
  Diagnostic &Report = R.Report;
  Report.Kernels = kernelsReaching(R.In);
  llvm::SmallPtrSet<ir::Function *, 8> Seen;
  for (ir::Function *F = R.In; F && !F->IsKernel && Uses.contains(F) && Seen.insert(F).second;) {
    const Use &First = Uses.find(F)->second.front();
    if (R.InLibrary) {
      // The user can only change their own line.
      Report.Where = First.At.position();
      R.InLibrary = LibraryFiles.contains(First.At.File);
    } else if (First.User && First.At) {
      Report.note(First.At.position(), std::string("called from ") +
                                           (First.User->IsKernel ? "kernel '" : "'") +
                                           First.User->CudaName + "'");
    }
    F = First.User;
  }
}

std::vector<std::string> Program::kernelsReaching(ir::Function *F) const {
  std::vector<std::string> Symbols;
  llvm::SetVector<ir::Function *> Reaching;
  Reaching.insert(F);
  for (size_t I = 0; I < Reaching.size(); ++I) {
    if (Reaching[I] && Reaching[I]->IsKernel)
      Symbols.push_back(Reaching[I]->Symbol);
    if (auto Found = Uses.find(Reaching[I]); Found != Uses.end())
      for (const Use &U : Found->second)
        Reaching.insert(U.User);
  }
  return Symbols;
}

} // namespace cu2cl::frontend

cu2cl::ImportedProgram cu2cl::importProgram(const FrontendOptions &Options, ir::Module &M,
                                            Diagnostics &Diags) {
  return frontend::Program(Options, M, Diags).import();
}
