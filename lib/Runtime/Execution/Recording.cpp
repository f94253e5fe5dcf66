#include "Recording.h"

#include "Api/HandleTable.h"
#include "Device/Context.h"
#include "Memory/DeviceVariables.h"
#include "cu2cl/Abi/Recorder.h"

#include <dlfcn.h>

namespace cu2cl::runtime {
namespace {

abi::RecorderEntry *recorder() {
  static auto *Entry =
      reinterpret_cast<abi::RecorderEntry *>(dlsym(RTLD_DEFAULT, abi::RecorderEntryName));
  return Entry;
}

constexpr abi::CudaCalls OwnCalls = {cudaDeviceSynchronize, cudaDeviceGetLimit, cudaMemcpy,
                                     cudaMemcpy3D, cudaArrayGetInfo};

/// The recorder calls the API, so it runs without the lock, and each of these takes it again.
class OwnLaunch final : public abi::PendingLaunch {
public:
  OwnLaunch(Stream &Target, const Launch &Operation, void (*Start)(Stream &, const Launch &))
      : PendingLaunch(&Operation.Target.Info, Operation.Grid, Operation.Block,
                      Operation.SharedBytes, &OwnCalls),
        Target(Target), Operation(Operation), Start(Start) {}

  const char *describe(abi::Inventory &Notes) override {
    const char *Obstacle = "launches are not recorded if the kernel's variables cannot be made";
    quietApi([&] {
      for (const std::shared_ptr<Stream> &Each : Target.context().streams())
        if (Each->Capturing) {
          Obstacle = abi::CapturedLaunches;
          return;
        }
      describeKernel(Notes);
      describeMemory(Notes);
      Obstacle = nullptr;
    });
    return Obstacle;
  }

  cudaError_t start() override {
    return apiWithoutLastError(nullptr, [&] { Start(Target, Operation); });
  }

private:
  void describeKernel(abi::Inventory &Notes) const {
    const auto &[Home, Info] = Operation.Target;
    for (size_t I = 0; I < allModules().size(); ++I) {
      const Module &Unit = allModules()[I];
      if (&Unit == &Home)
        Notes.setKernel(I, (Info.Symbol.empty() ? Info.Name : Info.Symbol).c_str(),
                        Target.context().Target.Name.c_str());
      if (I < Notes.knownModules())
        continue;
      Notes.addModule(Unit.Contents ? Unit.Contents->Source.c_str() : "");
      if (Unit.Contents)
        for (const KernelInfo &Each : Unit.Contents->Kernels)
          Notes.addKernel(Each.Symbol.c_str());
    }
    Notes.setCode(abi::writeManifest(Home.manifest()).c_str(), Home.Source.c_str());
    for (size_t I = 0; I < Info.Parameters.size() && Info.Parameters[I].isArgument(); ++I)
      Notes.addArgument(Operation.Arguments[I], Info.Parameters[I].Size);
  }

  void describeMemory(abi::Inventory &Notes) const {
    Context &Owner = Target.context();
    for (const ParameterInfo &Parameter : Operation.Target.Info.Parameters) {
      if (Parameter.Kind != ParameterKind::Variable && Parameter.Kind != ParameterKind::BoundImage)
        continue;
      Variable &Used = *Operation.Target.Home.Variables[Parameter.Variable];
      Allocation &Memory = variableMemory(Owner, Used);
      refreshReference(Owner, Used.Host, Memory);
      Notes.addVariable(Used.Info->Symbol.c_str(), Memory.Base, Memory.Size);
    }
    for (const Allocation *Each : allAllocations())
      Notes.addAllocation(Each->Base, Each->Size);
    // A reference holds the address of its descriptor, which is replayed as any other memory.
    for (const auto &[Host, State] : Owner.Bindings)
      if (State.Descriptor)
        Notes.addHostCopy(State.Descriptor->Address, &State.Written, sizeof State.Written);
    handles<TextureObject>().forEach([&](const void *Handle, const TextureObject &Object) {
      Notes.addTexture(addressOf(Handle), Object.Resource, &Object.Sampling);
    });
  }

  Stream &Target;
  const Launch &Operation;
  void (*Start)(Stream &, const Launch &);
};

} // namespace

bool isRecording() { return recorder() != nullptr; }

void runRecorded(Stream &Target, const Launch &Operation, void (*Start)(Stream &, const Launch &)) {
  validate(Operation, Target.context().Target);
  OwnLaunch Pending(Target, Operation, Start);
  Unlocked ForTheRecorder;
  cudaError_t Result = recorder()(Pending);
  require(Result == cudaSuccess, Result);
}

} // namespace cu2cl::runtime
