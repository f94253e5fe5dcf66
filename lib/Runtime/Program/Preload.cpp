#include "Preload.h"

#include "Device/Context.h"
#include "Memory/DeviceVariables.h"

namespace cu2cl::runtime {

static bool shouldPreload() {
  constexpr size_t MaxSourceBytes = 512 << 10, MaxModules = 16;
  if (std::string Choice = environment("CUDA_MODULE_LOADING"); !Choice.empty())
    return Choice == "EAGER";
  size_t Bytes = 0, Count = 0;
  for (const Module &Unit : allModules()) {
    Bytes += Unit.Source.size();
    Count += Unit.Contents && !Unit.Contents->Kernels.empty();
  }
  return Bytes <= MaxSourceBytes && Count <= MaxModules;
}

static void preloadKernel(Context &Owner, const Kernel &Target) {
  Owner.Code.kernel(Target, {});
  for (const ParameterInfo &Parameter : Target.Info.Parameters) {
    if (Parameter.Kind == ParameterKind::Status)
      Owner.Status.word();
    if (Parameter.Kind == ParameterKind::Variable)
      variableMemory(Owner, *Target.Home.Variables[Parameter.Variable]);
  }
}

void preloadModules(Context &Owner) {
  if (!shouldPreload())
    return;
  std::vector<const Module *> Units;
  for (const Module &Unit : allModules())
    if (Unit.Contents && !Unit.Contents->Kernels.empty() && !Unit.StandsAlone)
      Units.push_back(&Unit);
  Owner.Code.buildTogether(Units);
  for (Module &Unit : allModules()) {
    if (Unit.StandsAlone)
      continue;
    try {
      for (const KernelInfo &Info : Unit.manifest().Kernels)
        preloadKernel(Owner, {Unit, Info});
    } catch (const Failure &Error) {
      log("could not preload a module: " + Error.Reason);
    }
  }
}

} // namespace cu2cl::runtime
