#include "DeviceProcess.h"

#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cu2cl {
namespace {

uint64_t number(StringRef Text) {
  uint64_t Value = 0;
  return Text.getAsInteger(10, Value) ? 0 : Value;
}

void setProperty(DeviceInfo &Device, StringRef Key, StringRef Value) {
  if (std::string *Text = StringSwitch<std::string *>(Key)
                              .Case("platform", &Device.Platform)
                              .Case("type", &Device.Type)
                              .Case("target", &Device.Target)
                              .Case("self-test", &Device.SelfTest)
                              .Case("opencl", &Device.Version)
                              .Case("driver", &Device.Driver)
                              .Case("extensions", &Device.Extensions)
                              .Case("svm", &Device.SharedVirtualMemory)
                              .Case("il", &Device.IntermediateLanguages)
                              .Default(nullptr))
    *Text = Value.trim();
  else if (uint64_t *Limit = StringSwitch<uint64_t *>(Key)
                                 .Case("compute-units", &Device.ComputeUnits)
                                 .Case("work-group-size", &Device.MaxWorkGroupSize)
                                 .Case("constant-arguments", &Device.MaxConstantArguments)
                                 .Case("global-bytes", &Device.GlobalBytes)
                                 .Case("allocation-bytes", &Device.MaxAllocationBytes)
                                 .Case("local-bytes", &Device.LocalBytes)
                                 .Case("constant-bytes", &Device.ConstantBytes)
                                 .Default(nullptr))
    *Limit = number(Value);
  else if (Key == "fp64")
    Device.HasFp64 = number(Value) != 0;
}

void applyRecord(DeviceRun &Run, StringRef Key, StringRef Value) {
  BuildOutcome &Build = Run.Build;
  if (Key == "device") {
    Run.Devices.push_back({Run.Devices.size(), Value.trim().str()});
  } else if (Key == "chosen" && number(Value) < Run.Devices.size()) {
    Run.Devices[number(Value)].IsDefault = true;
    Build.Device = Run.Devices[number(Value)];
  } else if (Key == "step") {
    Build.Step = Value;
  } else if (Key == "error") {
    Build.Error = Value;
  } else if (Key.starts_with("path-")) {
    (Key == "path-warning" ? Build.PathWarning : Build.PathRefusal) = Value;
  } else if (Key == "log") {
    Build.Log = Value;
  } else if (Key == "kernel") {
    Build.Kernels.push_back({Value.str()});
  } else if (Key == "kernel-local-bytes" && !Build.Kernels.empty()) {
    Build.Kernels.back().LocalBytes = number(Value);
  } else if (!Run.Devices.empty()) {
    setProperty(Run.Devices.back(), Key, Value);
  }
}

/// Reads the format of tools/cu2cl-device/Report.h. Returns false if the report stops short.
bool parseReport(StringRef Report, DeviceRun &Run) {
  if (!Report.consume_front("version 1\n1\n"))
    return false;
  while (!Report.empty()) {
    auto [Heading, Rest] = Report.split('\n');
    auto [Key, Length] = Heading.split(' ');
    if (Key == "end")
      return true;
    applyRecord(Run, Key, Rest.take_front(number(Length)));
    Report = Rest.substr(number(Length) + 1);
  }
  return false;
}

void reportEarlyEnd(const BuildOutcome &Build, const ProcessResult &Process, unsigned Seconds,
                    Diagnostics &Diags) {
  std::string Driver = Build.Device ? "the driver of " + Build.builder() : "an OpenCL driver";
  std::string End = " (" + Process.describeEnd() + ")";
  if (Process.TimedOut)
    Diags.error(diag::DriverTimeout, {},
                Driver + " hung while " + (Build.Step.empty() ? "starting" : Build.Step) +
                    ": timed out after " + std::to_string(Seconds) + " s");
  else if (Build.Step.empty())
    Diags.error(diag::ToolFailed, {}, "cu2cl-device did not start" + End);
  else
    Diags.error(diag::DriverCrashed, {}, Driver + " crashed while " + Build.Step + End);
  if (StringRef Output = StringRef(Process.Output).trim(); !Output.empty())
    Diags.all().back().note({}, "it printed:\n" + Output.str());
}

} // namespace

unsigned timeLimit(unsigned Requested) {
  constexpr unsigned DefaultSeconds = 60;
  if (!Requested)
    Requested = number(sys::Process::GetEnv("CU2CL_BUILD_TIMEOUT").value_or(""));
  return Requested ? Requested : DefaultSeconds;
}

std::string deviceSelector(const std::string &Requested) {
  return Requested.empty() ? sys::Process::GetEnv("CU2CL_DEVICE").value_or("") : Requested;
}

std::optional<DeviceRun> runDeviceProcess(ArrayRef<std::string> Args, unsigned TimeLimit,
                                          const ScratchDirectory &Scratch, Diagnostics &Diags) {
  std::string ReportPath = Scratch.path("report");
  // An earlier run may have left one.
  (void)sys::fs::remove(ReportPath);
  std::vector<std::string> Command = {installPrefix() + "/bin/cu2cl-device", ReportPath};
  append_range(Command, Args);
  unsigned Seconds = timeLimit(TimeLimit);
  std::optional<ProcessResult> Process =
      valueOrReport(runProcess(Command, Seconds, Scratch), Diags);
  if (!Process)
    return std::nullopt;
  DeviceRun Run;
  ErrorOr<std::string> Report = readFile(ReportPath);
  if (!Report || !parseReport(*Report, Run)) {
    reportEarlyEnd(Run.Build, *Process, Seconds, Diags);
    return std::nullopt;
  }
  // Some drivers print the cause of a failure, and leave it out of the log.
  if (!Run.Build.Error.empty() && !StringRef(Run.Build.Log).contains("error:"))
    Run.Build.Log += Process->Output;
  return Run;
}

void reportUnknownDevice(StringRef Selector, ArrayRef<DeviceInfo> Devices, Diagnostics &Diags) {
  Diagnostic &D =
      Diags.error(diag::UnknownDevice, {}, formatv("no OpenCL device matches '{0}'", Selector));
  if (Devices.empty())
    D.note({}, "there is no OpenCL device at all");
  for (const DeviceInfo &Device : Devices)
    D.note({},
           formatv("device {0} is '{1}', of '{2}'", Device.Index, Device.Name, Device.Platform));
}

std::vector<DeviceInfo> chooseDevices(const ValidationOptions &Options, Diagnostics &Diags) {
  std::string Selector = deviceSelector(Options.Device);
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  std::optional<DeviceRun> Run =
      Scratch ? runDeviceProcess({Selector}, Options.TimeLimit, *Scratch, Diags) : std::nullopt;
  if (Run && Run->Build.Device)
    return Selector == "all" ? Run->Devices : std::vector{*Run->Build.Device};
  if (Run && Run->Devices.empty())
    Diags.error(diag::NoDevice, {}, "there is no OpenCL device");
  else if (Run)
    reportUnknownDevice(Selector, Run->Devices, Diags);
  return {};
}

std::vector<DeviceInfo> listDevices(unsigned TimeLimit, Diagnostics &Diags, bool SelfTest) {
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  if (!Scratch)
    return {};
  std::vector<std::string> Args = {deviceSelector()};
  if (SelfTest)
    Args.emplace_back("--self-test");
  std::optional<DeviceRun> Run = runDeviceProcess(Args, TimeLimit, *Scratch, Diags);
  if (!Run)
    return {};
  if (Run->Devices.empty())
    Diags.error(diag::NoDevice, {}, "there is no OpenCL device");
  return Run->Devices;
}

} // namespace cu2cl
