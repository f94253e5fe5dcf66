// Device memory, as SVM or as buffers.

#ifndef CU2CL_RUNTIME_MEMORY_STORAGE_H
#define CU2CL_RUNTIME_MEMORY_STORAGE_H

#include "Device/Device.h"

#include <map>

namespace cu2cl::runtime {

/// That of cudaMalloc.
constexpr size_t AllocationAlignment = 256;

/// A made-up address has this much room on each side in which no other block lies, so a pointer
/// that strays a little still tells which block it came from.
constexpr size_t BufferAddressMargin = size_t(1) << 28;

constexpr size_t alignUp(size_t Value, size_t Alignment) {
  return (Value + Alignment - 1) / Alignment * Alignment;
}

inline uintptr_t addressOf(const void *Pointer) { return reinterpret_cast<uintptr_t>(Pointer); }

/// One allocation of the driver.
class Block {
public:
  /// Returns null if there is not enough memory.
  static std::shared_ptr<Block> allocate(cl_context Context, size_t Size, MemoryModel Model,
                                         cl_svm_mem_flags FineFlags = 0);

  Block(cl_context Context, size_t Size, bool Svm) : Context(Context), Size(Size), Svm(Svm) {}
  Block(const Block &) = delete;
  Block &operator=(const Block &) = delete;
  ~Block();

  char *base() const { return Base; }
  size_t size() const { return Size; }
  bool isSvm() const { return Svm; }

  /// With SVM, a buffer over the same memory.
  cl_mem buffer();

  /// Counts the kernels that were given a pointer into it.
  uint64_t Launches = 0;

private:
  cl_context Context;
  size_t Size;
  bool Svm;
  char *Base = nullptr;
  Owned<cl_mem> Buffer;
};

/// An address, and the block that it is in or near.
struct DevicePointer {
  Block *Parent = nullptr;
  char *Address = nullptr;

  size_t offset() const { return addressOf(Address) - addressOf(Parent->base()); }
  DevicePointer operator+(size_t Bytes) const {
    return {Parent, reinterpret_cast<char *>(addressOf(Address) + Bytes)};
  }
};

/// Memory that goes back to its pool with the last reference. No command may still be using it
/// then.
using Storage = std::shared_ptr<const DevicePointer>;

/// Allocating SVM is slow (on NVIDIA 2 ms, and as much again for every 3 MB), so small requests
/// share blocks and large blocks are kept for reuse. A buffer always has exactly the size that was
/// asked for, which lets Oclgrind check its bounds.
class MemoryPool {
public:
  MemoryPool(cl_context Context, const Device &Target) : Context(Context), Target(Target) {}

  /// Like the next, fails with cudaErrorMemoryAllocation.
  Storage allocate(size_t Size);

  /// Memory in a block of its own.
  Storage allocateAlone(size_t Size, size_t Alignment, MemoryModel Model);

  /// Gives the blocks that are kept for reuse back to the driver.
  void trim();

  /// The most that the driver promises for one allocation.
  size_t largestBlock() const { return Target.info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE); }

  /// OpenCL does not tell what other programs use.
  size_t freeBytes() const;

  /// Changes whenever memory is freed, after which an address can mean another block.
  uint64_t generation() const { return Generation; }

  /// Every block that is in use or kept.
  std::vector<void *> blockAddresses();

private:
  std::shared_ptr<Block> newBlock(size_t Size, MemoryModel Model);
  std::shared_ptr<Block> newAlignedBlock(size_t Size, size_t Alignment, MemoryModel Model);
  Storage allocateSmall(size_t Size);
  Storage allocateLarge(size_t Size);
  void keepForReuse(std::shared_ptr<Block> Freed);
  template <class Function>
  Storage lend(DevicePointer Memory, size_t Size, const Function &TakeBack);

  cl_context Context;
  const Device &Target;
  size_t InUse = 0;
  uint64_t Generation = 0;
  std::vector<std::weak_ptr<Block>> Blocks;

  std::vector<std::shared_ptr<Block>> Slabs;
  size_t UsedOfLastSlab = 0;
  std::map<size_t, std::vector<DevicePointer>> FreePieces;

  std::multimap<size_t, std::shared_ptr<Block>> Kept;
  size_t KeptBytes = 0;
};

} // namespace cu2cl::runtime

#endif
