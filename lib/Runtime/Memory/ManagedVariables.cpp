#include "ManagedVariables.h"

#include "Device/Context.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::runtime {
namespace {

struct Placement {
  AddressSlot Slot{nullptr};
  bool HostAsks = true, IsPlaced = false;
  /// Null while the value is in the host's variable.
  AllocationPtr Moved;
};

/// By the address of the host's variable.
std::map<const void *, Placement> &placements() {
  static auto *All = new std::map<const void *, Placement>;
  return *All;
}

bool canMove(const Allocation &OnHost) {
  for (const Module &Unit : allModules())
    for (const Variable *Each : Unit.Variables)
      if (Each->ManagedMemory.get() == &OnHost &&
          (!Unit.HostAsksForAddresses || Each->Info->Alignment > AllocationAlignment))
        return false;
  return true;
}

} // namespace

AddressSlot &slotOfManagedVariable(const void *Host, bool HostAsks) {
  Placement &Where = placements()[Host];
  Where.HostAsks &= HostAsks;
  return Where.Slot;
}

Allocation &placeManagedVariable(Context &User, Allocation &OnHost) {
  Placement &Where = placements()[OnHost.Base];
  if (!Where.IsPlaced) {
    Where.IsPlaced = true;
    Where.Slot = OnHost.Base;
    MemoryModel Model = User.Target.Memory;
    if ((Model == MemoryModel::Coarse || Model == MemoryModel::Fine) && Where.HostAsks &&
        canMove(OnHost)) {
      Where.Moved = allocateManaged(User, OnHost.Size);
      Where.Moved->Kind = MemoryKind::ManagedVariable;
      Where.Moved->HostVariable = OnHost.Base;
      Where.Moved->Slot = &Where.Slot;
      Where.Slot = std::memcpy(Where.Moved->Base, OnHost.Base, OnHost.Size);
    }
  }
  return Where.Moved ? *Where.Moved : OnHost;
}

// All at once, so that a host function never needs the lock, which its stream may hold.
void placeManagedVariables(Context &First) {
  for (const Module &Unit : allModules())
    for (const Variable *Each : Unit.Variables)
      if (Each->ManagedMemory && !Unit.Unloaded)
        placeManagedVariable(First, *Each->ManagedMemory);
}

void *claimManagedVariable(const void *Host) {
  Placement &Where = placements()[Host];
  try {
    if (Allocation *OnHost = findAllocation(Host); OnHost && !Where.IsPlaced)
      placeManagedVariable(currentContext(), *OnHost);
    if (Where.Moved && !Where.Slot)
      returnManagedMemoryToHost(*Where.Moved->Owner);
  } catch (const Failure &Error) {
    // The program's next call of the API gets the error.
    if (!Error.Reason.empty())
      report(Error.Reason);
    Where.IsPlaced = true;
  }
  return Where.Slot = Where.Moved ? Where.Moved->Base : const_cast<void *>(Host);
}

void evictManagedVariables(Context &Doomed) {
  for (auto &[Host, Where] : placements()) {
    if (!Where.Moved || Where.Moved->Owner != &Doomed)
      continue;
    void *Value = claimManagedVariable(Host);
    // After a driver's failure, memory may never come back.
    if (!Where.Moved->TakesTurns || Where.Moved->Mapped)
      std::memcpy(const_cast<void *>(Host), Value, Where.Moved->Size);
    for (Context *Each : activeContexts())
      for (auto Next = Each->Variables.begin(); Next != Each->Variables.end();)
        Next = Next->second == Where.Moved ? Each->Variables.erase(Next) : std::next(Next);
    Where.Moved = nullptr;
    Where.IsPlaced = false;
    Where.Slot = nullptr;
  }
}

} // namespace cu2cl::runtime
