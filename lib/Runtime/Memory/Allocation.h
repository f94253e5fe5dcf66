// The memory that the program has pointers to, and how to find it from one.

#ifndef CU2CL_RUNTIME_MEMORY_ALLOCATION_H
#define CU2CL_RUNTIME_MEMORY_ALLOCATION_H

#include "Mirror.h"

#include <atomic>

namespace cu2cl::runtime {

class Images;

enum class MemoryKind {
  Device,          ///< From cudaMalloc.
  Internal,        ///< A device variable or an array, which cudaFree does not take.
  Managed,         ///< From cudaMallocManaged.
  ManagedVariable, ///< A `__managed__` variable.
  Pinned,          ///< From cudaHostAlloc.
  Registered,      ///< Given to cudaHostRegister.
};

/// The address of a managed variable while the host can use it, and otherwise null.
using AddressSlot = std::atomic<void *>;

struct Allocation : std::enable_shared_from_this<Allocation> {
  /// Whether the host can read and write it at any time.
  bool isHostMemory() const;

  /// Whether the bytes from `Address` on are all inside.
  bool holds(const void *Address, size_t Bytes) const;

  size_t offsetOf(const void *Address) const { return addressOf(Address) - addressOf(Base); }

  /// `Address` for a command of the owner that is about to be submitted. Takes managed memory away
  /// from the host if the two cannot share it.
  DevicePointer acquire(const void *Address);

  Mirror &mirrorIn(Context &User);

  MemoryKind Kind;
  char *Base;
  size_t Size;
  /// Null for the host's side of a managed variable, which outlives all contexts.
  Context *Owner;
  unsigned Flags = 0;

  /// The device memory at `Base`. Without it, this is plain host memory.
  Storage Memory;
  /// Frees host memory that the runtime allocated.
  std::shared_ptr<void> HostMemory;
  /// For managed memory that the host and the device take turns at.
  bool TakesTurns = false, Mapped = false;
  std::map<const Context *, Mirror> Mirrors;
  /// For a managed variable that has moved here.
  const void *HostVariable = nullptr;
  AddressSlot *Slot = nullptr;
  /// Only copies change an array, unless a surface was made of it.
  bool IsArray = false, HasSurface = false;
  /// Null until a kernel takes it as an image.
  std::shared_ptr<Images> AsImages;
};

using AllocationPtr = std::shared_ptr<Allocation>;

/// These enter the new memory in the address map.
AllocationPtr addDeviceMemory(Context &Owner, MemoryKind Kind, Storage Memory, size_t Size);
AllocationPtr addHostMemory(Context *Owner, MemoryKind Kind, void *Base, size_t Size);
AllocationPtr allocateManaged(Context &Owner, size_t Size);
AllocationPtr allocatePinned(Context &Owner, size_t Size);

/// The memory is freed with the last reference.
void removeAllocation(const Allocation &Doomed);
void removeAllocationsOf(const Context &Owner);

/// The allocation that holds `Address`, or null.
Allocation *findAllocation(const void *Address);

/// Also the one that `Address` is the end of, or, for a made-up address, is near.
Allocation *findAllocationNear(const void *Address);

bool overlapsAllocation(const void *Base, size_t Size);

std::vector<const Allocation *> allAllocations();

/// The memory of which kernels of this context were ever given a mirror.
std::vector<Allocation *> mirroredAllocations(const Context &User);

/// Whether there is managed memory that the host and this device take turns at.
bool hasManagedMemoryToShare(const Context &Owner);

/// For a kernel that can reach any memory through stored pointers.
void acquireAllManagedMemory(Context &Owner);

/// Waits for the device if it has any.
void returnManagedMemoryToHost(Context &Owner);

} // namespace cu2cl::runtime

#endif
