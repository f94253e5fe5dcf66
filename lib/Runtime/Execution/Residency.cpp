#include "Residency.h"

#include "Device/Context.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

/// Of the GPU that the device's properties imitate.
constexpr uint64_t UsualMultiprocessors = 108;

/// The kernels and block sizes that the program has asked about.
std::set<std::pair<const KernelInfo *, size_t>> &promises() {
  static auto *All = new std::set<std::pair<const KernelInfo *, size_t>>;
  return *All;
}

size_t blocksWithin(size_t Room, size_t Threads, const cudaDeviceProp &Limits) {
  return std::clamp<size_t>(Room / alignUp(Threads, Limits.warpSize), 1,
                            Limits.maxBlocksPerMultiProcessor);
}

/// Such a kernel may have a barrier of its own making, which only running blocks can reach.
bool mustRunAtOnce(const KernelInfo &Kernel) { return Kernel.WaitsForBlocks && !Kernel.SyncsGrid; }

/// Counts threads and shared memory. OpenCL does not tell how many registers a kernel has, so one
/// whose blocks wait for each other gets room for 64.
size_t residentBlocks(const KernelInfo &Kernel, size_t Threads, size_t DynamicShared,
                      const Device &Target) {
  const cudaDeviceProp &Limits = Target.Properties;
  if (mustRunAtOnce(Kernel) && Target.isCpu())
    return 1;
  bool Waits = (Kernel.SyncsGrid || Kernel.WaitsForBlocks) && !Target.isCpu();
  size_t Blocks =
      blocksWithin(Limits.maxThreadsPerMultiProcessor / (Waits ? 2 : 1), Threads, Limits);
  if (size_t Shared = Kernel.StaticSharedBytes + DynamicShared)
    Blocks = std::clamp<size_t>(Limits.sharedMemPerMultiprocessor / Shared, 1, Blocks);
  return Blocks;
}

} // namespace

int promiseResidentBlocks(const KernelInfo &Kernel, size_t Threads, size_t DynamicShared,
                          const Device &Target) {
  promises().emplace(&Kernel, Threads);
  return static_cast<int>(residentBlocks(Kernel, Threads, DynamicShared, Target));
}

void makeResident(const Launch &Operation, Context &Owner) {
  validate(Operation, Owner.Target);
  const KernelInfo &Kernel = Operation.Target.Info;
  const cudaDeviceProp &Limits = Owner.Target.Properties;
  size_t Threads = Operation.threadsInBlock();
  uint64_t Multiprocessors = Limits.multiProcessorCount;
  // A grid that was sized for some GPU, and not for this device, can run in phases.
  uint64_t Most =
      mustRunAtOnce(Kernel) || promises().count({&Kernel, Threads})
          ? Multiprocessors * residentBlocks(Kernel, Threads, Operation.SharedBytes, Owner.Target)
          : std::max(Multiprocessors, UsualMultiprocessors) *
                blocksWithin(Limits.maxThreadsPerMultiProcessor, Threads, Limits);
  if (Operation.blocks() > Most)
    fail(cudaErrorCooperativeLaunchTooLarge,
         "a cooperative launch of '" + Kernel.CudaName + "' can have " + std::to_string(Most) +
             " blocks of " + std::to_string(Threads) + " threads on " + Owner.Target.Name +
             ", and this has " + std::to_string(Operation.blocks()));
  if (mustRunAtOnce(Kernel))
    fitRegisters(Operation, Owner);
}

bool fitRegisters(const Launch &Operation, Context &Owner) {
  const cudaDeviceProp &Limits = Owner.Target.Properties;
  size_t Threads = ((Operation.blocks() - 1) / Limits.multiProcessorCount + 1) *
                   alignUp(Operation.threadsInBlock(), Limits.warpSize);
  return Threads <= static_cast<size_t>(Limits.maxThreadsPerMultiProcessor) &&
         Owner.Code.limitRegisters(Operation.Target, Threads);
}

} // namespace cu2cl::runtime
