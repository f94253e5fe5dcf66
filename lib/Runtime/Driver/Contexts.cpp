#include "Contexts.h"

#include "Api/HandleTable.h"
#include "Device/Context.h"

#include <algorithm>
#include <utility>

namespace cu2cl::runtime {
namespace {

constexpr auto InvalidContext = static_cast<cudaError_t>(CUDA_ERROR_INVALID_CONTEXT);

struct Primary {
  std::shared_ptr<DriverContext> Shared;
  unsigned Retained = 0;
};

Primary &primaryOf(int Ordinal) {
  static auto *ByOrdinal = new std::map<int, Primary>;
  Primary &Entry = (*ByOrdinal)[deviceAt(Ordinal).Ordinal];
  if (!Entry.Shared) {
    Entry.Shared = std::make_shared<DriverContext>(DriverContext{Ordinal, 0, /*IsPrimary=*/true});
    handles<DriverContext>().add<CUcontext>(Entry.Shared, nullptr);
  }
  return Entry;
}

/// Never destroyed, since programs call the API from their own static destructors.
std::vector<std::shared_ptr<DriverContext>> &stack() {
  thread_local auto *OfThisThread = new std::vector<std::shared_ptr<DriverContext>>;
  // cudaSetDevice has chosen another device's primary context.
  if (!OfThisThread->empty() && OfThisThread->back()->Ordinal != currentOrdinal())
    OfThisThread->back() = primaryContext(currentOrdinal());
  return *OfThisThread;
}

void push(const std::shared_ptr<DriverContext> &Next) {
  stack().push_back(Next);
  currentOrdinal() = Next->Ordinal;
}

/// The runtime API makes its context current without a push.
bool hasCurrent() { return !stack().empty() || findContext(deviceAt(currentOrdinal())); }

CUcontext pop() {
  require(hasCurrent(), InvalidContext);
  CUcontext Top = handleOf(currentDriverContext());
  std::vector<std::shared_ptr<DriverContext>> &Own = stack();
  if (!Own.empty())
    Own.pop_back();
  if (!Own.empty())
    currentOrdinal() = Own.back()->Ordinal;
  return Top;
}

void resetDevice(int Ordinal) {
  int Earlier = std::exchange(currentOrdinal(), Ordinal);
  call(cudaDeviceReset);
  currentOrdinal() = Earlier;
}

void releaseContents(DriverContext &Doomed) {
  // A kernel's failure ends with its context.
  if (Context *Active = findContext(deviceAt(Doomed.Ordinal)); Active && !Active->isUsable())
    resetDevice(Doomed.Ordinal);
  for (CUmodule Loaded : std::exchange(Doomed.Modules, {})) {
    Unlocked Scope;
    cuModuleUnload(Loaded);
  }
  for (const auto &[Address, Memory] : std::exchange(Doomed.Allocations, {}))
    if (findAllocation(Address) && findAllocation(Address) == Memory.lock().get())
      call(cudaFree, Address);
}

void requireFlags(unsigned Flags) { require((Flags & ~CU_CTX_FLAGS_MASK) == 0); }

} // namespace

std::shared_ptr<DriverContext> primaryContext(int Ordinal) { return primaryOf(Ordinal).Shared; }

std::shared_ptr<DriverContext> currentDriverContext() {
  return stack().empty() ? primaryContext(currentOrdinal()) : stack().back();
}

std::shared_ptr<DriverContext> findDriverContext(CUcontext Handle) {
  return handles<DriverContext>().at(Handle, InvalidContext);
}

} // namespace cu2cl::runtime

using namespace cu2cl::runtime;

CUresult cuDevicePrimaryCtxRetain(CUcontext *Handle, CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    required(Handle) = handleOf(primaryContext(Ordinal));
    ++primaryOf(Ordinal).Retained;
  });
}

// The runtime API may still use the context, so it stays.
CUresult cuDevicePrimaryCtxRelease(CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    require(primaryOf(Ordinal).Retained > 0, InvalidContext);
    --primaryOf(Ordinal).Retained;
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    releaseContents(*primaryContext(Ordinal));
    bool HasOthers = false;
    handles<DriverContext>().forEach([&](const void *, const DriverContext &Other) {
      HasOthers |= Other.Ordinal == Ordinal && !Other.IsPrimary;
    });
    if (!HasOthers)
      resetDevice(Ordinal);
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice Ordinal, unsigned *Flags, int *Active) {
  return driverApi(__func__, [&] {
    required(Flags) = primaryContext(Ordinal)->Flags;
    required(Active) = primaryOf(Ordinal).Retained || findContext(deviceAt(Ordinal));
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice Ordinal, unsigned Flags) {
  return driverApi(__func__, [&] {
    requireFlags(Flags);
    primaryContext(Ordinal)->Flags = Flags;
  });
}

CUresult cuCtxCreate_v4(CUcontext *Handle, CUctxCreateParams *Parameters, unsigned Flags,
                        CUdevice Ordinal) {
  return driverApi(__func__, [&] {
    requireFlags(Flags);
    require(!Parameters || (!Parameters->execAffinityParams && !Parameters->cigParams),
            cudaErrorNotSupported);
    auto Created = std::make_shared<DriverContext>(DriverContext{deviceAt(Ordinal).Ordinal, Flags});
    required(Handle) = handleOf(Created);
    handles<DriverContext>().add<CUcontext>(Created, nullptr);
    if (stack().empty() && hasCurrent())
      push(currentDriverContext());
    push(Created);
  });
}

CUresult cuCtxCreate(CUcontext *Handle, unsigned Flags, CUdevice Ordinal) {
  return cuCtxCreate_v4(Handle, nullptr, Flags, Ordinal);
}

CUresult cuCtxDestroy(CUcontext Handle) {
  return driverApi(__func__, [&] {
    require(Handle != nullptr);
    std::shared_ptr<DriverContext> Doomed = findDriverContext(Handle);
    require(!Doomed->IsPrimary, InvalidContext);
    handles<DriverContext>().remove(Handle);
    if (currentDriverContext() == Doomed)
      pop();
    releaseContents(*Doomed);
  });
}

CUresult cuCtxGetCurrent(CUcontext *Handle) {
  return driverApi(__func__, [&] {
    required(Handle) = hasCurrent() ? handleOf(currentDriverContext()) : nullptr;
  });
}

CUresult cuCtxSetCurrent(CUcontext Handle) {
  return driverApi(__func__, [&] {
    std::shared_ptr<DriverContext> Next = Handle ? findDriverContext(Handle) : nullptr;
    if (!stack().empty())
      pop();
    if (Next)
      push(Next);
  });
}

CUresult cuCtxPushCurrent(CUcontext Handle) {
  return driverApi(__func__, [&] {
    std::shared_ptr<DriverContext> Next = findDriverContext(Handle);
    if (stack().empty() && hasCurrent())
      push(currentDriverContext());
    push(Next);
  });
}

CUresult cuCtxPopCurrent(CUcontext *Handle) {
  return driverApi(__func__, [&] {
    CUcontext Popped = pop();
    if (Handle)
      *Handle = Popped;
  });
}

CUresult cuCtxGetDevice(CUdevice *Ordinal) { return forward(cudaGetDevice, Ordinal); }

CUresult cuCtxGetFlags(unsigned *Flags) {
  return driverApi(__func__, [&] { required(Flags) = currentDriverContext()->Flags; });
}

CUresult cuCtxGetApiVersion(CUcontext Handle, unsigned *Version) {
  return driverApi(__func__, [&] {
    if (Handle)
      findDriverContext(Handle);
    required(Version) = 3020;
  });
}

CUresult cuCtxSynchronize() { return forward(cudaDeviceSynchronize); }

CUresult cuCtxGetLimit(size_t *Value, CUlimit Limit) {
  return forward(cudaDeviceGetLimit, Value, static_cast<cudaLimit>(Limit));
}

CUresult cuCtxSetLimit(CUlimit Limit, size_t Value) {
  return forward(cudaDeviceSetLimit, static_cast<cudaLimit>(Limit), Value);
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *Config) {
  return driverApi(__func__, [&] { required(Config) = CU_FUNC_CACHE_PREFER_NONE; });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache Config) {
  return forward(cudaDeviceSetCacheConfig, static_cast<cudaFuncCache>(Config));
}

CUresult cuCtxGetStreamPriorityRange(int *Least, int *Greatest) {
  return forward(cudaDeviceGetStreamPriorityRange, Least, Greatest);
}

CUresult cuCtxEnablePeerAccess(CUcontext Peer, unsigned Flags) {
  return driverApi(
      __func__, [&] { call(cudaDeviceEnablePeerAccess, findDriverContext(Peer)->Ordinal, Flags); });
}
