#include "Build.h"

#include "BuildLog.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

/// What a plain OpenCL 1.2 device offers.
constexpr char BaselineExtensions[] =
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_int64_base_atomics,"
    "+cl_khr_int64_extended_atomics,+cl_khr_global_int32_base_atomics,"
    "+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,"
    "+cl_khr_local_int32_extended_atomics";

class Builder {
public:
  Builder(const CheckOptions &Options, const ScratchDirectory &Scratch, Diagnostics &Diags)
      : Options(Options), Scratch(Scratch), Diags(Diags), SourcePath(Scratch.path("source.cl")) {}

  Error prepare(StringRef Source) {
    Flags = Options.BuildOptions;
    for (const std::string &Directory : Options.IncludeDirectories) {
      Expected<std::string> Name = plainName(absolutePath(Directory));
      if (!Name)
        return Name.takeError();
      Flags.push_back("-I" + *Name);
    }
    return writeFileAtomically(SourcePath, markSource(Source, Options.Macros));
  }

  std::vector<BuildOutcome> run() {
    std::string Selector = Options.Device.empty() ? defaultDeviceSelector() : Options.Device;
    bool OnAll = Selector == "all";
    std::optional<DeviceRun> First = buildOn(OnAll ? "0" : Selector);
    if (!First)
      return {};
    if (First->Devices.empty() && (OnAll || Selector.empty()))
      buildWithoutDevice();
    else if (!First->Build.Device)
      reportUnknownDevice(Selector, First->Devices);
    for (size_t Index = 1; OnAll && Index < First->Devices.size(); ++Index)
      buildOn(utostr(Index));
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
      Outcome.Log = replaceAll(Outcome.Log, Link, Directory);
    Outcomes.push_back(std::move(Outcome));
  }

  std::optional<DeviceRun> buildOn(const std::string &Selector) {
    std::optional<DeviceRun> Run = runDeviceProcess({Selector, SourcePath, join(Flags, " ")},
                                                    Options.TimeLimit, Scratch, Diags);
    if (Run && Run->Build.Device)
      addOutcome(Run->Build);
    return Run;
  }

  void buildWithoutDevice() {
    if (Options.RequireDevice) {
      Diags.error(diag::NoDevice, {}, "there is no OpenCL device, and --require-device needs one");
      return;
    }
    Diags.warning(
        diag::NoDevice, {},
        "there is no OpenCL device, so only Clang's OpenCL C 1.2 front end checks the code");
    std::vector<std::string> Command = {CU2CL_LLVM_TOOLS_DIR "/clang",
                                        "-fsyntax-only",
                                        "-cl-std=CL1.2",
                                        "-nostdlibinc",
                                        "-Xclang",
                                        BaselineExtensions,
                                        SourcePath};
    append_range(Command, Flags);
    if (std::optional<ProcessResult> Clang =
            valueOrReport(runProcess(Command, timeLimit(Options.TimeLimit), Scratch), Diags))
      addOutcome({std::nullopt, "building the program",
                  Clang->succeeded() ? "" : Clang->describeEnd(), Clang->Output});
  }

  void reportUnknownDevice(StringRef Selector, ArrayRef<DeviceInfo> Devices) {
    Diagnostic &D =
        Diags.error(diag::UnknownDevice, {}, formatv("no OpenCL device matches '{0}'", Selector));
    if (Devices.empty())
      D.note({}, "there is no OpenCL device at all");
    for (const DeviceInfo &Device : Devices)
      D.note({},
             formatv("device {0} is '{1}', of '{2}'", Device.Index, Device.Name, Device.Platform));
  }

  const CheckOptions &Options;
  const ScratchDirectory &Scratch;
  Diagnostics &Diags;
  std::string SourcePath;
  std::vector<std::string> Flags;
  std::vector<std::pair<std::string, std::string>> Links;
  std::vector<BuildOutcome> Outcomes;
};

} // namespace

std::vector<BuildOutcome> buildEverywhere(StringRef Source, const CheckOptions &Options,
                                          Diagnostics &Diags) {
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  if (!Scratch)
    return {};
  Builder Build(Options, *Scratch, Diags);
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
