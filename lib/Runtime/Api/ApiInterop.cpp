// cu2cl/interop.h.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "Memory/Allocation.h"
#include "Memory/Images.h"

#include <set>

using namespace cu2cl::runtime;

static DevicePointer reach(Context &User, const void *Address, std::set<Mirror *> &Mirrors) {
  Allocation *Memory = findAllocation(Address);
  if (!Memory)
    fail(cudaErrorInvalidValue, "an address in no CUDA allocation was given as device memory");
  if (Memory->Memory && Memory->Owner == &User)
    return Memory->acquire(Address);
  require(Memory->isHostMemory(), cudaErrorPeerAccessUnsupported);
  Mirror &Copy = Memory->mirrorIn(User);
  Mirrors.insert(&Copy);
  return Copy.memory() + Memory->offsetOf(Address);
}

static void runCommands(Stream &Target, const std::vector<const void *> &Addresses,
                        cu2clCommands Commands, void *Data) {
  std::set<Mirror *> Mirrors;
  std::vector<cu2clPlace> Places;
  for (const void *Address : Addresses) {
    DevicePointer Pointer = reach(Target.context(), Address, Mirrors);
    ++Pointer.Parent->Launches;
    Places.push_back({Pointer.Parent->buffer(), Pointer.offset()});
  }
  auto Enqueue = [&] {
    check(Commands(Target.submit(), Places.data(), Data), "add a library's commands");
    Target.flushLaunch();
  };
  runOnMirrors(Target, {Mirrors.begin(), Mirrors.end()}, Enqueue);
}

cudaError_t cu2clGetContext(cl_context *Handle, cl_device_id *Id) {
  return api(__func__, [&] {
    Context &Current = currentContext();
    if (Handle)
      *Handle = Current.handle();
    if (Id)
      *Id = Current.Target.Id;
  });
}

cudaError_t cu2clGetQueue(cl_command_queue *Queue, cudaStream_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Target = findStream(Handle);
    required(Queue) = Target->submit();
    Target->share();
    Images::expectForeignWriters();
  });
}

cudaError_t cu2clGetBuffer(cl_mem *Buffer, size_t *Offset, const void *Address) {
  return api(__func__, [&] {
    Allocation &Memory = required(findAllocation(Address));
    if (!Buffer) {
      required(Offset) = Memory.offsetOf(Address) + (Memory.Memory ? Memory.Memory->offset() : 0);
      return;
    }
    require(Memory.Kind == MemoryKind::Device || Memory.Kind == MemoryKind::Internal);
    DevicePointer Pointer = Memory.acquire(Address);
    *Buffer = Pointer.Parent->buffer();
    required(Offset) = Pointer.offset();
    Images::expectForeignWriters();
  });
}

cudaError_t cu2clEnqueue(cudaStream_t Handle, const void *const *Pointers, size_t Count,
                         cu2clCommands Commands, void *Data, void (*Release)(void *)) {
  return api(__func__, [&] {
    std::shared_ptr<void> Kept(Data, Release ? Release : [](void *) {});
    require(Commands && (Pointers || Count == 0));
    submit(Handle, [Addresses = std::vector(Pointers, Pointers + Count), Commands, Kept](
                       Stream &Target) { runCommands(Target, Addresses, Commands, Kept.get()); });
  });
}
