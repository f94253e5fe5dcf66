// cu2cl/interop.h.

#include "Device/Context.h"
#include "Memory/Images.h"

using namespace cu2cl::runtime;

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
    require(Memory.Kind == MemoryKind::Device || Memory.Kind == MemoryKind::Internal);
    DevicePointer Pointer = Memory.acquire(Address);
    required(Buffer) = Pointer.Parent->buffer();
    required(Offset) = Pointer.offset();
    Images::expectForeignWriters();
  });
}
