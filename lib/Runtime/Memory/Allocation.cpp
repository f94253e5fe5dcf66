#include "Allocation.h"

#include "Device/Context.h"

#include <algorithm>
#include <cstdlib>

namespace cu2cl::runtime {
namespace {

struct AddressMap {
  std::map<uintptr_t, AllocationPtr> ByBase;
  /// Those of them that the host and a device take turns at.
  std::set<Allocation *> TakingTurns;
  std::set<Allocation *> Mirrored;
};

AddressMap &addressMap() {
  static auto *Map = new AddressMap;
  return *Map;
}

/// The last allocation that starts at or before `Address`.
Allocation *allocationAtOrBefore(uintptr_t Address) {
  auto &ByBase = addressMap().ByBase;
  auto After = ByBase.upper_bound(Address);
  return After == ByBase.begin() ? nullptr : std::prev(After)->second.get();
}

void enqueueMap(Allocation &Managed) {
  Block &Whole = *Managed.Memory->Parent;
  check(clEnqueueSVMMap(Managed.Owner->utilityStream().submit(), CL_FALSE,
                        CL_MAP_READ | CL_MAP_WRITE, Whole.base(), Whole.size(), 0, nullptr,
                        nullptr),
        "map managed memory");
  Managed.Mapped = true;
}

void enqueueUnmap(Allocation &Managed) {
  if (Managed.Slot)
    *Managed.Slot = nullptr;
  check(clEnqueueSVMUnmap(Managed.Owner->utilityStream().submit(), Managed.Memory->Parent->base(),
                          0, nullptr, nullptr),
        "unmap managed memory");
  Managed.Mapped = false;
  Managed.Owner->Unmapped.push_back(Managed.shared_from_this());
}

/// Memory that the driver has pinned, which it copies at the bus's full speed. Null if it has none.
std::shared_ptr<void> mapHostBuffer(Context &Owner, size_t Size) {
  cl_mem Buffer = clCreateBuffer(Owner.handle(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, Size,
                                 nullptr, nullptr);
  if (!Buffer)
    return nullptr;
  cl_command_queue Queue = Owner.utilityStream().queue();
  void *Mapped = clEnqueueMapBuffer(Queue, Buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0,
                                    nullptr, nullptr, nullptr);
  return std::shared_ptr<void>(Mapped, [Queue, Buffer](void *Address) {
    if (Address) {
      clEnqueueUnmapMemObject(Queue, Buffer, Address, 0, nullptr, nullptr);
      clFinish(Queue);
    }
    clReleaseMemObject(Buffer);
  });
}

AllocationPtr allocateOnHost(Context &Owner, MemoryKind Kind, size_t Size) {
  require(Size <= SIZE_MAX / 2, cudaErrorMemoryAllocation);
  size_t Padded = Size + AllocationAlignment;
  std::shared_ptr<void> Memory = mapHostBuffer(Owner, Padded);
  if (!Memory)
    Memory.reset(std::malloc(Padded), std::free);
  require(Memory != nullptr, cudaErrorMemoryAllocation);
  void *Base = Memory.get();
  std::align(AllocationAlignment, Size, Base, Padded);
  AllocationPtr Result = addHostMemory(&Owner, Kind, Base, Size);
  Result->HostMemory = std::move(Memory);
  return Result;
}

AllocationPtr allocateShared(Context &Owner, MemoryKind Kind, size_t Size) {
  return addDeviceMemory(Owner, Kind,
                         Owner.Memory.allocateAlone(Size, AllocationAlignment, Owner.Target.Memory),
                         Size);
}

} // namespace

bool Allocation::isHostMemory() const {
  return Kind != MemoryKind::Device && Kind != MemoryKind::Internal && !TakesTurns;
}

bool Allocation::holds(const void *Address, size_t Bytes) const {
  return offsetOf(Address) <= Size && Bytes <= Size - offsetOf(Address);
}

DevicePointer Allocation::acquire(const void *Address) {
  if (Mapped) {
    enqueueUnmap(*this);
    Owner->utilityStream().finish();
  }
  return *Memory + offsetOf(Address);
}

Mirror &Allocation::mirrorIn(Context &User) {
  if (findAllocation(Base) == this)
    addressMap().Mirrored.insert(this);
  return Mirrors.try_emplace(&User, User, Base, Size).first->second;
}

AllocationPtr addHostMemory(Context *Owner, MemoryKind Kind, void *Base, size_t Size) {
  auto Result = std::make_shared<Allocation>();
  Result->Kind = Kind;
  Result->Base = static_cast<char *>(Base);
  Result->Size = Size;
  Result->Owner = Owner;
  removeAllocation(*Result);
  return addressMap().ByBase[addressOf(Base)] = Result;
}

AllocationPtr addDeviceMemory(Context &Owner, MemoryKind Kind, Storage Memory, size_t Size) {
  AllocationPtr Result = addHostMemory(&Owner, Kind, Memory->Address, Size);
  Result->Memory = std::move(Memory);
  return Result;
}

AllocationPtr allocateManaged(Context &Owner, size_t Size) {
  if (Owner.Target.Memory == MemoryModel::Buffers)
    return allocateOnHost(Owner, MemoryKind::Managed, Size);
  AllocationPtr Result = allocateShared(Owner, MemoryKind::Managed, Size);
  if (Owner.Target.Memory == MemoryModel::Coarse) {
    Result->TakesTurns = true;
    addressMap().TakingTurns.insert(Result.get());
    enqueueMap(*Result);
    Owner.utilityStream().finish();
  }
  return Result;
}

AllocationPtr allocatePinned(Context &Owner, size_t Size) {
  // Host memory has no such limit, and copies need no more.
  if (Owner.Target.Memory >= MemoryModel::Fine && Size <= Owner.Memory.largestBlock())
    return allocateShared(Owner, MemoryKind::Pinned, Size);
  return allocateOnHost(Owner, MemoryKind::Pinned, Size);
}

void removeAllocation(const Allocation &Doomed) {
  auto Found = addressMap().ByBase.find(addressOf(Doomed.Base));
  if (Found == addressMap().ByBase.end())
    return;
  addressMap().TakingTurns.erase(Found->second.get());
  addressMap().Mirrored.erase(Found->second.get());
  addressMap().ByBase.erase(Found);
}

void removeAllocationsOf(const Context &Owner) {
  auto &ByBase = addressMap().ByBase;
  for (auto Next = ByBase.begin(); Next != ByBase.end();) {
    Allocation &Each = *Next++->second;
    Each.Mirrors.erase(&Owner);
    if (Each.Owner == &Owner)
      removeAllocation(Each);
  }
}

Allocation *findAllocation(const void *Address) {
  Allocation *Found = allocationAtOrBefore(addressOf(Address));
  return Found && Found->holds(Address, 1) ? Found : nullptr;
}

Allocation *findAllocationNear(const void *Address) {
  Allocation *Found = allocationAtOrBefore(addressOf(Address));
  if (Found && Found->holds(Address, 0))
    return Found;
  Found = allocationAtOrBefore(addressOf(Address) + BufferAddressMargin - 1);
  bool MadeUp = Found && Found->Memory && !Found->Memory->Parent->isSvm();
  return MadeUp && addressOf(Address) < addressOf(Found->Base) + Found->Size + BufferAddressMargin
             ? Found
             : nullptr;
}

bool overlapsAllocation(const void *Base, size_t Size) {
  Allocation *Last = allocationAtOrBefore(addressOf(Base) + Size - 1);
  return Last && addressOf(Last->Base) + Last->Size > addressOf(Base);
}

std::vector<const Allocation *> allAllocations() {
  std::vector<const Allocation *> All;
  for (const auto &Entry : addressMap().ByBase)
    All.push_back(Entry.second.get());
  return All;
}

std::vector<Allocation *> mirroredAllocations(const Context &User) {
  std::vector<Allocation *> Found;
  for (Allocation *Each : addressMap().Mirrored)
    if (Each->Mirrors.count(&User))
      Found.push_back(Each);
  return Found;
}

bool hasManagedMemoryToShare(const Context &Owner) {
  const std::set<Allocation *> &All = addressMap().TakingTurns;
  return std::any_of(All.begin(), All.end(),
                     [&](Allocation *Each) { return Each->Owner == &Owner; });
}

void acquireAllManagedMemory(Context &Owner) {
  for (Allocation *Managed : addressMap().TakingTurns)
    if (Managed->Owner == &Owner && Managed->Mapped)
      enqueueUnmap(*Managed);
  Owner.utilityStream().finish();
}

void returnManagedMemoryToHost(Context &Owner) {
  if (Owner.Unmapped.empty())
    return;
  Owner.finishStreams();
  for (const AllocationPtr &Managed : Owner.Unmapped)
    enqueueMap(*Managed);
  Owner.utilityStream().finish();
  for (const AllocationPtr &Managed : Owner.Unmapped)
    if (Managed->Slot)
      *Managed->Slot = Managed->Base;
  Owner.Unmapped.clear();
}

} // namespace cu2cl::runtime
