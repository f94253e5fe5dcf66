// A verification as diagnostics, as a table and as JSON.

#include "DeviceProcess.h"
#include "Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace cu2cl::recording;

namespace cu2cl::verify {
namespace {

constexpr int FormatVersion = 1;
constexpr StringLiteral States[] = {"same",      "order-dependent", "skipped",
                                    "different", "failed",          "uncovered"};

std::string describeLaunch(const KernelVerdict &Kernel, const LaunchVerdict &Each,
                           const Verification &Result) {
  const Launch &Recorded = *Each.Recorded;
  auto Shape = [](const std::array<uint32_t, 3> &Sizes) {
    return Sizes[1] * Sizes[2] == 1 ? utostr(Sizes[0])
                                    : formatv("({0:$[, ]})", iterator_range(Sizes)).str();
  };
  return formatv("launch {0}{1}, {2}<<<{3}, {4}{5}>>>,", Recorded.Number,
                 Result.Recorded->Processes.size() > 1 ? " of '" + Each.Process->Program + "'" : "",
                 Kernel.Name, Shape(Recorded.Grid), Shape(Recorded.Block),
                 Recorded.SharedBytes ? ", " + utostr(Recorded.SharedBytes) : "");
}

std::string describeFinding(const Finding &Each) {
  if (Each.Replayed == Each.Recorded)
    return Each.Element + " is " + Each.Replayed + ", as recorded, but " + Each.Cause;
  std::string Text = Each.Element + (Each.Differing ? " is " : " can be ") + Each.Replayed +
                     ", and was recorded as " + Each.Recorded;
  if (Each.Differing && Each.LargestError) {
    Text += "; " + utostr(Each.Differing) + (Each.Differing == 1 ? " value of " : " values of ") +
            Each.Field + (Each.Differing == 1 ? " differs" : " differ");
    raw_string_ostream(Text) << ", and the largest error is " << format("%.6g", Each.LargestError);
  }
  return Each.Cause.empty() ? Text : Text + "; " + Each.Cause;
}

Diagnostic &reportLaunch(const KernelVerdict &Kernel, const LaunchVerdict &Each,
                         const Verification &Result, Diagnostics &Diags) {
  std::string Who = describeLaunch(Kernel, Each, Result);
  std::string Device = " on device '" + Result.Devices[Each.Device] + "'";
  switch (Each.Result.State) {
  case Verdict::Failed:
    return Diags.error(diag::LaunchFailed, Kernel.Where,
                       Who + " failed" + Device + ": " + Each.Result.Reason);
  case Verdict::Different:
    return Diags.error(diag::DifferentResult, Kernel.Where,
                       Who + " differs from the recording" + Device);
  case Verdict::Skipped:
    return Diags.warning(diag::NotReplayable, Kernel.Where,
                         Who + " cannot be replayed: " + Each.Result.Reason);
  case Verdict::OrderDependent:
    return Diags.warning(diag::OrderDependent, Kernel.Where,
                         Who + " has a result that depends on the order of threads");
  case Verdict::Same:
    break;
  }
  return Diags.warning(diag::OrderDependent, Kernel.Where,
                       Who + " is as recorded, but may depend on the order of threads");
}

void reportKernel(const KernelVerdict &Kernel, const Verification &Result,
                  std::set<std::pair<size_t, size_t>> &Unbuilt, Diagnostics &Diags) {
  constexpr size_t MaxFindings = 5;
  // The first launch with each verdict on each device speaks for the rest.
  std::map<std::pair<size_t, Verdict>, std::vector<const LaunchVerdict *>> Groups;
  for (const LaunchVerdict &Each : Kernel.Launches)
    if (Each.Result.State != Verdict::Same || !Each.Result.Reason.empty())
      Groups[{Each.Device, Each.Result.State}].push_back(&Each);
  for (const auto &[Key, Group] : Groups) {
    const Outcome &First = Group.front()->Result;
    if (First.Reached == Stage::Building) {
      if (Unbuilt.emplace(Kernel.Subject, Key.first).second)
        Diags.error(diag::BuildFailed, {}, First.Reason);
      continue;
    }
    Diagnostic &D = reportLaunch(Kernel, *Group.front(), Result, Diags);
    for (const Finding &Each : ArrayRef(First.Findings).take_front(MaxFindings))
      D.note({}, describeFinding(Each));
    if (First.Findings.size() > MaxFindings)
      D.note({}, "--json lists " + utostr(First.Findings.size() - MaxFindings) + " more");
    if (First.Reached == Stage::Reordering)
      D.note({}, First.Reason);
    if (First.State == Verdict::Different && Kernel.SamplesImages)
      D.note({}, "the kernel samples images, whose filters need not have CUDA's weights; allow for "
                 "that with --rtol, or translate without --images");
    if (Group.size() > 1)
      D.note({}, formatv("{0} more of its launches, from launch {1} on, had the verdict '{2}'",
                         Group.size() - 1, Group[1]->Recorded->Number, nameOf(Key.second)));
  }
}

/// The shortest recorded launch is the least likely to count the driver's start or its compiler.
const LaunchVerdict *timedLaunch(const KernelVerdict &Kernel, size_t Device) {
  const LaunchVerdict *Best = nullptr;
  for (const LaunchVerdict &Each : Kernel.Launches)
    if (Each.Device == Device && Each.Result.Seconds &&
        (!Best || Each.Recorded->Seconds < Best->Recorded->Seconds))
      Best = &Each;
  return Best;
}

json::Object launchToJson(const LaunchVerdict &Each, const Verification &Result) {
  json::Array Findings;
  for (const Finding &Found : Each.Result.Findings)
    Findings.push_back(json::Object{{"parameter", json::fixUTF8(Found.Parameter)},
                                    {"field", json::fixUTF8(Found.Field)},
                                    {"element", json::fixUTF8(Found.Element)},
                                    {"recorded", json::fixUTF8(Found.Recorded)},
                                    {"replayed", json::fixUTF8(Found.Replayed)},
                                    {"differing", Found.Differing},
                                    {"largest_error", std::isfinite(Found.LargestError)
                                                          ? json::Value(Found.LargestError)
                                                          : nullptr},
                                    {"cause", Found.Cause}});
  const Launch &Recorded = *Each.Recorded;
  return json::Object{{"program", json::fixUTF8(Each.Process->Program)},
                      {"number", Recorded.Number},
                      {"grid", json::Array(Recorded.Grid)},
                      {"block", json::Array(Recorded.Block)},
                      {"shared_bytes", Recorded.SharedBytes},
                      {"recorded_device", json::fixUTF8(Recorded.Device)},
                      {"recorded_seconds", Recorded.Seconds},
                      {"device", json::fixUTF8(Result.Devices[Each.Device])},
                      {"seconds", Each.Result.Seconds ? json::Value(Each.Result.Seconds) : nullptr},
                      {"state", nameOf(Each.Result.State)},
                      {"reason", json::fixUTF8(Each.Result.Reason)},
                      {"findings", std::move(Findings)}};
}

size_t countKernels(const Verification &Result, StringRef State) {
  return count_if(Result.Kernels, [&](const KernelVerdict &Each) { return Each.state() == State; });
}

} // namespace

StringRef nameOf(Verdict State) { return States[static_cast<int>(State)]; }

StringRef KernelVerdict::state(std::optional<size_t> Device) const {
  Verdict Worst = Verdict::Same;
  for (const LaunchVerdict &Each : Launches)
    if (Each.Device == Device.value_or(Each.Device))
      Worst = std::max(Worst, Each.Result.State);
  return Launches.empty() ? StringRef("uncovered") : nameOf(Worst);
}

void reportVerdicts(const Verification &Result, Diagnostics &Diags) {
  constexpr size_t MaxNamed = 10;
  std::set<std::pair<size_t, size_t>> Unbuilt;
  for (const KernelVerdict &Kernel : Result.Kernels)
    reportKernel(Kernel, Result, Unbuilt, Diags);
  std::vector<std::string> Uncovered;
  for (const KernelVerdict &Kernel : Result.Kernels)
    if (Kernel.Launches.empty())
      Uncovered.push_back(Kernel.Name);
  if (!Uncovered.empty())
    Diags.warning(
        diag::UncoveredKernel, {},
        "no recorded launch covers " + join(ArrayRef(Uncovered).take_front(MaxNamed), ", ") +
            (Uncovered.size() > MaxNamed ? " and " + utostr(Uncovered.size() - MaxNamed) + " more"
                                         : ""));
}

std::string summary(const Verification &Result) {
  std::vector<std::string> Parts;
  for (StringRef State : States)
    if (size_t Count = countKernels(Result, State))
      Parts.push_back(utostr(Count) + " " + State.str());
  return join(Parts, ", ");
}

void printTable(const Verification &Result, raw_ostream &Out) {
  std::set<std::string> RecordedOn;
  for (const KernelVerdict &Kernel : Result.Kernels)
    for (const LaunchVerdict &Each : Kernel.Launches)
      RecordedOn.insert(Each.Recorded->Device);
  constexpr const char *Row = "{0,-15}  {1,8}  {2,12}  {3,12}  {4}\n";
  auto Time = [](double Seconds) { return formatv("{0:F3} ms", 1000 * Seconds).str(); };
  Out << "Recorded on " << join(RecordedOn, ", ") << '\n';
  for (auto [Device, Name] : enumerate(Result.Devices)) {
    Out << "Replayed on " << Name << "\n\n"
        << formatv(Row, "Verdict", "Launches", "Recorded", "Replayed", "Kernel");
    for (const KernelVerdict &Kernel : Result.Kernels) {
      const LaunchVerdict *Timed = timedLaunch(Kernel, Device);
      Out << formatv(Row, Kernel.state(Device), Kernel.Launches.size() / Result.Devices.size(),
                     Timed ? Time(Timed->Recorded->Seconds) : "-",
                     Timed ? Time(Timed->Result.Seconds) : "-", Kernel.Name);
    }
    Out << '\n';
  }
  Out << "Kernels: " << summary(Result) << '\n';
  if (!Result.OtherKernels.empty())
    Out << "Recorded kernels of other files: " << Result.OtherKernels.size() << '\n';
}

json::Object toJson(const Verification &Result) {
  json::Array Kernels, Others;
  for (const KernelVerdict &Kernel : Result.Kernels) {
    json::Array Launches;
    for (const LaunchVerdict &Each : Kernel.Launches)
      Launches.push_back(launchToJson(Each, Result));
    Kernels.push_back(json::Object{{"name", json::fixUTF8(Kernel.Name)},
                                   {"symbol", json::fixUTF8(Kernel.Symbol)},
                                   {"file", json::fixUTF8(Kernel.Where.File)},
                                   {"line", Kernel.Where.Line},
                                   {"state", Kernel.state()},
                                   {"launches", std::move(Launches)}});
  }
  for (const auto &[Name, Count] : Result.OtherKernels)
    Others.push_back(json::Object{{"name", json::fixUTF8(Name)}, {"launches", Count}});
  json::Object Counts;
  for (StringRef State : States)
    Counts[State] = countKernels(Result, State);
  return json::Object{{"format", "cu2cl-verification"},
                      {"version", FormatVersion},
                      {"recording", json::fixUTF8(Result.Recorded->Folder)},
                      {"devices", json::Array(map_range(Result.Devices, json::fixUTF8))},
                      {"summary", std::move(Counts)},
                      {"kernels", std::move(Kernels)},
                      {"other_kernels", std::move(Others)}};
}

} // namespace cu2cl::verify
