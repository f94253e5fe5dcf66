#include "Storage.h"

#include "Failure.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

constexpr size_t SlabSize = 4 << 20;
constexpr size_t LargestPiece = SlabSize / 8;

/// What OpenCL guarantees: the size of its largest type.
constexpr size_t SvmAlignment = 128;

/// An address that no process can have, so the host faults if it reads through it.
char *makeUpAddress(size_t Size) {
  static_assert(sizeof(uintptr_t) == 8, "CUDA programs are 64-bit");
  static uintptr_t Next = uintptr_t(1) << 60;
  uintptr_t Address = Next;
  Next += alignUp(Size, AllocationAlignment) + 2 * BufferAddressMargin;
  return reinterpret_cast<char *>(Address);
}

DevicePointer alignedStart(Block &Memory, size_t Alignment) {
  uintptr_t Base = addressOf(Memory.base());
  return DevicePointer{&Memory, Memory.base()} + (alignUp(Base, Alignment) - Base);
}

/// Rounds up by at most a quarter. There is always a spare byte, so that a pointer to the end of
/// one piece is not a pointer to the next.
size_t pieceSize(size_t Size) {
  size_t Step = AllocationAlignment;
  while (Step * 8 <= Size)
    Step *= 2;
  return alignUp(Size + 1, Step);
}

} // namespace

std::shared_ptr<Block> Block::allocate(cl_context Context, size_t Size, MemoryModel Model,
                                       cl_svm_mem_flags FineFlags) {
  auto Result = std::make_shared<Block>(Context, Size, Model != MemoryModel::Buffers);
  if (Result->Svm) {
    cl_svm_mem_flags Grain =
        Model >= MemoryModel::Fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER | FineFlags : 0;
    Result->Base = static_cast<char *>(clSVMAlloc(Context, CL_MEM_READ_WRITE | Grain, Size, 0));
  } else {
    Result->Buffer.reset(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, nullptr, nullptr));
    Result->Base = Result->Buffer ? makeUpAddress(Size) : nullptr;
  }
  return Result->Base ? Result : nullptr;
}

Block::~Block() {
  Buffer.reset();
  if (Svm && Base)
    clSVMFree(Context, Base);
}

cl_mem Block::buffer() {
  if (!Buffer)
    Buffer = create("make a buffer of SVM", clCreateBuffer, Context,
                    CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, Size, Base);
  return Buffer.get();
}

template <class Function>
Storage MemoryPool::lend(DevicePointer Memory, size_t Size, const Function &TakeBack) {
  InUse += Size;
  return Storage(new DevicePointer(Memory), [this, Size, TakeBack](DevicePointer *Freed) {
    InUse -= Size;
    ++Generation;
    TakeBack();
    delete Freed;
  });
}

std::shared_ptr<Block> MemoryPool::newBlock(size_t Size, MemoryModel Model) {
  // Without this, a running kernel and the host need not see each other's atomics.
  bool HasAtomics =
      Model >= MemoryModel::Fine &&
      (Target.info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_ATOMICS);
  cl_svm_mem_flags FineFlags = HasAtomics ? CL_MEM_SVM_ATOMICS : 0;
  std::shared_ptr<Block> Result = Block::allocate(Context, Size, Model, FineFlags);
  if (!Result) {
    trim();
    Result = Block::allocate(Context, Size, Model, FineFlags);
  }
  if (!Result) {
    require(Size > largestBlock(), cudaErrorMemoryAllocation);
    fail(cudaErrorMemoryAllocation,
         "cannot allocate " + std::to_string(Size) + " bytes: " + Target.Name + " has " +
             std::to_string(Target.Properties.totalGlobalMem) + ", but allocates at most " +
             std::to_string(largestBlock()) + " at once; use several smaller allocations");
  }
  if (Blocks.size() == Blocks.capacity())
    Blocks.erase(std::remove_if(Blocks.begin(), Blocks.end(), [](auto &B) { return B.expired(); }),
                 Blocks.end());
  Blocks.push_back(Result);
  return Result;
}

/// Padding must not push a request past the driver's limit.
std::shared_ptr<Block> MemoryPool::newAlignedBlock(size_t Size, size_t Alignment,
                                                   MemoryModel Model) {
  if (Size + Alignment > largestBlock())
    if (std::shared_ptr<Block> Exact = newBlock(Size, Model);
        addressOf(Exact->base()) % Alignment == 0)
      return Exact;
  return newBlock(Size + Alignment, Model);
}

Storage MemoryPool::allocate(size_t Size) {
  if (Target.Memory == MemoryModel::Buffers)
    return allocateAlone(Size, AllocationAlignment, MemoryModel::Buffers);
  require(Size <= Target.Properties.totalGlobalMem, cudaErrorMemoryAllocation);
  return Size < LargestPiece ? allocateSmall(pieceSize(Size)) : allocateLarge(Size);
}

Storage MemoryPool::allocateAlone(size_t Size, size_t Alignment, MemoryModel Model) {
  require(Size <= Target.Properties.totalGlobalMem, cudaErrorMemoryAllocation);
  bool Padded = Model != MemoryModel::Buffers && Alignment > SvmAlignment;
  size_t Bytes = std::max<size_t>(Size, 1);
  auto Memory = Padded ? newAlignedBlock(Bytes, Alignment, Model) : newBlock(Bytes, Model);
  return lend(alignedStart(*Memory, Padded ? Alignment : 1), Size, [Memory] {});
}

Storage MemoryPool::allocateSmall(size_t Size) {
  std::vector<DevicePointer> &Free = FreePieces[Size];
  if (Free.empty()) {
    if (Slabs.empty() || UsedOfLastSlab + Size > SlabSize - AllocationAlignment) {
      Slabs.push_back(newBlock(SlabSize, MemoryModel::Coarse));
      UsedOfLastSlab = 0;
    }
    Free.push_back(alignedStart(*Slabs.back(), AllocationAlignment) + UsedOfLastSlab);
    UsedOfLastSlab += Size;
  }
  DevicePointer Piece = Free.back();
  Free.pop_back();
  return lend(Piece, Size, [&Free, Piece] { Free.push_back(Piece); });
}

Storage MemoryPool::allocateLarge(size_t Size) {
  size_t Padded = Size + AllocationAlignment;
  std::shared_ptr<Block> Memory;
  auto Fit = Kept.lower_bound(Padded);
  if (Fit != Kept.end() && Fit->first <= Padded + Padded / 4) {
    Memory = Fit->second;
    KeptBytes -= Fit->first;
    Kept.erase(Fit);
  } else {
    Memory = newAlignedBlock(Size, AllocationAlignment, MemoryModel::Coarse);
  }
  return lend(alignedStart(*Memory, AllocationAlignment), Memory->size(),
              [this, Memory] { keepForReuse(Memory); });
}

void MemoryPool::keepForReuse(std::shared_ptr<Block> Freed) {
  size_t Budget = Target.Properties.totalGlobalMem / 32, Size = Freed->size();
  if (Size > Budget)
    return;
  if (KeptBytes + Size > Budget)
    trim();
  KeptBytes += Size;
  Kept.emplace(Size, std::move(Freed));
}

void MemoryPool::trim() {
  Kept.clear();
  KeptBytes = 0;
  ++Generation;
}

size_t MemoryPool::freeBytes() const {
  size_t Installed = Target.Properties.totalGlobalMem;
  return Installed - std::min(Installed, InUse);
}

std::vector<void *> MemoryPool::blockAddresses() {
  std::vector<void *> Addresses;
  for (const std::weak_ptr<Block> &Entry : Blocks)
    if (std::shared_ptr<Block> Live = Entry.lock())
      Addresses.push_back(Live->base());
  return Addresses;
}

} // namespace cu2cl::runtime
