// Decides what is compiled, and parses it. A source that another file includes is not compiled by
// itself; but kernels that no unit turns out to reach get a unit after all, so none goes unseen.

#include "Guesses.h"
#include "Jobs.h"
#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

/// CMake keeps a target's objects in `CMakeFiles/TARGET.dir`.
std::optional<std::string> targetOfObject(StringRef Object) {
  StringRef Folder = Object.split("/CMakeFiles/").second.split('/').first;
  return Folder.consume_back(".dir") ? std::optional(Folder.str()) : std::nullopt;
}

std::vector<std::string> includeFolders(const std::vector<std::string> &Flags) {
  std::vector<std::string> Folders;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-I") || Flag.consume_front("-isystem"))
      Folders.push_back(Flag.str());
  return Folders;
}

/// The host side of a unit, and the instantiations that apply to it.
using HostSide = std::pair<host::UnitAnalysis, std::vector<std::string>>;

/// `fill`, for `paint::fill<short>`.
StringRef plainName(StringRef Kernel) {
  StringRef Qualified = Kernel.split('<').first.trim();
  return Qualified.substr(Qualified.rfind(':') + 1);
}

/// The unit, with a last line that makes the compiler instantiate each of `Kernels`.
SourceInput naming(SourceInput Input, ArrayRef<std::string> Kernels) {
  Diagnostics ReportedLater;
  auto Source = createSourceFileSystem(Input, ReportedLater)->getBufferForFile(Input.Path);
  std::string Text = Source ? (*Source)->getBuffer().str() + "\n\n" : "";
  for (auto [Index, Kernel] : enumerate(Kernels))
    Text += "const auto cu2cl_instance_" + utostr(Index) + " = &" + Kernel + ";";
  Input.Files[Input.Path] = Text;
  return Input;
}

/// An instantiation applies where its template is defined and its arguments are declared.
HostSide analyzeHost(const CompileCommand &Command, ArrayRef<std::string> Wanted, StringRef Root) {
  HostSide Side{host::analyzeHostUnit(Command.Input, Command.Kind, Root), {}};
  auto &[Analysis, Taken] = Side;
  for (const std::string &Kernel : Wanted) {
    if (none_of(Analysis.Edits, [&](const host::DeviceEdit &Edit) {
          return Edit.HostNeeds == host::DeviceEdit::Need::KernelStub &&
                 plainName(Edit.Name) == plainName(Kernel);
        }))
      continue;
    Taken.push_back(Kernel);
    host::UnitAnalysis With =
        host::analyzeHostUnit(naming(Command.Input, Taken), Command.Kind, Root);
    if (With.HadErrors && !Analysis.HadErrors)
      Taken.pop_back();
    else
      Analysis = std::move(With);
  }
  return Side;
}

JobResult analyze(const Unit &U, const CodeBase &Code) {
  HostSide Side = analyzeHost(U.Command, Code.Options.Translate.Instantiations, Code.Root);
  const host::UnitAnalysis &Analysis = Side.first;
  // A missing header may be installed anywhere, so that result is never kept.
  if (!Analysis.MissingHeaders.empty())
    return {toBytes(Side), std::nullopt};
  std::set<std::string> Read(Analysis.Files.begin(), Analysis.Files.end());
  Read.insert(U.File);
  // A new header earlier on the search path would also change the result.
  for (const host::ResolvedInclude &Include : Analysis.Includes) {
    for (const std::string &Folder : includeFolders(U.Command.Input.Flags))
      Read.insert(Folder + "/" + Include.Name);
    if (Include.Quoted)
      Read.insert((sys::path::parent_path(Include.Includer) + "/" + Include.Name).str());
  }
  return {toBytes(Side), std::vector(Read.begin(), Read.end())};
}

class UnitFinder {
public:
  UnitFinder(CodeBase &Code, JobRunner &Jobs) : Code(Code), Jobs(Jobs), Guesser(Code) {}

  void run() {
    std::vector<std::string> Tree;
    for (const auto &[Real, File] : Code.Files)
      if (File.IsSource)
        Tree.push_back(Real);
    for (const std::string &File : Tree)
      for (const std::string &Header : Includes[File] = Guesser.includedBy(File))
        Code.Files.at(Header).IsIncluded = true;

    if (Code.Options.Database)
      for (const CompileCommand &Command : Code.Options.Database->Commands)
        addFromDatabase(Command);
    else
      for (const std::string &File : Tree)
        if (languageOfFile(File) && !Code.Files.at(File).IsIncluded)
          addGuessed(File);
    do
      analyzeNewUnits();
    while (addUnreached(Tree));
    for (const std::string &Kernel : Code.Options.Translate.Instantiations)
      if (none_of(Code.Units,
                  [&](const Unit &U) { return is_contained(U.Command.Instantiations, Kernel); }))
        Code.Diags.error(diag::UnknownKernel, {},
                         "--instantiate '" + Kernel +
                             "': no file has such a template kernel and those arguments");
  }

private:
  bool isCuda(const std::string &Real) const {
    const host::SourceOutline &Outline = Code.Files.at(Real).Outline;
    return languageOfFile(Real) == Language::Cuda || Outline.DefinesKernels ||
           (Outline.LaunchesKernels && languageOfFile(Real));
  }

  /// The project's own headers are rewritten, installed libraries' are not, and a toolkit's go.
  std::optional<std::string> adjusted(StringRef Flag) const {
    // These come from cu2cl's headers, or from the compiler that builds the output.
    if (Flag.starts_with("-D__CUDACC_VER") || Flag.starts_with("-D__CUDA_ARCH") ||
        Flag.starts_with("-D_OPENMP"))
      return std::nullopt;
    StringRef Path = Flag;
    if (!Path.consume_front("-I") && !Path.consume_front("-isystem"))
      return Flag.str();
    std::string Folder = realPath(Path);
    bool IsOwn = isWithin(Folder, Code.Root) || Code.Folders.count(Folder);
    if (!IsOwn && sys::fs::exists(Folder + "/cuda_runtime.h"))
      return std::nullopt;
    if (!IsOwn && (Folder == "/usr/include" || Folder == "/usr/local/include"))
      return std::nullopt;
    bool IsInstalled =
        Flag.starts_with("-isystem") || isWithin(Folder, "/usr") || isWithin(Folder, "/opt");
    return (!IsOwn && IsInstalled ? "-isystem" : "-I") + Folder;
  }

  Unit &add(CompileCommand Command) {
    std::vector<std::string> Flags;
    for (const std::string &Flag :
         concat<const std::string>(Command.Input.Flags, Code.Options.Flags))
      if (!StringRef(Flag).starts_with("-std=") ||
          StringRef(Flag).contains("++") != (Command.Kind == Language::C))
        if (std::optional<std::string> Kept = adjusted(Flag))
          Flags.push_back(std::move(*Kept));
    Command.Input.Flags = std::move(Flags);
    Command.Input.Architecture = Code.Options.Architecture.value_or(Command.Input.Architecture);
    Command.set(Code.Options.Translate.settings());
    Command.SkipHostErrors = Code.Options.Translate.SkipHostErrors;

    std::string Real = realPath(Command.Input.Path);
    auto [Known, IsNew] =
        ByCommand.try_emplace(toBytes(Real, Command.Input.Flags, Command.Kind, Command.Relocatable,
                                      Command.settings(), Command.Input.Architecture));
    if (IsNew)
      Known->second = &Code.Units.emplace_back(Unit{std::move(Command), Real});
    Reached.insert(Real);
    return *Known->second;
  }

  void addFromDatabase(const CompileCommand &Command) {
    std::string Real = realPath(Command.Input.Path);
    bool IsOwn = isWithin(Real, Code.Root);
    bool IsExcluded = any_of(Code.Skipped, [&](const SkippedEntry &Entry) {
      return Entry.Reason == "excluded" && isWithin(Real, Code.Root + "/" + Entry.Path);
    });
    bool IsGenerated = isWithin(Real, realPath(Command.Input.Directory)) &&
                       sys::fs::exists(Command.Input.Directory + "/CMakeFiles");
    if (IsExcluded || !(IsOwn || IsGenerated || Code.Files.count(Real)) ||
        !loadSource(Code, Real).IsSource)
      return;
    Unit &U = add(Command);
    if (std::optional<std::string> Target = targetOfObject(Command.Output))
      U.Targets.push_back(*Target);
  }

  std::vector<std::string> buildFileFlags(StringRef Source) {
    std::optional<BuildFile> File = nearestBuildFile(Code, Source);
    if (!File)
      return {};
    std::vector<std::string> Flags = flagsOfBuildFile(*File);
    erase_if(Flags, [&](StringRef Flag) { return isOverridden(Flag); });
    for (const std::string &Flag : Flags)
      Code.GuessedMacros.try_emplace(Flag, File->Path);
    return Flags;
  }

  bool isOverridden(StringRef Flag) const {
    auto NameOf = [](StringRef Word) { return Word.substr(2).split('=').first; };
    return any_of(Code.Options.Flags,
                  [&](StringRef Given) { return NameOf(Given) == NameOf(Flag); });
  }

  Unit &addGuessed(const std::string &Real) {
    CompileCommand Command;
    Command.Kind = isCuda(Real) ? Language::Cuda : languageOfFile(Real).value_or(Language::Cxx);
    Command.Input.Path = Code.Root + "/" + Code.Files.at(Real).Path;
    Command.Input.Directory = Code.Root;
    Command.Input.Flags = buildFileFlags(Command.Input.Path);
    Unit &U = add(std::move(Command));
    for (const std::string &Folder :
         Guesser.foldersFor(Real, includeFolders(U.Command.Input.Flags)))
      U.Command.Input.Flags.push_back("-I" + Folder);
    U.IsBuilt = !Code.Options.Database && languageOfFile(Real);
    return U;
  }

  bool addUnreached(const std::vector<std::string> &Tree) {
    std::vector<std::string> Left;
    copy_if(Tree, std::back_inserter(Left), [&](const std::string &File) {
      return !Reached.count(File) &&
             (isCuda(File) || (!Code.Options.Database && languageOfFile(File)));
    });
    std::set<std::string> Nested;
    for (const std::string &File : Left)
      Nested.insert(Includes[File].begin(), Includes[File].end());
    bool IsCycle = all_of(Left, [&](const std::string &File) { return Nested.count(File); });
    for (const std::string &File : Left) {
      if (Nested.count(File) && !IsCycle)
        continue;
      Unit &U = addGuessed(File);
      if (Code.Options.Database)
        U.Diags.warning(diag::NotInDatabase, {File},
                        "no compile command reaches this file, so its flags are guessed");
    }
    return !Left.empty();
  }

  void analyzeNewUnits() {
    std::vector<Job> Work;
    auto New = drop_begin(Code.Units, std::exchange(Analyzed, Code.Units.size()));
    for (Unit &U : New)
      Work.push_back({&U,
                      toBytes(U.Command.Input, U.Command.Kind, Code.Root,
                              Code.Options.Translate.Instantiations),
                      [&] { return analyze(U, Code); },
                      [&](StringRef Bytes) {
                        std::tie(U.Host, U.Command.Instantiations) = *fromBytes<HostSide>(Bytes);
                      }});
    Jobs.run("parsing", Work);
    for (Unit &U : New)
      for (const std::string &Real : U.Host.Files) {
        InputFile &File = loadSource(Code, Real);
        File.IsIncluded |= Real != U.File;
        U.Command.OpenMP |= File.Outline.CallsOpenMP && !Code.Options.Database;
        Reached.insert(Real);
      }
  }

  CodeBase &Code;
  JobRunner &Jobs;
  IncludeGuesser Guesser;
  std::map<std::string, std::vector<std::string>> Includes;
  std::map<std::string, Unit *> ByCommand;
  std::set<std::string> Reached;
  size_t Analyzed = 0;
};

} // namespace

void analyzeUnits(CodeBase &Code, JobRunner &Jobs) { UnitFinder(Code, Jobs).run(); }

} // namespace cu2cl::migrate
