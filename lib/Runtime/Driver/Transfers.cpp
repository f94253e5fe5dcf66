// The driver API's copies and fills.

#include "Driver.h"
#include "Execution/Graph.h"
#include "Memory/Array.h"

using namespace cu2cl::runtime;

namespace {

/// None for a call that is not asynchronous.
using MaybeStream = std::optional<CUstream>;

template <class Transfer> void start(const Transfer &Wanted, MaybeStream On) {
  submit(On.value_or(nullptr), Wanted, On ? Timing::Asynchronous : Timing::Synchronous);
}

CUresult copy(const char *Name, const void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind,
              MaybeStream On) {
  return driverApi(Name, [&] { start(linearCopy(To, From, Bytes, Kind), On); });
}

/// One side of a CUDA_MEMCPY3D.
struct Side {
  CUmemorytype Type;
  const void *Host;
  CUdeviceptr Device;
  CUarray Array;
  cudaPos Start;
  size_t Pitch, Height;

  Region region(cudaExtent Box) const {
    if (Type == CU_MEMORYTYPE_ARRAY)
      return findArray(asArray(Array))->region(Start, Box);
    require(Type >= CU_MEMORYTYPE_HOST && Type <= CU_MEMORYTYPE_UNIFIED);
    size_t Row = Pitch ? Pitch : Box.width, Slice = Row * (Height ? Height : Box.height);
    require(Box.height * Box.depth <= 1 || Start.x + Box.width <= Row);
    uint64_t Base = Type == CU_MEMORYTYPE_HOST ? addressOf(Host) : Device;
    return {asPointer(Base + Start.z * Slice + Start.y * Row + Start.x), Row, Slice};
  }
};

Copy boxCopy(const Side &To, const Side &From, cudaExtent Box) {
  return {To.region(Box), From.region(Box), Box, cudaMemcpyDefault};
}

Copy describe(const CUDA_MEMCPY2D &C) {
  return boxCopy({C.dstMemoryType,
                  C.dstHost,
                  C.dstDevice,
                  C.dstArray,
                  {C.dstXInBytes, C.dstY, 0},
                  C.dstPitch,
                  0},
                 {C.srcMemoryType,
                  C.srcHost,
                  C.srcDevice,
                  C.srcArray,
                  {C.srcXInBytes, C.srcY, 0},
                  C.srcPitch,
                  0},
                 {C.WidthInBytes, C.Height, 1});
}

Copy describe(const CUDA_MEMCPY3D &C) {
  return boxCopy({C.dstMemoryType,
                  C.dstHost,
                  C.dstDevice,
                  C.dstArray,
                  {C.dstXInBytes, C.dstY, C.dstZ},
                  C.dstPitch,
                  C.dstHeight},
                 {C.srcMemoryType,
                  C.srcHost,
                  C.srcDevice,
                  C.srcArray,
                  {C.srcXInBytes, C.srcY, C.srcZ},
                  C.srcPitch,
                  C.srcHeight},
                 {C.WidthInBytes, C.Height, C.Depth});
}

template <class Description>
CUresult copyBox(const char *Name, const Description *Wanted, MaybeStream On) {
  return driverApi(Name, [&] { start(describe(required(Wanted)), On); });
}

template <class Element>
CUresult fill(const char *Name, CUdeviceptr To, size_t Pitch, Element Value, size_t Width,
              size_t Height, MaybeStream On) {
  return driverApi(Name, [&] {
    size_t Row = Width * sizeof Value;
    require(To % sizeof Value == 0 && (Height <= 1 || (Pitch % sizeof Value == 0 && Row <= Pitch)));
    uint32_t Pattern = fillPattern(Value, sizeof Value);
    start(Fill{planarRegion(asPointer(To), Height <= 1 ? Row : Pitch), {Row, Height, 1}, Pattern},
          On);
  });
}

} // namespace

CUresult cuMemcpy(CUdeviceptr To, CUdeviceptr From, size_t Bytes) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDefault, std::nullopt);
}

CUresult cuMemcpyAsync(CUdeviceptr To, CUdeviceptr From, size_t Bytes, CUstream Handle) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDefault, Handle);
}

CUresult cuMemcpyHtoD(CUdeviceptr To, const void *From, size_t Bytes) {
  return copy(__func__, asPointer(To), From, Bytes, cudaMemcpyHostToDevice, std::nullopt);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr To, const void *From, size_t Bytes, CUstream Handle) {
  return copy(__func__, asPointer(To), From, Bytes, cudaMemcpyHostToDevice, Handle);
}

CUresult cuMemcpyDtoH(void *To, CUdeviceptr From, size_t Bytes) {
  return copy(__func__, To, asPointer(From), Bytes, cudaMemcpyDeviceToHost, std::nullopt);
}

CUresult cuMemcpyDtoHAsync(void *To, CUdeviceptr From, size_t Bytes, CUstream Handle) {
  return copy(__func__, To, asPointer(From), Bytes, cudaMemcpyDeviceToHost, Handle);
}

CUresult cuMemcpyDtoD(CUdeviceptr To, CUdeviceptr From, size_t Bytes) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDeviceToDevice,
              std::nullopt);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr To, CUdeviceptr From, size_t Bytes, CUstream Handle) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDeviceToDevice, Handle);
}

CUresult cuMemcpyPeer(CUdeviceptr To, CUcontext, CUdeviceptr From, CUcontext, size_t Bytes) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDeviceToDevice,
              std::nullopt);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr To, CUcontext, CUdeviceptr From, CUcontext, size_t Bytes,
                           CUstream Handle) {
  return copy(__func__, asPointer(To), asPointer(From), Bytes, cudaMemcpyDeviceToDevice, Handle);
}

CUresult cuMemcpyHtoA(CUarray To, size_t Offset, const void *From, size_t Bytes) {
  return forward(cudaMemcpyToArray, asArray(To), Offset, 0, From, Bytes, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyAtoH(void *To, CUarray From, size_t Offset, size_t Bytes) {
  return forward(cudaMemcpyFromArray, To, asArray(From), Offset, 0, Bytes, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *Wanted) { return copyBox(__func__, Wanted, std::nullopt); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *Wanted, CUstream Handle) {
  return copyBox(__func__, Wanted, Handle);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *Wanted) { return cuMemcpy2D(Wanted); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *Wanted) { return copyBox(__func__, Wanted, std::nullopt); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *Wanted, CUstream Handle) {
  return copyBox(__func__, Wanted, Handle);
}

CUresult cuMemsetD8(CUdeviceptr To, unsigned char Value, size_t Count) {
  return fill(__func__, To, 0, Value, Count, 1, std::nullopt);
}

CUresult cuMemsetD8Async(CUdeviceptr To, unsigned char Value, size_t Count, CUstream Handle) {
  return fill(__func__, To, 0, Value, Count, 1, Handle);
}

CUresult cuMemsetD2D8(CUdeviceptr To, size_t Pitch, unsigned char Value, size_t Width,
                      size_t Height) {
  return fill(__func__, To, Pitch, Value, Width, Height, std::nullopt);
}

CUresult cuMemsetD2D8Async(CUdeviceptr To, size_t Pitch, unsigned char Value, size_t Width,
                           size_t Height, CUstream Handle) {
  return fill(__func__, To, Pitch, Value, Width, Height, Handle);
}

CUresult cuMemsetD16(CUdeviceptr To, unsigned short Value, size_t Count) {
  return fill(__func__, To, 0, Value, Count, 1, std::nullopt);
}

CUresult cuMemsetD16Async(CUdeviceptr To, unsigned short Value, size_t Count, CUstream Handle) {
  return fill(__func__, To, 0, Value, Count, 1, Handle);
}

CUresult cuMemsetD2D16(CUdeviceptr To, size_t Pitch, unsigned short Value, size_t Width,
                       size_t Height) {
  return fill(__func__, To, Pitch, Value, Width, Height, std::nullopt);
}

CUresult cuMemsetD2D16Async(CUdeviceptr To, size_t Pitch, unsigned short Value, size_t Width,
                            size_t Height, CUstream Handle) {
  return fill(__func__, To, Pitch, Value, Width, Height, Handle);
}

CUresult cuMemsetD32(CUdeviceptr To, unsigned Value, size_t Count) {
  return fill(__func__, To, 0, Value, Count, 1, std::nullopt);
}

CUresult cuMemsetD32Async(CUdeviceptr To, unsigned Value, size_t Count, CUstream Handle) {
  return fill(__func__, To, 0, Value, Count, 1, Handle);
}

CUresult cuMemsetD2D32(CUdeviceptr To, size_t Pitch, unsigned Value, size_t Width, size_t Height) {
  return fill(__func__, To, Pitch, Value, Width, Height, std::nullopt);
}

CUresult cuMemsetD2D32Async(CUdeviceptr To, size_t Pitch, unsigned Value, size_t Width,
                            size_t Height, CUstream Handle) {
  return fill(__func__, To, Pitch, Value, Width, Height, Handle);
}
