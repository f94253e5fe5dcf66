#include "Jobs.h"
#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Split/Split.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

void useRealPaths(Unit &U) {
  StringMap<std::string> Real;
  for (Part &P : U.Port.Result.Parted.Parts) {
    if (P.Where.File.empty() || P.Where.File[0] == '<')
      continue;
    auto [Entry, IsNew] = Real.try_emplace(P.Where.File);
    if (IsNew)
      Entry->second = realPath(normalPath(P.Where.File, U.Command.Input.Directory));
    P.Where.File = Entry->second;
  }
}

/// Each unit's own code has been built, but not yet beside that of the others.
Job buildingJob(Unit &U, PrintedText Whole, ValidationOptions Device) {
  Device.FileName = U.openCLFile();
  std::string Key = toBytes(Whole.Text, Device.Device);
  auto Work = [&U, Whole = std::move(Whole), Device]() -> JobResult {
    Translation Result = U.Port.Result;
    Result.OpenCL = Whole.Text;
    Result.LineOrigins = Whole.LineOrigins;
    Diagnostics Diags;
    Validation Built = validate(Result, Device, Diags);
    erase_if(Diags.all(), [](const Diagnostic &D) { return D.Level != Severity::Error; });
    return {toBytes(Diags),
            Built.Devices.empty() ? std::nullopt : std::optional(std::vector<std::string>())};
  };
  return {&U, Key, Work, [&U](StringRef Bytes) {
            append_range(U.Diags.all(), fromBytes<Diagnostics>(Bytes)->all());
          }};
}

} // namespace

void splitKernelFiles(CodeBase &Code, JobRunner &Jobs) {
  std::vector<Unit *> Ported;
  std::vector<SplitUnit> Units;
  for (Unit &U : Code.Units)
    if (U.hasImage() && U.Command.Split) {
      useRealPaths(U);
      Ported.push_back(&U);
      Units.push_back({&U.Port.Result.Parted, U.File, U.openCLFile()});
    }
  std::set<std::string> Taken;
  for (const auto &[Real, File] : Code.Files)
    Taken.insert(File.Output);
  auto FolderFor = [&](StringRef Source) {
    auto File = Code.Files.find(Source.str());
    StringRef Folder = File == Code.Files.end() || File->second.IsLibrary
                           ? ""
                           : sys::path::parent_path(File->second.Output);
    return Folder.empty() ? "" : Folder.str() + "/";
  };
  SplitFiles Files = split(Units, {FolderFor, [&](const std::string &Path) {
                                     return Taken.count(Path) || Code.Outputs.count(Path);
                                   }});
  for (const auto &[Path, File] : Files)
    Code.Outputs[Path].Bytes = File.Text;

  std::vector<Job> Work;
  for (Unit *U : Ported)
    if (Code.Options.Validation && !U->Port.Result.Kernels.empty())
      Work.push_back(
          buildingJob(*U, embedIncludes(Files, U->openCLFile()), *Code.Options.Validation));
  if (!Work.empty())
    Jobs.run("building", Work);
}

} // namespace cu2cl::migrate
