#include "Build.h"
#include "cu2cl/Support/Replace.h"

#include "BuildLog.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

class Builder {
public:
  Builder(const CheckOptions &Options, StringRef Manifest, const ScratchDirectory &Scratch,
          Diagnostics &Diags)
      : Options(Options), Manifest(Manifest), Scratch(Scratch), Diags(Diags),
        SourcePath(Scratch.path("source.cl")) {}

  Error prepare(StringRef Source) {
    Flags = Options.BuildOptions;
    for (const std::string &Directory : Options.IncludeDirectories) {
      Expected<std::string> Name = plainName(absolutePath(Directory));
      if (!Name)
        return Name.takeError();
      Flags.push_back("-I" + *Name);
    }
    if (Error Failure = writeFileAtomically(Scratch.path("manifest"), Manifest))
      return Failure;
    return writeFileAtomically(SourcePath, markSource(Source, Options.Macros));
  }

  std::vector<BuildOutcome> run() {
    std::string Selector = deviceSelector(Options.Device);
    bool OnAll = Selector == "all";
    std::optional<DeviceRun> First = buildOn(OnAll ? "0" : Selector);
    if (!First)
      return {};
    if (First->Devices.empty() && (OnAll || Selector.empty()))
      buildWithoutDevice("there is no OpenCL device");
    else if (!First->Build.Device)
      reportUnknownDevice(Selector, First->Devices, Diags);
    for (size_t Index = 1; OnAll && Index < First->Devices.size(); ++Index)
      buildOn(utostr(Index));
    if (Outcomes.empty() && !Refusal.empty())
      buildWithoutDevice("there is no OpenCL device for this code (" + Refusal + ")");
    return std::move(Outcomes);
  }

private:
  /// A name for the folder that survives being split at spaces.
  Expected<std::string> plainName(const std::string &Directory) {
    if (all_of(Directory, [](char C) { return isAlnum(C) || StringRef("/._-+").contains(C); }))
      return Directory;
    std::string Link = Scratch.path("include-" + utostr(Links.size()) + ".d");
    if (std::error_code Failure = sys::fs::create_link(Directory, Link))
      return errorCodeToError(Failure);
    Links.emplace_back(Link, Directory);
    return Link;
  }

  void addOutcome(BuildOutcome Outcome) {
    Outcome.Log = nameSource(Outcome.Log, Options.FileName);
    for (const auto &[Link, Directory] : Links)
      Outcome.Log = replaced(Outcome.Log, Link, Directory);
    Outcomes.push_back(std::move(Outcome));
  }

  std::optional<DeviceRun> buildOn(const std::string &Selector) {
    std::optional<DeviceRun> Run =
        runDeviceProcess({Selector, SourcePath, join(Flags, " "), Scratch.path("manifest")},
                         Options.TimeLimit, Scratch, Diags);
    if (Run && !Run->Build.PathRefusal.empty())
      Refusal = "on " + Run->Build.builder() + ", " + Run->Build.PathRefusal;
    else if (Run && Run->Build.Device)
      addOutcome(Run->Build);
    return Run;
  }

  void buildWithoutDevice(const std::string &Why) {
    if (Options.RequireDevice) {
      Diags.error(diag::NoDevice, {}, Why + ", and --require-device needs one");
      return;
    }
    Diags.warning(diag::NoDevice, {},
                  Why + ", so only Clang's OpenCL C 1.2 front end checks the code");
    target::TargetSet Targets = targetsOf(Manifest), Plain = target::portableTarget().Bit;
    for (const target::Target *Each : target::targetsIn(Targets & Plain ? Plain : Targets)) {
      std::vector<std::string> Command = {CU2CL_LLVM_TOOLS_DIR "/clang", "-fsyntax-only",
                                          "-cl-std=CL1.2", "-nostdlibinc", SourcePath};
      append_range(Command, Each->ClangFlags);
      append_range(Command, Flags);
      append_range(Command, target::optionsChoosing(*Each));
      if (std::optional<ProcessResult> Clang =
              valueOrReport(runProcess(Command, timeLimit(Options.TimeLimit), Scratch), Diags))
        addOutcome({std::nullopt, "building the program",
                    Clang->succeeded() ? "" : Clang->describeEnd(), Clang->Output});
    }
  }

  const CheckOptions &Options;
  StringRef Manifest;
  const ScratchDirectory &Scratch;
  Diagnostics &Diags;
  std::string SourcePath, Refusal;
  std::vector<std::string> Flags;
  std::vector<std::pair<std::string, std::string>> Links;
  std::vector<BuildOutcome> Outcomes;
};

} // namespace

target::TargetSet targetsOf(StringRef Manifest) {
  std::string Problem;
  target::TargetSet Targets = 0;
  abi::Manifest Contents = abi::readManifest(Manifest, Problem).value_or(abi::Manifest());
  for (const std::string &Option : Contents.Targets)
    Targets |= target::targetsOfOption(Option);
  return Targets ? Targets : target::everyTarget();
}

std::vector<BuildOutcome> buildEverywhere(StringRef Source, const CheckOptions &Options,
                                          Diagnostics &Diags, StringRef Manifest) {
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  if (!Scratch)
    return {};
  Builder Build(Options, Manifest, *Scratch, Diags);
  if (Error Failure = Build.prepare(Source)) {
    Diags.error(diag::ToolFailed, {},
                "cannot write a temporary file: " + toString(std::move(Failure)));
    return {};
  }
  return Build.run();
}

Diagnostic *checkLocalMemory(const BuiltKernel &Kernel, const DeviceInfo &Device, Position Where,
                             Diagnostics &Diags) {
  if (Kernel.LocalBytes <= Device.LocalBytes)
    return nullptr;
  return &Diags.error(
      diag::LocalMemoryLimit, std::move(Where),
      formatv("kernel '{0}' needs {1} bytes of local memory, and device '{2}' has {3}", Kernel.Name,
              Kernel.LocalBytes, Device.Name, Device.LocalBytes));
}

} // namespace cu2cl
