#include "CodePath.h"

#include "Discovery.h"
#include "SelfTest.h"
#include "cu2cl/Target/Quirks.h"

#include <CL/cl_ext.h>

#include <cstdlib>

namespace cu2cl::runtime {
namespace {

using target::Feature;
using target::Target;

/// The PTX helpers take the compute capability for that of the translation, unless told it is less.
std::string architectureOption(cl_device_id Id) {
  constexpr unsigned Newest = 80;
  unsigned Capability =
      10 * query<cl_uint>(clGetDeviceInfo, Id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
      query<cl_uint>(clGetDeviceInfo, Id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  return Capability && Capability < Newest ? " -DCU2CL_SM=" + std::to_string(Capability) : "";
}

std::string listOf(target::TargetSet Targets) {
  std::string List;
  for (const std::string &Option : target::optionsOf(Targets))
    List += (List.empty() ? "" : ",") + Option;
  return List;
}

class Chooser {
public:
  Chooser(cl_device_id Id, const CodeNeeds &Needs)
      : Id(Id), Needs(Needs), Own(target::defaultTarget(driverOf(Id).Kind)) {}

  CodePath choose(bool Plain) {
    const Target *Native = Plain ? nullptr : nativeCandidate(Id);
    bool IsWanted = Native && (Native != &target::subGroupTarget() || Needs.UsesWarps);
    if (IsWanted && tryNative(*Native))
      return Path;
    for (const Target *Emulating : {&Own, &target::portableTarget()})
      if (!Emulating->has(Feature::Warps) && isInFile(*Emulating) &&
          (!Plain || Emulating != &Own || Own.IsPlain))
        return take(*Emulating);
    // The file is for other drivers. Its code will do if it is plain, or passes the self-test.
    for (const Target *Other : target::targetsIn(Needs.Targets))
      if (!Other->has(Feature::Warps) || (!Needs.HasNativeCode && !Needs.HasBarriers))
        return take(*Other);
    for (const Target *Other : target::targetsIn(Needs.Targets))
      if ((Other == &Own || Other->NeedsSelfTest) && tryNative(*Other))
        return Path;
    Path.Problem = "the code is for --target " + listOf(Needs.Targets) + ", and " +
                   (isInFile(Own) ? Path.Problem + "; add portable"
                                  : "the device needs " + std::string(Own.Option));
    return Path;
  }

private:
  bool isInFile(const Target &Row) const { return Needs.Targets & Row.Bit; }

  bool tryNative(const Target &Native) {
    if (!isInFile(Native))
      return false;
    SelfTestResult Result{SelfTestResult::Passed, {}};
    if ((Native.NeedsSelfTest && Needs.HasNativeCode) || &Native != &Own)
      Result = runSelfTest(Id, Native);
    if (Result.Outcome == SelfTestResult::Failed)
      Path.Problem =
          "the self-test of the " + std::string(Native.Name) + " code failed: " + Result.Reason;
    if (!Result.passed())
      return false;
    // Only CU2CL_QUIRKS can take the quirk from a driver that has it, or give it to another.
    bool IsKnown =
        target::allQuirks()[size_t(target::Quirk::SubGroupsEndAtRows)].Drivers & driverOf(Id).Kind;
    Path.OnlyInRows = target::hasQuirk(driverOf(Id), target::Quirk::SubGroupsEndAtRows) ||
                      (!IsKnown && Result.Outcome == SelfTestResult::PassedInRows);
    Path.Problem.clear();
    take(Native);
    return true;
  }

  CodePath take(const Target &Chosen) {
    Path.Chosen = &Chosen;
    if (&Chosen != &Own || Chosen.NeedsSelfTest)
      for (const std::string &Macro : target::optionsChoosing(Chosen))
        Path.Options += " " + Macro;
    if (Chosen.has(Feature::InlinePtx))
      Path.Options += architectureOption(Id);
    if (!Path.Problem.empty())
      Path.Problem += "; using the slower " + std::string(Chosen.Name) + " code";
    else if (Own.IsPlain && !isInFile(Own) && (Needs.HasBarriers || Needs.UsesWarps))
      Path.Problem = "the code lacks the remedies for this driver's faults; add " +
                     std::string(Own.Option) + " to --target " + listOf(Needs.Targets);
    return Path;
  }

  cl_device_id Id;
  const CodeNeeds &Needs;
  const Target &Own;
  CodePath Path;
};

} // namespace

CodeNeeds needsOf(const abi::Manifest &Contents) {
  CodeNeeds Needs{0, Contents.HasNativeCode, false, false};
  for (const std::string &Option : Contents.Targets)
    Needs.Targets |= target::targetsOfOption(Option);
  for (const abi::KernelInfo &Kernel : Contents.Kernels) {
    Needs.UsesWarps |= Kernel.UsesWarps;
    Needs.HasBarriers |= Kernel.HasBarriers;
  }
  return Needs;
}

const Target *nativeCandidate(cl_device_id Id) {
  const Target &Own = target::defaultTarget(driverOf(Id).Kind);
  const char *Named = std::getenv("CU2CL_TARGET");
  if (const Target *Forced = Named ? target::findTarget(Named) : nullptr;
      Forced && Forced->has(Feature::Warps))
    return Forced;
  if (Own.has(Feature::Warps))
    return &Own;
  if (!Own.IsPlain && hasExtension(Id, "cl_khr_subgroup_shuffle") &&
      hasExtension(Id, "cl_khr_subgroup_ballot"))
    return &target::subGroupTarget();
  return nullptr;
}

CodePath choosePath(cl_device_id Id, const CodeNeeds &Needs, bool Plain) {
  // A file that names no target chooses by itself.
  if (!Needs.Targets)
    return {&target::portableTarget(), {}, false, {}};
  return Chooser(Id, Needs).choose(Plain);
}

} // namespace cu2cl::runtime
