#include "KernelArguments.h"

#include "Device/Context.h"
#include "Memory/Commands.h"
#include "Memory/DeviceVariables.h"
#include "Memory/Texture.h"
#include "Program/Prefixes.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::runtime {

static const void *readPointer(const void *Bytes) {
  const void *Pointer = nullptr;
  std::memcpy(static_cast<void *>(&Pointer), Bytes, sizeof Pointer);
  return Pointer;
}

KernelArguments::KernelArguments(Context &Owner, const Launch &Operation)
    : Owner(Owner), Operation(Operation) {
  const std::vector<ParameterInfo> &Parameters = Operation.Target.Info.Parameters;
  Pointers.reserve(Parameters.size());
  for (cl_uint I = 0; I < Parameters.size(); ++I) {
    DevicePointer Pointer = Pointers.emplace_back(resolve(Parameters[I], I));
    if (Parameters[I].Kind != ParameterKind::Pointer)
      continue;
    if (!Pointer.Address)
      Variant.NullPointers.push_back(I);
    Variant.WithOffsets |= needsOffset(Pointer);
  }
  Variant.MayAlias = sharesMemoryAcrossTypes();
  if (dim3 Block = Operation.Block; Operation.Target.Info.UsesWarps && Block.x % 32 != 0 &&
                                    Block.y * Block.z > 1 &&
                                    Owner.Code.needsRows(Operation.Target.Home))
    Variant.RowOf = {Block.x, Block.y, Block.z};
  if (Operation.Target.Info.StoredPointers || Operation.From == Launch::Origin::Device)
    prepareStoredPointers();
}

void KernelArguments::supply(ParameterKind Kind, DevicePointer Memory) {
  for (size_t I = 0; I < Pointers.size(); ++I)
    if (Operation.Target.Info.Parameters[I].Kind == Kind)
      Pointers[I] = Memory;
}

/// Only for a translation, whose types the remedy knows.
bool KernelArguments::sharesMemoryAcrossTypes() const {
  // CUB's kernels get separate parts of one temporary allocation, which is no reason to build
  // again.
  if (Operation.Target.Info.Symbol.rfind("_ZN3cub6detail", 0) == 0)
    return false;
  const std::vector<ParameterInfo> &Parameters = Operation.Target.Info.Parameters;
  auto AllocationOf = [&](size_t I) { return findAllocation(readPointer(Operation.Arguments[I])); };
  for (size_t I = 0; I < Parameters.size(); ++I)
    for (size_t J = 0; J < I && Parameters[I].Kind == ParameterKind::Pointer; ++J)
      if (Parameters[J].Kind == ParameterKind::Pointer &&
          Pointers[I].Parent == Pointers[J].Parent &&
          differAsTypes(Parameters[I].Type, Parameters[J].Type) && AllocationOf(I) &&
          AllocationOf(I) == AllocationOf(J))
        return !Operation.Target.Home.manifest().Targets.empty();
  return false;
}

DevicePointer KernelArguments::resolve(const ParameterInfo &Parameter, cl_uint Index) {
  switch (Parameter.Kind) {
  case ParameterKind::Pointer:
    return resolvePointer(readPointer(Operation.Arguments[Index]));
  case ParameterKind::Variable: {
    Variable &Wanted = *Operation.Target.Home.Variables[Parameter.Variable];
    Allocation &Memory = variableMemory(Owner, Wanted);
    refreshReference(Owner, Wanted.Host, Memory);
    return reach(Memory, Memory.Base);
  }
  case ParameterKind::Heap:
    return Owner.heap();
  case ParameterKind::Status:
    Owner.Status.watch(Operation.Target.Info);
    return Owner.Status.word();
  case ParameterKind::Value:
  case ParameterKind::DynamicShared:
  case ParameterKind::Texture:
  case ParameterKind::Image:
  case ParameterKind::BoundImage:
  case ParameterKind::ImageCopy:
  case ParameterKind::Sampler:
  case ParameterKind::LaunchQueue:
  case ParameterKind::Parking:
  case ParameterKind::Spill:
  case ParameterKind::SpillWindow:
    break;
  }
  return {};
}

/// A pointer to no allocation is no error: the kernel may never use it, or may add to it first.
DevicePointer KernelArguments::resolvePointer(const void *Address) {
  Allocation *Memory = Address ? findAllocationNear(Address) : nullptr;
  return Memory ? reach(*Memory, Address) : hostPointer(Address);
}

bool KernelArguments::needsMirror(const Allocation &Memory) const {
  if (Memory.Memory && Memory.Owner == &Owner)
    return false;
  return Memory.TakesTurns || (Memory.isHostMemory() && Owner.Target.Memory != MemoryModel::System);
}

DevicePointer KernelArguments::reach(Allocation &Memory, const void *Address) {
  if (needsMirror(Memory)) {
    if (Memory.TakesTurns)
      returnManagedMemoryToHost(*Memory.Owner);
    Mirror &Copy = Memory.mirrorIn(Owner);
    if (std::find(Mirrors.begin(), Mirrors.end(), &Copy) == Mirrors.end())
      Mirrors.push_back(&Copy);
    return Copy.memory() + Memory.offsetOf(Address);
  }
  if (Memory.Memory && Memory.Owner == &Owner)
    return Memory.acquire(Address);
  if (!Memory.isHostMemory())
    fail(cudaErrorPeerAccessUnsupported,
         "kernel '" + Operation.Target.Info.CudaName + "' was given the memory of another device");
  return hostPointer(Address);
}

/// OpenCL takes the start of a buffer, an address inside SVM, or, with system SVM, anything.
bool KernelArguments::needsOffset(DevicePointer Pointer) const {
  if (!Pointer.Parent)
    return Pointer.Address && Owner.Target.Memory != MemoryModel::System;
  return !Pointer.Parent->isSvm() && Pointer.offset() != 0;
}

/// A pointer that OpenCL takes, from which an offset leads to `Pointer`.
DevicePointer KernelArguments::anchorOf(DevicePointer Pointer) {
  if (!needsOffset(Pointer))
    return Pointer;
  if (Pointer.Parent)
    return {Pointer.Parent, Pointer.Parent->base()};
  return Owner.Target.Memory == MemoryModel::Buffers ? DevicePointer() : Owner.Status.word();
}

/// Makes the pointers in a struct that lead to mirrored memory lead to the mirror.
void KernelArguments::redirectEmbeddedPointers(cl_uint Index, size_t Size) {
  const auto *Bytes = static_cast<const char *>(Operation.Arguments[Index]);
  for (size_t Offset = 0; Offset + sizeof(void *) <= Size; Offset += sizeof(void *)) {
    const void *Address = readPointer(Bytes + Offset);
    Allocation *Memory = findAllocationNear(Address);
    if (!Memory || !needsMirror(*Memory))
      continue;
    char *Replacement = reach(*Memory, Address).Address;
    std::string &Copy = Redirected.try_emplace(Index, Bytes, Size).first->second;
    std::memcpy(&Copy[Offset], static_cast<const void *>(&Replacement), sizeof Replacement);
  }
}

void KernelArguments::prepareStoredPointers() {
  const KernelInfo &Info = Operation.Target.Info;
  if (Owner.Target.Memory == MemoryModel::Buffers)
    fail(cudaErrorNotSupported, "kernel '" + Info.CudaName +
                                    "' takes device pointers from memory or from a struct, "
                                    "which needs shared virtual memory, and " +
                                    Owner.Target.Name + " has none");
  acquireAllManagedMemory(Owner);
  for (cl_uint I = 0; I < Info.Parameters.size(); ++I)
    if (Info.Parameters[I].Kind == ParameterKind::Value)
      redirectEmbeddedPointers(I, Info.Parameters[I].Size);
  // A kernel of any file may have stored an address in a mirror.
  for (Allocation *Each : mirroredAllocations(Owner))
    reach(*Each, Each->Base);
}

void KernelArguments::updateImages(Stream &Target) {
  bool IsBlind = Operation.Target.Info.StoredPointers;
  for (DevicePointer Pointer : Pointers)
    if (Pointer.Parent)
      ++Pointer.Parent->Launches;
    else
      IsBlind |= Pointer.Address != nullptr;
  if (IsBlind)
    Images::noteBlindLaunch();
  AllImages.finish(Target);
}

bool KernelArguments::needsSecondObject() const {
  return AllImages.hasLoneBufferImage() && !HasBuffer && Owner.Target.has(Quirk::LoneBufferImage);
}

void KernelArguments::setMemory(KernelObject &Object, cl_uint Index, DevicePointer Pointer) {
  bool IsBuffer = Pointer.Parent && !Pointer.Parent->isSvm();
  if (IsBuffer || !Pointer.Address || !needsSecondObject()) {
    HasBuffer |= IsBuffer;
    return Object.setMemory(Index, Pointer);
  }
  // The driver gives the kernel the same address.
  SecondObject = create("make a buffer of SVM", clCreateBuffer, Owner.handle(), CL_MEM_USE_HOST_PTR,
                        1, Pointer.Address);
  cl_mem Buffer = SecondObject.get();
  Object.setValue(Index, static_cast<const void *>(&Buffer), sizeof(cl_mem));
  HasBuffer = true;
}

KernelObject &KernelArguments::bind() {
  HasBuffer = false;
  const KernelInfo &Info = Operation.Target.Info;
  KernelObject &Object = Owner.Code.kernel(Operation.Target, Variant);
  Object.forgetArgumentsUnless(Owner.Memory.generation());
  auto NextOffset = static_cast<cl_uint>(Info.Parameters.size());
  for (cl_uint I = 0; I < Info.Parameters.size(); ++I) {
    const ParameterInfo &Parameter = Info.Parameters[I];
    if (Parameter.Kind == ParameterKind::Value) {
      auto Changed = Redirected.find(I);
      Object.setValue(I,
                      Changed == Redirected.end() ? Operation.Arguments[I] : Changed->second.data(),
                      Parameter.Size);
    } else if (Parameter.Kind == ParameterKind::Texture) {
      cu2cl_texture Descriptor = descriptorOf(readPointer(Operation.Arguments[Parameter.Handle]));
      Object.setValue(I, &Descriptor, sizeof Descriptor);
    } else if (Parameter.isImage() || Parameter.Kind == ParameterKind::Sampler) {
      AllImages.set(Object.handle(), I);
    } else if (Parameter.Kind == ParameterKind::SpillWindow) {
      Object.setValue(I, SpillWindow.data(), sizeof SpillWindow);
    } else if (Parameter.Kind == ParameterKind::DynamicShared) {
      Object.setLocalMemory(I, std::max<size_t>(Operation.SharedBytes, 1));
    } else if (Parameter.Kind == ParameterKind::Pointer && Variant.WithOffsets) {
      DevicePointer Anchor = anchorOf(Pointers[I]);
      cl_ulong Offset = addressOf(Pointers[I].Address) - addressOf(Anchor.Address);
      setMemory(Object, I, Anchor);
      Object.setValue(NextOffset++, &Offset, sizeof Offset);
    } else {
      setMemory(Object, I, Pointers[I]);
    }
  }
  if (needsSecondObject())
    fail(cudaErrorNotSupported, "on " + Owner.Target.Name + ", kernel '" + Info.CudaName +
                                    "' needs a pointer beside its texture, or no --images");
  return Object;
}

} // namespace cu2cl::runtime
