// The API's functions that allocate, free and describe memory.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "HandleTable.h"

#include <algorithm>

using namespace cu2cl::runtime;

namespace {

constexpr size_t PitchAlignment = 512;

/// All pools of a device draw on its one MemoryPool, so the attributes are only remembered.
struct PoolHandle {
  int Ordinal;
  std::map<cudaMemPoolAttr, uint64_t> Attributes = {{cudaMemPoolReuseFollowEventDependencies, 1},
                                                    {cudaMemPoolReuseAllowOpportunistic, 1},
                                                    {cudaMemPoolReuseAllowInternalDependencies, 1},
                                                    {cudaMemPoolAttrReleaseThreshold, 0}};

  uint64_t &attribute(cudaMemPoolAttr Name) {
    require(Attributes.count(Name) != 0);
    return Attributes[Name];
  }
};

std::map<int, cudaMemPool_t> &defaultPools() {
  static auto *ByOrdinal = new std::map<int, cudaMemPool_t>;
  return *ByOrdinal;
}

cudaMemPool_t newPool(int Ordinal) {
  auto Pool = std::make_shared<PoolHandle>(PoolHandle{deviceAt(Ordinal).Ordinal});
  return handles<PoolHandle>().add<cudaMemPool_t>(Pool, nullptr);
}

std::shared_ptr<PoolHandle> findPool(cudaMemPool_t Handle) {
  return handles<PoolHandle>().at(Handle, cudaErrorInvalidValue);
}

void *allocateOnDevice(Context &Owner, size_t Size) {
  if (Size == 0)
    return nullptr;
  for (const std::shared_ptr<Stream> &Each : Owner.streams())
    Each->releaseFinished();
  return addDeviceMemory(Owner, MemoryKind::Device, Owner.Memory.allocate(Size), Size)->Base;
}

cudaPitchedPtr allocatePitched(cudaExtent Extent) {
  size_t Pitch = alignUp(Extent.width, PitchAlignment), Size = 0;
  require(Pitch >= Extent.width && !__builtin_mul_overflow(Pitch, Extent.height, &Size) &&
              !__builtin_mul_overflow(Size, Extent.depth, &Size),
          cudaErrorMemoryAllocation);
  return {allocateOnDevice(currentContext(), Size), Pitch, Extent.width, Extent.height};
}

/// The allocation that starts at `Base`.
AllocationPtr findToFree(const void *Base, std::initializer_list<MemoryKind> Kinds,
                         cudaError_t Otherwise = cudaErrorInvalidValue) {
  Allocation *Found = findAllocation(Base);
  require(Found && Found->Base == Base && std::count(Kinds.begin(), Kinds.end(), Found->Kind),
          Otherwise);
  return Found->shared_from_this();
}

void waitAndFree(const AllocationPtr &Doomed) {
  // Any device can be copying to or from host memory.
  for (Context *Each : activeContexts()) {
    if (Each == Doomed->Owner || Doomed->isHostMemory()) {
      Each->requireUsable();
      Each->synchronize();
    }
  }
  removeAllocation(*Doomed);
}

/// In a graph, memory stays until the graph is destroyed, since each launch uses it again.
Operation freeWithGraph(const AllocationPtr &Doomed) {
  std::shared_ptr<void> Guard(nullptr, [Weak = std::weak_ptr(Doomed)](void *) {
    if (AllocationPtr Live = Weak.lock())
      removeAllocation(*Live);
  });
  return [Guard](Stream &Target) { Target.keepUntil(Target.mark(), Guard, 0); };
}

Allocation &findHostMemory(const void *Address) {
  Allocation *Found = findAllocation(Address);
  require(Found && (Found->Kind == MemoryKind::Pinned || Found->Kind == MemoryKind::Registered));
  return *Found;
}

cudaMemoryType typeOfMemory(MemoryKind Kind) {
  if (Kind == MemoryKind::Device || Kind == MemoryKind::Internal)
    return cudaMemoryTypeDevice;
  if (Kind == MemoryKind::Managed || Kind == MemoryKind::ManagedVariable)
    return cudaMemoryTypeManaged;
  return cudaMemoryTypeHost;
}

} // namespace

cudaError_t cudaMalloc(void **Pointer, size_t Size) {
  return api(__func__, [&] {
    required(Pointer) = nullptr;
    *Pointer = allocateOnDevice(currentContext(), Size);
  });
}

cudaError_t cudaMallocPitch(void **Pointer, size_t *Pitch, size_t Width, size_t Height) {
  return api(__func__, [&] {
    require(Pointer && Pitch);
    cudaPitchedPtr Memory = allocatePitched({Width, Height, 1});
    *Pointer = Memory.ptr;
    *Pitch = Memory.pitch;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *Pointer, cudaExtent Extent) {
  return api(__func__, [&] {
    require(Pointer != nullptr);
    *Pointer = allocatePitched(Extent);
  });
}

cudaError_t cudaMallocManaged(void **Pointer, size_t Size, unsigned Flags) {
  return api(__func__, [&] {
    required(Pointer) = nullptr;
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost);
    if (Size != 0)
      *Pointer = allocateManaged(currentContext(), Size)->Base;
  });
}

cudaError_t cudaFree(void *Pointer) {
  return api(__func__, [&] {
    // Programs free null to start the device.
    if (!Pointer)
      currentContext();
    else
      waitAndFree(findToFree(Pointer, {MemoryKind::Device, MemoryKind::Managed}));
  });
}

cudaError_t cudaHostAlloc(void **Pointer, size_t Size, unsigned Flags) {
  return api(__func__, [&] {
    required(Pointer) = nullptr;
    require((Flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)) ==
            0);
    if (Size == 0)
      return;
    AllocationPtr Memory = allocatePinned(currentContext(), Size);
    Memory->Flags = Flags;
    *Pointer = Memory->Base;
  });
}

cudaError_t cudaMallocHost(void **Pointer, size_t Size) {
  return cudaHostAlloc(Pointer, Size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *Pointer) {
  return api(__func__, [&] {
    if (Pointer)
      waitAndFree(findToFree(Pointer, {MemoryKind::Pinned}));
  });
}

cudaError_t cudaHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  return api(__func__, [&] {
    require(Pointer && addressOf(Pointer) + Size > addressOf(Pointer));
    require((Flags &
             ~(cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterReadOnly)) == 0);
    require(!overlapsAllocation(Pointer, Size), cudaErrorHostMemoryAlreadyRegistered);
    addHostMemory(&currentContext(), MemoryKind::Registered, Pointer, Size)->Flags = Flags;
  });
}

cudaError_t cudaHostUnregister(void *Pointer) {
  return api(__func__, [&] {
    waitAndFree(findToFree(Pointer, {MemoryKind::Registered}, cudaErrorHostMemoryNotRegistered));
  });
}

cudaError_t cudaHostGetDevicePointer(void **Pointer, void *Host, unsigned Flags) {
  return api(__func__, [&] {
    findHostMemory(Host);
    require(Flags == 0);
    required(Pointer) = Host;
  });
}

cudaError_t cudaHostGetFlags(unsigned *Flags, void *Host) {
  return api(__func__, [&] { required(Flags) = findHostMemory(Host).Flags | cudaHostAllocMapped; });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Attributes, const void *Pointer) {
  return api(__func__, [&] {
    void *Address = const_cast<void *>(Pointer);
    cudaPointerAttributes &Result = required(Attributes);
    Result = {cudaMemoryTypeUnregistered,
              cudaInvalidDeviceId,
              nullptr,
              Address,
              cudaMemoryTypeUnregistered,
              0};
    Allocation *Found = findAllocation(Pointer);
    if (!Found)
      return;
    Result.type = typeOfMemory(Found->Kind);
    Result.device = Found->Owner ? Found->Owner->Target.Ordinal : currentOrdinal();
    Result.devicePointer = Address;
    Result.hostPointer = Result.type == cudaMemoryTypeDevice ? nullptr : Address;
    Result.isManaged = Result.type == cudaMemoryTypeManaged;
    Result.memoryType = Result.isManaged ? cudaMemoryTypeDevice : Result.type;
  });
}

cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total) {
  return api(__func__, [&] {
    Context &Owner = currentContext();
    if (Free)
      *Free = Owner.Memory.freeBytes();
    if (Total)
      *Total = Owner.Target.Properties.totalGlobalMem;
  });
}

cudaError_t cudaMallocAsync(void **Pointer, size_t Size, cudaStream_t Handle) {
  return api(__func__, [&] {
    required(Pointer) = nullptr;
    std::shared_ptr<Stream> Target = findStream(Handle);
    Storage Freed = Target->Capturing ? nullptr : Target->takeFreed(Size);
    *Pointer = Freed ? addDeviceMemory(Target->context(), MemoryKind::Device, Freed, Size)->Base
                     : allocateOnDevice(Target->context(), Size);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **Pointer, size_t Size, cudaMemPool_t Pool,
                                    cudaStream_t Handle) {
  return api(__func__, [&] {
    required(Pointer) = nullptr;
    findStream(Handle);
    *Pointer = allocateOnDevice(contextOf(deviceAt(findPool(Pool)->Ordinal)), Size);
  });
}

cudaError_t cudaFreeAsync(void *Pointer, cudaStream_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Target = findStream(Handle);
    if (!Pointer)
      return;
    AllocationPtr Doomed = findToFree(Pointer, {MemoryKind::Device});
    if (Target->Capturing)
      return submit(Handle, freeWithGraph(Doomed));
    if (Doomed->Owner != &Target->context()) {
      Target->finishUnlocked();
      return waitAndFree(Doomed);
    }
    // Images of the memory must last as long as it does.
    if (Doomed->AsImages)
      Target->keepUntil(Target->mark(), Doomed, Doomed->Size);
    else
      Target->keepFreed(Doomed->Memory, Doomed->Size);
    removeAllocation(*Doomed);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *Pool, int Ordinal) {
  return api(__func__, [&] {
    cudaMemPool_t &Default = defaultPools()[deviceAt(Ordinal).Ordinal];
    if (!Default)
      Default = newPool(Ordinal);
    required(Pool) = Default;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *Pool, const cudaMemPoolProps *Properties) {
  return api(__func__, [&] {
    require(Pool && required(Properties).allocType == cudaMemAllocationTypePinned);
    require(Properties->location.type == cudaMemLocationTypeDevice, cudaErrorNotSupported);
    *Pool = newPool(Properties->location.id);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t Pool) {
  return api(__func__, [&] {
    require(defaultPools()[findPool(Pool)->Ordinal] != Pool);
    handles<PoolHandle>().remove(Pool);
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t Pool, cudaMemPoolAttr Name, void *Value) {
  return api(__func__, [&] {
    uint64_t Stored = findPool(Pool)->attribute(Name);
    if (Name == cudaMemPoolAttrReleaseThreshold)
      required(static_cast<uint64_t *>(Value)) = Stored;
    else
      required(static_cast<int *>(Value)) = static_cast<int>(Stored);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t Pool, cudaMemPoolAttr Name, void *Value) {
  return api(__func__, [&] {
    uint64_t &Stored = findPool(Pool)->attribute(Name);
    if (Name == cudaMemPoolAttrReleaseThreshold)
      Stored = required(static_cast<uint64_t *>(Value));
    else
      Stored = required(static_cast<int *>(Value)) != 0;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t Pool, size_t) {
  return api(__func__, [&] { contextOf(deviceAt(findPool(Pool)->Ordinal)).Memory.trim(); });
}
