#include "Report.h"
#include "Paths.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

bool isError(const Diagnostic *D) { return D->Level == Severity::Error; }

template <class Kernel> KernelReport judge(const Unit &U, const Kernel &Found) {
  KernelReport Result{&U, Found.CudaName, Found.Symbol, Found.Where};
  const KernelSummary *Translated = U.translated(Found.Symbol);
  for (const Diagnostic &D : U.Diags.all())
    if (isError(&D) && (is_contained(D.Kernels, Found.Symbol) ||
                        (D.Kernels.empty() && !U.Port.Result.Succeeded &&
                         D.Kind != &diag::HostCodeError && D.Kind != &diag::LinkError)))
      Result.Blockers.push_back(&D);
  if (Translated && Result.Blockers.empty()) {
    Result.OpenCLName = Translated->Name;
    Result.State = U.Port.Devices.empty() ? KernelState::Unbuilt : KernelState::Done;
  }
  return Result;
}

void addRequirements(const Unit &U, MutableArrayRef<KernelReport> Kernels) {
  std::string Problem;
  abi::Manifest Contents =
      abi::readManifest(U.Port.Result.Manifest, Problem).value_or(abi::Manifest());
  const SourceInput &Input = U.Command.Input;
  std::string Source = absolutePath(Input.Path, Input.Directory);
  std::map<std::string, std::vector<abi::Requirement>> BySymbol;
  for (abi::KernelInfo &Kernel : Contents.Kernels) {
    for (abi::Requirement &Entry : Kernel.Requirements)
      if (std::string Path = absolutePath(Entry.File, sys::path::parent_path(Source));
          sys::fs::exists(Path))
        Entry.File = Path;
    BySymbol[Kernel.Symbol] = std::move(Kernel.Requirements);
  }
  for (KernelReport &Kernel : Kernels)
    Kernel.Requirements = BySymbol[Kernel.Symbol];
}

/// Either side may know kernels that the other missed because of an error.
void addKernels(const Unit &U, std::vector<KernelReport> &Kernels) {
  std::set<std::string> Seen;
  auto AddAll = [&](const auto &List) {
    for (const auto &Kernel : List)
      if (Seen.insert(Kernel.Symbol).second)
        Kernels.push_back(judge(U, Kernel));
  };
  AddAll(U.Port.Found);
  AddAll(U.Host.Kernels);
  addRequirements(U, MutableArrayRef(Kernels).take_back(Seen.size()));
}

void addVerdicts(const verify::Verification &Verified, std::vector<KernelReport> &Kernels) {
  std::map<std::pair<std::optional<size_t>, std::string>, std::string> Verdicts;
  for (const verify::KernelVerdict &Each : Verified.Kernels)
    Verdicts[{Each.Subject, Each.Symbol}] = Each.state();
  for (KernelReport &Kernel : Kernels)
    Kernel.Verdict = Verdicts[{Kernel.Owner->Subject, Kernel.Symbol}];
}

FileState stateOf(const FileReport &Entry, const InputFile &File,
                  const std::multiset<KernelState> &Kernels, bool HoldsError) {
  bool Works = Kernels.size() > Kernels.count(KernelState::Blocked);
  if (HoldsError || Kernels.count(KernelState::Blocked) || any_of(Entry.Problems, isError))
    return Works ? FileState::Partial : FileState::Failed;
  // Errors that were excused as warnings still keep the host code from compiling.
  if (any_of(Entry.Units, [](const Unit *U) { return U->isCuda() && !U->HostCompiles; }))
    return FileState::Partial;
  if (Kernels.count(KernelState::Unbuilt))
    return FileState::Unbuilt;
  return File.IsRewritten || Works ? FileState::Ported : FileState::Copied;
}

FileReport describe(const InputFile &File, std::vector<const Unit *> Units, const CodeBase &Code) {
  FileReport Entry{File.Path};
  auto AddOutput = [&](const std::string &Path) {
    if (Code.Outputs.count(Path) && !is_contained(Entry.Outputs, Path))
      Entry.Outputs.push_back(Path);
  };
  AddOutput(File.Output);
  append_range(Entry.Problems, make_pointer_range(File.Diags.all()));
  for (const Unit *U : Units) {
    append_range(Entry.Problems, make_pointer_range(U->Diags.all()));
    if (U->isCuda())
      for (const std::string &Path : {U->HostFile, U->openCLFile(), U->openCLFile() + ".rejected",
                                      U->manifestFile(), U->tableFile()})
        AddOutput(Path);
  }
  Entry.Units = std::move(Units);
  return Entry;
}

std::vector<Blocker> rankBlockers(const Report &Result) {
  std::map<StringRef, Blocker> ByName;
  auto Entry = [&](const Diagnostic *D) -> Blocker & {
    return ByName.try_emplace(D->Kind->Name, Blocker{D->Kind}).first->second;
  };
  for (const FileReport &File : Result.Files)
    for (const Diagnostic *D : make_filter_range(File.Problems, isError))
      Entry(D).Files.insert(File.Path);
  for (const KernelReport &Kernel : Result.Kernels) {
    std::set<const DiagnosticKind *> Counted;
    for (const Diagnostic *D : Kernel.Blockers)
      Entry(D).Kernels += Counted.insert(D->Kind).second;
  }
  std::vector<Blocker> Ranked;
  append_range(Ranked, make_second_range(ByName));
  sort(Ranked, [](const Blocker &A, const Blocker &B) {
    return std::tuple(A.Kernels, A.Files.size(), StringRef(B.Kind->Name)) >
           std::tuple(B.Kernels, B.Files.size(), StringRef(A.Kind->Name));
  });
  return Ranked;
}

} // namespace

Report::Report(const CodeBase &Code) : Code(Code) {
  std::map<std::string, std::vector<const Unit *>> UnitsByFile;
  std::set<std::string> WithErrors;
  for (const Unit &U : Code.Units) {
    addKernels(U, Kernels);
    UnitsByFile[U.File].push_back(&U);
    for (const host::ResolvedInclude &Include : U.Host.MissingHeaders)
      MissingHeaders[Include.Name].emplace(pathOf(Include.Includer), Include.Line);
    if (U.Port.Result.Succeeded)
      Devices.insert(U.Port.Devices.begin(), U.Port.Devices.end());
    for (const Diagnostic &D : U.Diags.all())
      if (isError(&D))
        WithErrors.insert(pathOf(D.Where.File));
  }
  if (Code.Verified)
    addVerdicts(*Code.Verified, Kernels);
  std::map<std::string, std::multiset<KernelState>> States;
  for (const KernelReport &Kernel : Kernels)
    for (const std::string &Path : std::set{pathOf(Kernel.Where.File), pathOf(Kernel.Owner->File)})
      States[Path].insert(Kernel.State);
  for (const auto &[Real, File] : Code.Files) {
    if (File.IsLibrary && File.Diags.all().empty())
      continue;
    FileReport &Entry = Files.emplace_back(describe(File, UnitsByFile[Real], Code));
    Entry.State = stateOf(Entry, File, States[File.Path], WithErrors.count(File.Path) != 0);
  }
  for (const TreeLink &Link : Code.Links)
    Files.push_back({Link.Path, FileState::Copied, "", {Link.Path}});
  for (const SkippedEntry &Entry : Code.Skipped)
    Files.push_back({Entry.Path, FileState::Skipped, Entry.Reason});
  sort(Files, [](const FileReport &A, const FileReport &B) { return A.Path < B.Path; });
  Blockers = rankBlockers(*this);
}

size_t Report::count(KernelState State) const {
  return count_if(Kernels, [&](const KernelReport &Kernel) { return Kernel.State == State; });
}

size_t Report::count(FileState State) const {
  return count_if(Files, [&](const FileReport &File) { return File.State == State; });
}

std::string Report::pathOf(const std::string &File) const {
  if (File.empty() || File.front() != '/')
    return File;
  auto Known = Code.Files.find(File);
  if (Known == Code.Files.end())
    Known = Code.Files.find(realPath(File));
  return Known == Code.Files.end() ? File : Known->second.Path;
}

StringRef nameOf(KernelState State) {
  static constexpr StringLiteral Names[] = {"done", "unbuilt", "blocked"};
  return Names[static_cast<int>(State)];
}

StringRef nameOf(FileState State) {
  static constexpr StringLiteral Names[] = {"ported", "unbuilt", "partial",
                                            "failed", "copied",  "skipped"};
  return Names[static_cast<int>(State)];
}

} // namespace cu2cl::migrate
