#include "DeviceVariables.h"

#include "Commands.h"
#include "Device/Context.h"
#include "ManagedVariables.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::runtime {

static AllocationPtr allocateVariable(Context &Owner, const VariableInfo &Info) {
  // A driver may hold the size of the whole block against its limit on constant memory.
  Storage Memory =
      Info.Constant || Info.Alignment > AllocationAlignment
          ? Owner.Memory.allocateAlone(Info.Size, Info.Alignment,
                                       std::min(Owner.Target.Memory, MemoryModel::Coarse))
          : Owner.Memory.allocate(Info.Size);
  initializeMemory(Owner, *Memory, Info.Size, Info.Initial);
  return addDeviceMemory(Owner, MemoryKind::Internal, Memory, Info.Size);
}

static char *addressInKernels(Context &Owner, Allocation &Memory) {
  bool Reachable = (Memory.Memory && Memory.Owner == &Owner) ||
                   (Memory.isHostMemory() && Owner.Target.Memory == MemoryModel::System);
  return Reachable ? Memory.Base : Memory.mirrorIn(Owner).memory().Address;
}

static void relocate(Context &Owner, const Variable &Target, Allocation &Memory) {
  for (const Relocation &Entry : Target.Info->Relocations) {
    Allocation &Pointee = variableMemory(Owner, *Target.Home->Variables[Entry.Variable]);
    uint64_t Address = addressOf(addressInKernels(Owner, Pointee)) + Entry.Addend;
    if (!Target.ManagedMemory) {
      writeNow(Owner, *Memory.Memory + Entry.Offset, &Address, sizeof Address);
      continue;
    }
    // The host may have assigned to it already.
    char *Place = static_cast<char *>(claimManagedVariable(Target.Host)) + Entry.Offset;
    if (std::all_of(Place, Place + sizeof Address, [](char Byte) { return Byte == 0; }))
      std::memcpy(Place, &Address, sizeof Address);
  }
}

Allocation &variableMemory(Context &Owner, Variable &Target) {
  if (auto Found = Owner.Variables.find(&Target); Found != Owner.Variables.end())
    return *Found->second;
  const VariableInfo &Info = *Target.Info;
  if (!Info.Defined)
    fail(cudaErrorSymbolNotFound, "no file defines the device variable '" + Info.Name + "'");
  if (Target.Ambiguous)
    fail(cudaErrorDuplicateVariableName,
         "several host variables stand for the managed variable '" + Info.Name + "'");
  AllocationPtr Memory = Target.ManagedMemory
                             ? placeManagedVariable(Owner, *Target.ManagedMemory).shared_from_this()
                             : allocateVariable(Owner, Info);
  // Entered first, since variables can point to each other.
  Owner.Variables.emplace(&Target, Memory);
  relocate(Owner, Target, *Memory);
  return *Memory;
}

} // namespace cu2cl::runtime
