#include "DeviceProcess.h"
#include "Steps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace cu2cl::recording;

namespace cu2cl::verify {
namespace {

/// The constants that lib/Frontend/Decls/Dispatch.cpp makes.
std::vector<uint64_t> functionNumbersIn(StringRef Source) {
  Regex Constant("_(id|vtable)(_[A-Za-z0-9_]*)? = 0x([0-9A-Fa-f]{4,7}[13579BDFbdf])[^0-9A-Za-z]");
  std::vector<uint64_t> Numbers;
  for (SmallVector<StringRef, 4> Parts; Constant.match(Source, &Parts);
       Source = Source.substr(Parts[0].end() - Source.begin()))
    Parts[3].getAsInteger(16, Numbers.emplace_back());
  return Numbers;
}

/// Whether the outcome has a difference or a failure that is put down to something else.
bool isExcused(const Outcome &Result) {
  return Result.isFault() ? !Result.Excuse.empty()
                          : any_of(Result.Findings, [](const Finding &F) { return F.Differing; });
}

/// Withdraws the excuses that the unedited code does without.
void holdAgainst(Outcome &Edited, const Outcome &Unedited) {
  if (Unedited.isFault() || Unedited.Reached != Stage::Done)
    return;
  Edited.Excuse.clear();
  for (Finding &Each : Edited.Findings)
    if (Each.Differing && !Each.Cause.empty() &&
        none_of(Unedited.Findings, [&](const Finding &Old) { return Old.Field == Each.Field; })) {
      Each.Cause.clear();
      Edited.State = std::max(Edited.State, Verdict::Different);
    }
  llvm::stable_sort(Edited.Findings, [](const Finding &A, const Finding &B) {
    return A.Cause.empty() > B.Cause.empty();
  });
}

/// One subject on one device.
class Trial {
public:
  Trial(const Subject &Tried, Job Shared) : Tried(Tried), Shared(std::move(Shared)) {
    this->Shared.DemotedFp64 = Tried.DemotedFp64;
    this->Shared.FunctionNumbers =
        functionNumbersIn(textWithIncludes(Tried.Unedited.value_or(Tried.Code)));
  }

  Error run(const std::vector<LaunchVerdict *> &Launches) const {
    if (Error Failure = replayWith(Tried.Code, Launches))
      return Failure;
    std::map<std::pair<std::string, std::string>, std::vector<LaunchVerdict *>> ByCode;
    for (LaunchVerdict *Each : Launches) {
      const Pack &File = Each->Process->File;
      if (isExcused(Each->Result) && Tried.Unedited)
        ByCode[{}].push_back(Each);
      else if (isExcused(Each->Result) && !Each->Recorded->ranOnCuda())
        ByCode[{File.read(Each->Recorded->Manifest), File.read(Each->Recorded->Source)}].push_back(
            Each);
    }
    for (const auto &[Image, Excused] : ByCode)
      if (Error Failure =
              testExcuses(Tried.Unedited.value_or(KernelCode{Image.first, Image.second}), Excused))
        return Failure;
    for (LaunchVerdict *Each : Launches)
      if (Outcome &Result = Each->Result; Result.isFault() && !Result.Excuse.empty())
        Result = {Verdict::Skipped, Stage::Done, Result.Excuse};
    return Error::success();
  }

private:
  Error testExcuses(const KernelCode &Unedited, const std::vector<LaunchVerdict *> &Excused) const {
    if (Unedited.Source == Tried.Code.Source && Unedited.Macros == Tried.Code.Macros)
      return Error::success();
    std::deque<LaunchVerdict> Copies;
    std::vector<LaunchVerdict *> Addresses;
    Addresses.reserve(Excused.size());
    for (const LaunchVerdict *Each : Excused)
      Addresses.push_back(&Copies.emplace_back(LaunchVerdict{Each->Process, Each->Recorded}));
    if (Error Failure = replayWith(Unedited, Addresses))
      return Failure;
    for (auto [Each, Copy] : zip(Excused, Copies))
      holdAgainst(Each->Result, Copy.Result);
    return Error::success();
  }

  /// Sets the result of each launch whose kernel the code has.
  Error replayWith(const KernelCode &Code, std::vector<LaunchVerdict *> Launches) const {
    std::string Problem;
    std::map<std::string, size_t> Kernels;
    abi::Manifest Contents = abi::readManifest(Code.Manifest, Problem).value_or(abi::Manifest());
    for (auto [Index, Kernel] : enumerate(Contents.Kernels))
      Kernels.emplace(nameInSource(Kernel), Index);
    erase_if(Launches,
             [&](auto *Each) { return !Kernels.count(sourceName(Each->Recorded->Symbol)); });
    llvm::stable_sort(Launches,
                      [](auto *A, auto *B) { return A->Recorded->Symbol < B->Recorded->Symbol; });
    for (bool RelocateAll : {false, true}) {
      Job Work = Shared;
      Work.RelocateAll = RelocateAll;
      for (const LaunchVerdict *Each : Launches)
        Work.Tasks.push_back({Each->Process->File.path(),
                              uint64_t(Each->Recorded - Each->Process->Launches.data()),
                              Kernels[sourceName(Each->Recorded->Symbol)]});
      Expected<std::vector<Outcome>> Outcomes = replay(std::move(Work), Code);
      if (!Outcomes)
        return Outcomes.takeError();
      for (auto [Each, Result] : zip(Launches, *Outcomes))
        if (!RelocateAll || Result.State < Each->Result.State)
          Each->Result = std::move(Result);
      erase_if(Launches, [](auto *Each) {
        return !Each->Result.isFault() || !Each->Result.HasDoubtfulWords;
      });
    }
    return Error::success();
  }

  const Subject &Tried;
  Job Shared;
};

void reportNoMatch(const Verification &Result, const std::vector<Subject> &Subjects,
                   Diagnostics &Diags) {
  constexpr size_t MaxNamed = 5;
  Diagnostic &D = Diags.error(
      diag::OtherKernels, {},
      "'" + Result.Recorded->Folder + "' was recorded for other kernels than " +
          (Subjects.size() == 1 ? "those of '" + Subjects[0].Code.Name + "'" : "these"));
  for (const auto &[Name, Count] : Result.OtherKernels)
    if (D.Notes.size() < MaxNamed)
      D.note({}, "it has launches of " + Name);
}

} // namespace

std::optional<Verification> verify(const Recording &Recorded, const std::vector<Subject> &Subjects,
                                   const Options &Chosen, Diagnostics &Diags) try {
  Verification Result{&Recorded};
  std::vector<abi::Manifest> Manifests;
  std::vector<size_t> FirstKernel;
  for (auto [Index, Each] : enumerate(Subjects)) {
    std::string Problem;
    std::optional<abi::Manifest> Contents = abi::readManifest(Each.Code.Manifest, Problem);
    if (!Contents) {
      Diags.error(diag::NoManifest, {Each.Code.Name}, "its manifest is bad: " + Problem);
      return std::nullopt;
    }
    FirstKernel.push_back(Result.Kernels.size());
    for (const abi::KernelInfo &Kernel : Contents->Kernels) {
      auto Place = Each.Places.find(Kernel.Symbol);
      Result.Kernels.push_back({Index, Kernel.CudaName, Kernel.Symbol,
                                Place != Each.Places.end()
                                    ? Place->second
                                    : Position{Contents->Source, unsigned(Kernel.Line)}});
      Result.Kernels.back().SamplesImages = any_of(Kernel.Parameters, [](const auto &Parameter) {
        return Parameter.Kind == abi::ParameterKind::Sampler;
      });
    }
    Manifests.push_back(std::move(*Contents));
  }
  std::vector<Match> Matches = matchLaunches(Recorded, Manifests, Result.OtherKernels);
  if (Matches.empty()) {
    reportNoMatch(Result, Subjects, Diags);
    return std::nullopt;
  }

  for (const DeviceInfo &Device : chooseDevices(Chosen.Device, Diags)) {
    Job Shared;
    Shared.Device = Device.Index;
    Shared.TimeLimit = timeLimit(Chosen.Device.TimeLimit);
    Shared.Allowed = Chosen.Allowed;
    std::deque<LaunchVerdict> Verdicts;
    std::vector<std::vector<LaunchVerdict *>> BySubject(Subjects.size());
    for (const Match &Each : Matches) {
      LaunchVerdict &New =
          Verdicts.emplace_back(LaunchVerdict{Each.Process, Each.Recorded, Result.Devices.size()});
      if (Each.IsStale)
        New.Result = {Verdict::Failed, Stage::Done,
                      "its parameters no longer fit: it was recorded as " +
                          sourceName(Each.Recorded->Symbol) + ", and is now " +
                          nameInSource(Manifests[Each.Manifest].Kernels[Each.Kernel])};
      else
        BySubject[Each.Manifest].push_back(&New);
    }
    for (auto [Each, Launches] : zip(Subjects, BySubject))
      if (Error Failure = Launches.empty() ? Error::success() : Trial(Each, Shared).run(Launches)) {
        Diags.error(diag::ToolFailed, {}, toString(std::move(Failure)));
        return std::nullopt;
      }
    for (auto [Each, Judged] : zip(Matches, Verdicts))
      Result.Kernels[FirstKernel[Each.Manifest] + Each.Kernel].Launches.push_back(Judged);
    Result.Devices.push_back(Device.Name);
  }
  if (Result.Devices.empty())
    return std::nullopt;
  reportVerdicts(Result, Diags);
  return Result;
} catch (const Problem &Cause) {
  Diags.error(diag::BadRecording, {}, Cause.what());
  return std::nullopt;
}

} // namespace cu2cl::verify
