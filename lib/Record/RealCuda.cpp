#include "RealCuda.h"

#include "Recorder.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>

extern "C" {
char __cudaInitModule(void **Handle);
cudaError_t cudaGetFuncBySymbol(void **Function, const void *Stub);
}

namespace cu2cl::recording {
namespace {

bool isOwn(void *Function) {
  Dl_info Theirs{}, Ours{};
  return dladdr(Function, &Theirs) && dladdr(reinterpret_cast<void *>(&isOwn), &Ours) &&
         Theirs.dli_fbase == Ours.dli_fbase;
}

std::string deviceName() {
  static auto *Get = reinterpret_cast<int (*)(int *, int)>(findFunction("cuDeviceGet"));
  static auto *GetName =
      reinterpret_cast<int (*)(char *, int, int)>(findFunction("cuDeviceGetName"));
  int Ordinal = 0, Device = 0;
  char Name[256] = "CUDA";
  if (Get && GetName && CU2CL_REAL(cudaGetDevice)(&Ordinal) == cudaSuccess &&
      Get(&Device, Ordinal) == 0)
    GetName(Name, sizeof Name, Device);
  return Name;
}

/// Null if the device does not have it.
const void *addressOf(const CudaState::Variable &Wanted, void **Module) {
  void *Address = nullptr;
  if (Wanted.IsManaged)
    return CU2CL_REAL(__cudaInitModule)(Module) ? *static_cast<void **>(Wanted.Host) : nullptr;
  return CU2CL_REAL(cudaGetSymbolAddress)(&Address, Wanted.Host) == cudaSuccess ? Address : nullptr;
}

class CudaLaunch final : public abi::PendingLaunch {
public:
  CudaLaunch(const void *Stub, dim3 Grid, dim3 Block, void **Arguments, size_t SharedBytes,
             const std::function<cudaError_t()> &Start)
      : PendingLaunch(Stub, Grid, Block, SharedBytes, &calls()), Arguments(Arguments),
        Start(Start) {}

  const char *describe(abi::Inventory &Notes) override {
    LockedState State;
    if (State->Captures)
      return abi::CapturedLaunches;
    auto Found = State->Kernels.find(Kernel);
    if (Found == State->Kernels.end())
      return "kernels that are loaded at run time are not recorded";
    // The program must not see the errors of the recorder's own questions.
    bool WasClean = CU2CL_REAL(cudaPeekAtLastError)() == cudaSuccess;
    const char *Obstacle = describeArguments(Notes);
    if (!Obstacle)
      describeRest(Notes, Found->second, State);
    if (WasClean)
      CU2CL_REAL(cudaGetLastError)();
    return Obstacle;
  }

  cudaError_t start() override { return Start(); }

private:
  static const abi::CudaCalls &calls() {
    static const abi::CudaCalls Real = {CU2CL_REAL(cudaDeviceSynchronize),
                                        CU2CL_REAL(cudaDeviceGetLimit), CU2CL_REAL(cudaMemcpy),
                                        CU2CL_REAL(cudaMemcpy3D), CU2CL_REAL(cudaArrayGetInfo)};
    return Real;
  }

  const char *describeArguments(abi::Inventory &Notes) const {
    void *Function = nullptr;
    // This also loads the driver, and the kernel's code, which is then not part of its time.
    if (CU2CL_REAL(cudaGetFuncBySymbol)(&Function, Kernel) != cudaSuccess)
      return "kernels that the device cannot load are not recorded";
    static auto *ParameterInfo = reinterpret_cast<int (*)(void *, size_t, size_t *, size_t *)>(
        findFunction("cuFuncGetParamInfo"));
    if (!ParameterInfo)
      return "nothing can be recorded: only a driver for CUDA 12.4 or later tells the sizes of a "
             "kernel's parameters";
    for (size_t I = 0, Offset, Size; ParameterInfo(Function, I, &Offset, &Size) == 0; ++I) {
      if (!Arguments)
        return "launches that lack their arguments are not recorded";
      Notes.addArgument(Arguments[I], Size);
    }
    return nullptr;
  }

  static void describeRest(abi::Inventory &Notes, const CudaState::Kernel &Launched,
                           const LockedState &State) {
    for (size_t I = Notes.knownModules(); I < State->Modules.size(); ++I) {
      Notes.addModule("");
      for (const std::string &Symbol : State->Modules[I].Kernels)
        Notes.addKernel(Symbol.c_str());
    }
    Notes.setKernel(Launched.Module, Launched.Symbol.c_str(), deviceName().c_str());
    const CudaState::Module &Home = State->Modules[Launched.Module];
    for (const CudaState::Variable &Each : Home.Variables)
      if (const void *Address = addressOf(Each, Home.Handle))
        Notes.addVariable(Each.Symbol.c_str(), Address, Each.Size);
    for (const auto &[Key, Memory] : State->Allocations)
      Notes.addAllocation(Memory.first, Memory.second);
    for (const auto &[Key, Object] : State->Textures)
      Notes.addTexture(Key.first, Object.Resource, Object.Sampling ? &*Object.Sampling : nullptr);
  }

  void **Arguments;
  const std::function<cudaError_t()> &Start;
};

class MissedLaunch final : public abi::PendingLaunch {
public:
  explicit MissedLaunch(const char *Why) : PendingLaunch(Why, 0, 0, 0, &NoCalls), Why(Why) {}

  const char *describe(abi::Inventory &) override { return Why; }
  cudaError_t start() override { return cudaSuccess; }

private:
  static constexpr abi::CudaCalls NoCalls = {};
  const char *Why;
};

std::recursive_mutex StateLock;
/// The runtime may pass a launch on to the driver's function of ours.
thread_local bool IsLaunching = false;

/// cu2cl's own runtime, in a shared library, comes to the recorder by itself.
bool isOwnRuntime() {
  static const bool IsOwn = findFunction("cu2clGetModule") != nullptr;
  return IsOwn;
}

} // namespace

void *findFunction(const char *Name) {
  if (void *Next = dlsym(RTLD_NEXT, Name))
    return Next;
  // That misses what dlopen has loaded: the driver, and the runtime of a plug-in.
  std::vector<std::string> Libraries;
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *List) {
        static_cast<std::vector<std::string> *>(List)->emplace_back(Info->dlpi_name);
        return 0;
      },
      &Libraries);
  for (const std::string &Path : Libraries) {
    void *Library = Path.empty() ? nullptr : dlopen(Path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (!Library)
      continue;
    // The library stays loaded, since the address is kept.
    if (void *Found = dlsym(Library, Name); Found && !isOwn(Found))
      return Found;
    dlclose(Library);
  }
  return nullptr;
}

void *requireFunction(const char *Name) {
  if (void *Found = findFunction(Name))
    return Found;
  std::fprintf(stderr, "cu2cl: error: the recorder finds no CUDA runtime that has %s\n", Name);
  std::abort();
}

LockedState::LockedState() : Guard(StateLock) {}

CudaState *LockedState::operator->() const {
  static auto *State = new CudaState;
  return State;
}

CudaState::Module &CudaState::module(void **Handle) {
  if (Modules.empty() || Modules.back().Handle != Handle)
    Modules.push_back({Handle});
  return Modules.back();
}

bool usesSharedRuntime() { return !LockedState()->Kernels.empty(); }

cudaError_t watchLaunch(const void *Function, dim3 Grid, dim3 Block, void **Arguments,
                        size_t SharedBytes, const std::function<cudaError_t()> &Start) {
  if (isOwnRuntime())
    return Start();
  if (LockedState State; State->Stubs.count(Function))
    Function = State->Stubs[Function];
  CudaLaunch Pending(Function, Grid, Block, Arguments, SharedBytes, Start);
  IsLaunching = true;
  cudaError_t Status = cu2clRecordLaunch1(Pending);
  IsLaunching = false;
  return Status;
}

void missLaunch(const char *Why) {
  if (MissedLaunch Pending(Why); !IsLaunching && !isOwnRuntime())
    cu2clRecordLaunch1(Pending);
}

} // namespace cu2cl::recording
