#include "Phases.h"

#include "Device/Context.h"
#include "Memory/Commands.h"
#include "Residency.h"
#include "cu2cl/Abi/Parking.h"

namespace cu2cl::runtime {
namespace {

/// How often a block looks for blocks that have not started. It takes under a millisecond.
constexpr uint32_t Patience = 1024;

/// What each kernel's last launch needed. A kernel that gets too little only says so.
size_t &expectedBytes(const KernelInfo &Kernel) {
  static auto *ByKernel = new std::map<const KernelInfo *, size_t>;
  return ByKernel->try_emplace(&Kernel, sizeof(abi::ParkingHeader)).first->second;
}

} // namespace

void runInPhases(Stream &Target, const Launch &Operation, KernelArguments &Arguments,
                 const std::function<void()> &Enqueue) {
  Context &Owner = Target.context();
  const KernelInfo &Info = Operation.Target.Info;
  abi::ParkingHeader Given, Left;
  Given.Cooperative =
      Operation.From != Launch::Origin::Plain && Operation.From != Launch::Origin::Device;
  Given.Patience = Owner.Target.isCpu() ? 0 : Patience;
  Given.SharedBytes = Operation.SharedBytes;
  Left.Needed = expectedBytes(Info);
  Storage Parking;
  DrainOnExit Guard(Target);
  do {
    if (Left.Needed > Given.Size) {
      Parking = Owner.Memory.allocate(Given.Size = Left.Needed);
      Arguments.supply(ParameterKind::Parking, *Parking);
    }
    enqueueLinearCopy(Target.submit(), *Parking, hostPointer(&Given), sizeof Given);
    Enqueue();
    enqueueLinearCopy(Target.submit(), hostPointer(&Left), *Parking, sizeof Left);
    Target.finish();
    Given.Resumes |= Left.Again;
    if (Left.Crowded && Given.Patience && !fitRegisters(Operation, Owner)) {
      log("the blocks of " + Info.CudaName + " do not run at once, so each sync is a launch");
      Given.Patience = 0;
    }
    // A loop may wait for a thread that has failed.
    if (Left.Again)
      Owner.Status.check();
  } while (Left.Again || Left.Needed > Given.Size);
  expectedBytes(Info) = std::max(Left.Needed, sizeof Left);
}

} // namespace cu2cl::runtime
