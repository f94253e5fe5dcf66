#include "Jobs.h"
#include "Steps.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "cu2cl/Validate/Devices.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

/// The kernels that no error holds up. None if an error concerns the whole file.
std::vector<std::string> survivors(const Translation &Attempt, const Diagnostics &Diags) {
  std::vector<std::string> Left;
  for (const KernelSummary &Kernel : Attempt.Kernels)
    if (none_of(Diags.all(), [&](const Diagnostic &D) {
          return D.Level == Severity::Error &&
                 (D.Kernels.empty() || is_contained(D.Kernels, Kernel.Symbol));
        }))
      Left.push_back(Kernel.Symbol);
  return Left;
}

bool isReported(const Diagnostic &New, const Diagnostics &Diags) {
  return any_of(Diags.all(), [&](const Diagnostic &D) {
    return toBytes(D.Where, D.Message) == toBytes(New.Where, New.Message);
  });
}

KernelPort port(TranslationOptions Options, const std::optional<ValidationOptions> &Device) {
  KernelPort Port;
  for (bool IsFirst = true;; IsFirst = false) {
    Diagnostics Diags;
    Port.Result = translate(Options, Diags);
    if (IsFirst)
      Port.Found = Port.Result.Kernels;
    if (Port.Result.Succeeded && Device && !Port.Result.Kernels.empty()) {
      Validation Built = validate(Port.Result, *Device, Diags);
      Port.Devices = Built.Devices;
      Port.Result.Succeeded = Built.Succeeded;
      if (!Built.Succeeded)
        Port.Rejected = Port.Result.OpenCL;
    }
    Options.Kernels = survivors(Port.Result, Diags);
    bool IsLast = Port.Result.Succeeded || Options.Kernels.empty() ||
                  Options.Kernels.size() == Port.Result.Kernels.size();
    for (Diagnostic &D : Diags.all())
      if (D.Level == Severity::Error || (IsLast && !isReported(D, Port.Diags)))
        Port.Diags.all().push_back(std::move(D));
    if (IsLast)
      return Port;
    // Clang will again find the errors of the kernels that are now left out.
    Options.SkipHostErrors = true;
  }
}

/// Whether another run would find the same. A driver that crashed or was absent may recover.
bool isSettled(const KernelPort &Port) {
  return none_of(Port.Diags.all(), [](const Diagnostic &D) {
    return is_contained(
        {"no-device", "unknown-device", "driver-crashed", "driver-timeout", "tool-failed"},
        StringRef(D.Kind->Name));
  });
}

std::string deviceKey(const std::optional<ValidationOptions> &Device) {
  if (!Device)
    return "";
  constexpr unsigned Seconds = 60;
  Diagnostics ReportedLater;
  std::string Key = toBytes(Device->Device, Device->RequireDevice);
  for (const DeviceInfo &Info : listDevices(Seconds, ReportedLater))
    Key += toBytes(Info.Name, Info.Platform, Info.Driver, Info.IsDefault);
  return Key;
}

Job portingJob(Unit &U, const CodeBase &Code, const std::string &DeviceKey) {
  TranslationOptions Options = U.Command;
  std::vector<std::string> Files = U.Host.Files;
  for (const Unit *Library : U.DeviceLibraries) {
    addLibrary(Options, Library->Command);
    append_range(Files, Library->Host.Files);
  }
  // The includes that were found tell when a header that was missing has appeared.
  std::string Key = toBytes(Options, U.Host.Includes, DeviceKey);
  std::optional<ValidationOptions> Device = Code.Options.Validation;
  if (Device)
    Device->FileName = Code.OutputRoot + "/" + U.openCLFile() + ".rejected";
  auto Work = [Options, Device, Files]() mutable -> JobResult {
    KernelPort Port = port(Options, Device);
    append_range(Files, Port.Result.Dependencies);
    return {toBytes(Port), isSettled(Port) ? std::optional(Files) : std::nullopt};
  };
  return {&U, Key, Work, [&U](StringRef Bytes) { U.Port = *fromBytes<KernelPort>(Bytes); }};
}

/// A kernel is ported only if both sides have it, so a mismatch must not pass in silence.
void reportUnlaunchable(Unit &U) {
  auto Refuse = [&](const auto &Kernel, const std::string &Reason) {
    U.Diags
        .error(diag::UnportableLaunch, Kernel.Where,
               "plain C++ cannot launch '" + Kernel.CudaName + "': " + Reason)
        .Kernels = {Kernel.Symbol};
  };
  auto Has = [](const auto &Kernels, StringRef Symbol) {
    return any_of(Kernels, [&](const auto &Kernel) { return Kernel.Symbol == Symbol; });
  };
  for (const host::HostKernel &Kernel : U.Host.Kernels)
    if (!Kernel.Obstacle.empty())
      Refuse(Kernel, Kernel.Obstacle);
    else if (U.Port.Result.Succeeded && !Has(U.Port.Found, Kernel.Symbol))
      Refuse(Kernel, "the device side of the file does not have it");
  // The device side of a library's dispatch can instantiate a kernel that nothing launches.
  for (const KernelSummary &Kernel : U.Port.Found)
    if (U.translated(Kernel.Symbol) && !Has(U.Host.Kernels, Kernel.Symbol) &&
        !StringRef(Kernel.Where.File).starts_with(headersDirectory()))
      Refuse(Kernel, "the host side of the file does not have it");
}

/// The translator excuses a launch that host errors hide, but the tree lacks its kernel.
void countLostKernels(Unit &U) {
  for (Diagnostic &D : U.Diags.all())
    if (D.Kind == &diag::UninstantiatedKernel && !D.Kernels.empty()) {
      D.Level = Severity::Error;
      U.Port.Found.push_back({"", D.Kernels.front(), D.Kernels.front(), D.Where});
    }
}

/// Plain C++ has a managed variable's address built in, so kernels mostly work on a copy.
void warnOfManagedVariables(CodeBase &Code) {
  std::map<Unit *, abi::Manifest> Manifests;
  bool FollowsPointers = false;
  for (Unit &U : Code.Units) {
    std::string Problem;
    Manifests[&U] = abi::readManifest(U.Port.Result.Manifest, Problem).value_or(abi::Manifest());
    FollowsPointers |= any_of(Manifests[&U].Kernels,
                              [](const abi::KernelInfo &Kernel) { return Kernel.StoredPointers; });
  }
  for (const auto &[U, Contents] : Manifests)
    for (const abi::VariableInfo &Variable : Contents.Variables)
      if (FollowsPointers && Variable.Managed && Variable.Defined)
        U->Diags.warning(diag::ManagedAddress, {U->File},
                         "kernels follow stored pointers; if the host stores the address of '" +
                             Variable.Name + "', allocate it with cudaMallocManaged instead");
}

} // namespace

void portKernels(CodeBase &Code, JobRunner &Jobs) {
  std::string DeviceKey = deviceKey(Code.Options.Validation);
  std::vector<Job> Work;
  for (Unit &U : Code.Units)
    if (U.isCuda() && !U.Crashed)
      Work.push_back(portingJob(U, Code, DeviceKey));
  Jobs.run("translating", Work);
  for (const Job &Done : Work) {
    Unit &U = *Done.Subject;
    // In a code base, a file without kernels is nothing remarkable.
    copy_if(U.Port.Diags.all(), std::back_inserter(U.Diags.all()),
            [](const Diagnostic &D) { return StringRef(D.Kind->Name) != "no-kernels"; });
    reportUnlaunchable(U);
    countLostKernels(U);
  }
  warnOfManagedVariables(Code);
}

} // namespace cu2cl::migrate
