// The driver API's allocations.

#include "Contexts.h"
#include "Device/Context.h"

using namespace cu2cl::runtime;

/// `Allocate` takes the place for the pointer, and then the other arguments.
template <class Function, class... Arguments>
static CUresult allocate(const char *Name, CUdeviceptr *Result, Function Allocate,
                         Arguments... Others) {
  return driverApi(Name, [&] {
    void *Pointer = nullptr;
    require(Result != nullptr);
    call(Allocate, &Pointer, Others...);
    // Unlike the runtime API, the driver allocates nothing empty.
    currentDriverContext()->Allocations[Pointer] =
        required(findAllocation(Pointer)).weak_from_this();
    *Result = addressOf(Pointer);
  });
}

CUresult cuMemGetInfo(size_t *Free, size_t *Total) { return forward(cudaMemGetInfo, Free, Total); }

CUresult cuMemAlloc(CUdeviceptr *Pointer, size_t Bytes) {
  return allocate(__func__, Pointer, cudaMalloc, Bytes);
}

CUresult cuMemAllocPitch(CUdeviceptr *Pointer, size_t *Pitch, size_t Width, size_t Height,
                         unsigned ElementBytes) {
  if (ElementBytes != 4 && ElementBytes != 8 && ElementBytes != 16)
    return CUDA_ERROR_INVALID_VALUE;
  return allocate(__func__, Pointer, cudaMallocPitch, Pitch, Width, Height);
}

CUresult cuMemAllocManaged(CUdeviceptr *Pointer, size_t Bytes, unsigned Flags) {
  return allocate(__func__, Pointer, cudaMallocManaged, Bytes, Flags);
}

CUresult cuMemAllocAsync(CUdeviceptr *Pointer, size_t Bytes, CUstream Handle) {
  return forward(cudaMallocAsync, reinterpret_cast<void **>(Pointer), Bytes, Handle);
}

CUresult cuMemFree(CUdeviceptr Pointer) {
  return driverApi(__func__, [&] {
    currentDriverContext()->Allocations.erase(asPointer(Pointer));
    call(cudaFree, asPointer(Pointer));
  });
}

CUresult cuMemFreeAsync(CUdeviceptr Pointer, CUstream Handle) {
  return forward(cudaFreeAsync, asPointer(Pointer), Handle);
}

CUresult cuMemAllocHost(void **Pointer, size_t Bytes) { return cuMemHostAlloc(Pointer, Bytes, 0); }

CUresult cuMemHostAlloc(void **Pointer, size_t Bytes, unsigned Flags) {
  return forward(cudaHostAlloc, Pointer, Bytes, Flags);
}

CUresult cuMemFreeHost(void *Pointer) { return forward(cudaFreeHost, Pointer); }

CUresult cuMemHostRegister(void *Pointer, size_t Bytes, unsigned Flags) {
  return forward(cudaHostRegister, Pointer, Bytes, Flags);
}

CUresult cuMemHostUnregister(void *Pointer) { return forward(cudaHostUnregister, Pointer); }

CUresult cuMemHostGetDevicePointer(CUdeviceptr *Pointer, void *Host, unsigned Flags) {
  return forward(cudaHostGetDevicePointer, reinterpret_cast<void **>(Pointer), Host, Flags);
}

CUresult cuMemHostGetFlags(unsigned *Flags, void *Host) {
  return forward(cudaHostGetFlags, Flags, Host);
}

CUresult cuMemGetAddressRange(CUdeviceptr *Base, size_t *Bytes, CUdeviceptr Pointer) {
  return driverApi(__func__, [&] {
    const Allocation *Memory = findAllocation(asPointer(Pointer));
    require(Memory, cudaErrorSymbolNotFound);
    if (Base)
      *Base = addressOf(Memory->Base);
    if (Bytes)
      *Bytes = Memory->Size;
  });
}

CUresult cuPointerGetAttribute(void *Value, CUpointer_attribute Name, CUdeviceptr Pointer) {
  return driverApi(__func__, [&] {
    cudaPointerAttributes Known;
    call(cudaPointerGetAttributes, &Known, asPointer(Pointer));
    const Allocation &Memory = required(findAllocation(asPointer(Pointer)));
    auto Give = [&](auto Answer) { required(static_cast<decltype(Answer) *>(Value)) = Answer; };
    switch (Name) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
      return Give(handleOf(currentDriverContext()->Allocations.count(Memory.Base)
                               ? currentDriverContext()
                               : primaryContext(Known.device)));
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return Give(Known.type == cudaMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return Give(Known.devicePointer);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      require(Known.hostPointer);
      return Give(Known.hostPointer);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
      return Give(Known.isManaged);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return Give(Known.device);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return Give(Memory.Base);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
      return Give(Memory.Size);
    }
    fail(cudaErrorInvalidValue);
  });
}

CUresult cuMemPrefetchAsync(CUdeviceptr Pointer, size_t Bytes, CUdevice Ordinal, CUstream Handle) {
  return forward(cudaMemPrefetchAsync, asPointer(Pointer), Bytes, Ordinal, Handle);
}
