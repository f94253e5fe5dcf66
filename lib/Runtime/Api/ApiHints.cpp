// The API's tuning hints, which OpenCL has no way to pass on. They check their arguments.

#include "Device/Context.h"

#include <algorithm>

using namespace cu2cl::runtime;

static void requireManagedRange(const void *Address, size_t Size) {
  const Allocation &Memory = required(findAllocation(Address));
  require(Memory.Kind == MemoryKind::Managed || Memory.Kind == MemoryKind::ManagedVariable);
  require(Memory.holds(Address, Size));
}

static void requireLocation(int Ordinal) {
  if (Ordinal != cudaCpuDeviceId)
    deviceAt(Ordinal);
}

static void requireCacheConfig(cudaFuncCache Config) {
  require(static_cast<unsigned>(Config) <= cudaFuncCachePreferEqual);
}

static void requireBankConfig(cudaSharedMemConfig Config) {
  require(static_cast<unsigned>(Config) <= cudaSharedMemBankSizeEightByte);
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *Config) {
  return api(__func__, [&] { required(Config) = cudaFuncCachePreferNone; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache Config) {
  return api(__func__, [&] { requireCacheConfig(Config); });
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache Config) {
  return cudaDeviceSetCacheConfig(Config);
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *Config) {
  return api(__func__, [&] { required(Config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig Config) {
  return api(__func__, [&] { requireBankConfig(Config); });
}

cudaError_t cudaFuncSetCacheConfig(const void *Function, cudaFuncCache Config) {
  return api(__func__, [&] {
    findKernel(Function);
    requireCacheConfig(Config);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *Function, cudaSharedMemConfig Config) {
  return api(__func__, [&] {
    findKernel(Function);
    requireBankConfig(Config);
  });
}

cudaError_t cudaMemAdvise(const void *Address, size_t Size, cudaMemoryAdvise Advice, int Ordinal) {
  return api(__func__, [&] {
    requireManagedRange(Address, Size);
    require(Advice >= cudaMemAdviseSetReadMostly && Advice <= cudaMemAdviseUnsetAccessedBy);
    if (Advice == cudaMemAdviseSetPreferredLocation || Advice >= cudaMemAdviseSetAccessedBy)
      requireLocation(Ordinal);
  });
}

cudaError_t cudaMemPrefetchAsync(const void *Address, size_t Size, int Ordinal,
                                 cudaStream_t Handle) {
  return api(__func__, [&] {
    requireManagedRange(Address, Size);
    requireLocation(Ordinal);
    findStream(Handle);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t Handle, void *Address, size_t Size,
                                     unsigned Flags) {
  return api(__func__, [&] {
    findStream(Handle);
    requireManagedRange(Address, Size);
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost ||
            Flags == cudaMemAttachSingle);
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t Handle, cudaStreamAttrID Attribute,
                                   const cudaStreamAttrValue *Value) {
  return api(__func__, [&] {
    findStream(Handle);
    constexpr cudaStreamAttrID Known[] = {
        cudaStreamAttributeAccessPolicyWindow, cudaStreamAttributeSynchronizationPolicy,
        cudaStreamAttributePriority, cudaStreamAttributeMemSyncDomainMap,
        cudaStreamAttributeMemSyncDomain};
    require(Value && std::count(std::begin(Known), std::end(Known), Attribute));
  });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api(__func__, [] { currentContext(); });
}

cudaError_t cudaProfilerStart() {
  return api(__func__, [] { currentContext(); });
}

cudaError_t cudaProfilerStop() {
  return api(__func__, [] { currentContext(); });
}
