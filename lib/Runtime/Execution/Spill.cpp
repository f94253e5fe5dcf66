#include "Spill.h"

#include "Device/Context.h"

#include <algorithm>

namespace cu2cl::runtime {

size_t mostDynamicShared(const KernelInfo &Kernel, const Device &Target) {
  // The most that any of NVIDIA's GPUs gives a block.
  constexpr size_t MostInCuda = 227 << 10;
  size_t Room = Target.roomForDynamicShared(Kernel);
  return Kernel.StandIns.empty()
             ? Room
             : std::max(Room, MostInCuda - std::min(MostInCuda, Kernel.StaticSharedBytes));
}

Launch withRoomForShared(const Launch &Operation, const Device &Target) {
  const auto &[Home, Info] = Operation.Target;
  if (Info.StandIns.empty() || Operation.SharedBytes <= Target.roomForDynamicShared(Info))
    return Operation;
  warn("kernel '" + Info.CudaName + "' asks for more shared memory than " + Target.Name +
       " has, so it uses global memory for that, which is slower");
  return {{Home, Info.StandIns[0]}, Operation.Grid,         Operation.Block, Operation.SharedBytes,
          Operation.Arguments,      Operation.GlobalOffset, Operation.From};
}

void runInWindows(Stream &Target, const Launch &Operation, KernelArguments &Arguments,
                  const std::function<void()> &Enqueue) {
  constexpr size_t WindowBytes = 128 << 20, Unit = 16;
  Context &Owner = Target.context();
  const KernelInfo &Info = Operation.Target.Info;
  size_t Stride = alignUp(Operation.SharedBytes, AllocationAlignment);
  uint64_t Blocks = Operation.blocks();
  if (!Info.SyncsGrid && Operation.From != Launch::Origin::Cooperative)
    Blocks = std::min(Blocks, std::min(WindowBytes, Owner.Memory.largestBlock() / 2) / Stride + 1);
  Target.releaseFinished();
  Storage Spill = Owner.Memory.allocate(Blocks * Stride);
  Arguments.supply(ParameterKind::Spill, *Spill);
  for (uint64_t First = 0; First < Operation.blocks(); First += Blocks) {
    Arguments.SpillWindow = {First, Blocks, Stride / Unit, 0};
    Enqueue();
  }
  Target.keepUntil(Target.mark(), Spill, Blocks * Stride);
}

} // namespace cu2cl::runtime
