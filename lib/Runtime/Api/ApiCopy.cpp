// The API's copies and fills of linear and pitched memory, and of symbols.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "Memory/DeviceVariables.h"

using namespace cu2cl::runtime;

static Copy peerCopy(void *To, int ToDevice, const void *From, int FromDevice, size_t Size) {
  deviceAt(ToDevice);
  deviceAt(FromDevice);
  return linearCopy(To, From, Size, cudaMemcpyDeviceToDevice);
}

static Copy planarCopy(Region To, Region From, size_t Width, size_t Height, cudaMemcpyKind Kind) {
  require(Width <= To.RowPitch && Width <= From.RowPitch, cudaErrorInvalidPitchValue);
  return {To, From, {Width, Height, 1}, Kind};
}

static Fill byteFill(const cudaPitchedPtr &To, int Value, cudaExtent Extent) {
  require(Extent.height <= 1 || Extent.width <= To.pitch);
  return {{To.ptr, To.pitch, To.pitch * To.ysize}, Extent, fillPattern(Value, 1)};
}

static void *symbolAddress(const void *Symbol, size_t Offset, size_t Size) {
  Allocation &Memory = variableMemory(currentContext(), findVariable(Symbol));
  require(Offset <= Memory.Size && Size <= Memory.Size - Offset);
  return Memory.Base + Offset;
}

static Copy copyToSymbol(const void *Symbol, const void *From, size_t Size, size_t Offset,
                         cudaMemcpyKind Kind) {
  require(Kind != cudaMemcpyHostToHost && Kind != cudaMemcpyDeviceToHost,
          cudaErrorInvalidMemcpyDirection);
  if (const VariableInfo &Info = *findVariable(Symbol).Info; Info.Baked)
    fail(cudaErrorInvalidSymbol,
         "'" + Info.Name + "' is const, so kernels hold its value and it cannot be changed");
  return linearCopy(symbolAddress(Symbol, Offset, Size), From, Size, Kind);
}

static Copy copyFromSymbol(void *To, const void *Symbol, size_t Size, size_t Offset,
                           cudaMemcpyKind Kind) {
  require(Kind != cudaMemcpyHostToHost && Kind != cudaMemcpyHostToDevice,
          cudaErrorInvalidMemcpyDirection);
  return linearCopy(To, symbolAddress(Symbol, Offset, Size), Size, Kind);
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Size, cudaMemcpyKind Kind) {
  return api(__func__,
             [&] { submit(nullptr, linearCopy(To, From, Size, Kind), Timing::Synchronous); });
}

cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Size, cudaMemcpyKind Kind,
                            cudaStream_t Handle) {
  return api(__func__,
             [&] { submit(Handle, linearCopy(To, From, Size, Kind), Timing::Asynchronous); });
}

cudaError_t cudaMemcpyPeer(void *To, int ToDevice, const void *From, int FromDevice, size_t Size) {
  return api(__func__, [&] {
    submit(nullptr, peerCopy(To, ToDevice, From, FromDevice, Size), Timing::Synchronous);
  });
}

cudaError_t cudaMemcpyPeerAsync(void *To, int ToDevice, const void *From, int FromDevice,
                                size_t Size, cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, peerCopy(To, ToDevice, From, FromDevice, Size), Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch, size_t Width,
                         size_t Height, cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    submit(
        nullptr,
        planarCopy(planarRegion(To, ToPitch), planarRegion(From, FromPitch), Width, Height, Kind),
        Timing::Synchronous);
  });
}

cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                              size_t Width, size_t Height, cudaMemcpyKind Kind,
                              cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(
        Handle,
        planarCopy(planarRegion(To, ToPitch), planarRegion(From, FromPitch), Width, Height, Kind),
        Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *Parameters) {
  return api(__func__,
             [&] { submit(nullptr, describeCopy(required(Parameters)), Timing::Synchronous); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *Parameters, cudaStream_t Handle) {
  return api(__func__,
             [&] { submit(Handle, describeCopy(required(Parameters)), Timing::Asynchronous); });
}

cudaError_t cudaMemset(void *To, int Value, size_t Size) {
  return api(__func__, [&] {
    submit(nullptr, byteFill({To, Size, Size, 1}, Value, {Size, 1, 1}), Timing::Synchronous);
  });
}

cudaError_t cudaMemsetAsync(void *To, int Value, size_t Size, cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, byteFill({To, Size, Size, 1}, Value, {Size, 1, 1}), Timing::Asynchronous);
  });
}

cudaError_t cudaMemset2D(void *To, size_t Pitch, int Value, size_t Width, size_t Height) {
  return api(__func__, [&] {
    submit(nullptr, byteFill({To, Pitch, Width, Height}, Value, {Width, Height, 1}),
           Timing::Synchronous);
  });
}

cudaError_t cudaMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width, size_t Height,
                              cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, byteFill({To, Pitch, Width, Height}, Value, {Width, Height, 1}),
           Timing::Asynchronous);
  });
}

cudaError_t cudaMemset3D(cudaPitchedPtr To, int Value, cudaExtent Extent) {
  return api(__func__, [&] { submit(nullptr, byteFill(To, Value, Extent), Timing::Synchronous); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr To, int Value, cudaExtent Extent,
                              cudaStream_t Handle) {
  return api(__func__, [&] { submit(Handle, byteFill(To, Value, Extent), Timing::Asynchronous); });
}

cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *From, size_t Size, size_t Offset,
                               cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    submit(nullptr, copyToSymbol(Symbol, From, Size, Offset, Kind), Timing::Synchronous);
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From, size_t Size,
                                    size_t Offset, cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, copyToSymbol(Symbol, From, Size, Offset, Kind), Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Size, size_t Offset,
                                 cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    submit(nullptr, copyFromSymbol(To, Symbol, Size, Offset, Kind), Timing::Synchronous);
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Size, size_t Offset,
                                      cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, copyFromSymbol(To, Symbol, Size, Offset, Kind), Timing::Asynchronous);
  });
}

cudaError_t cudaGetSymbolAddress(void **Pointer, const void *Symbol) {
  return api(__func__, [&] { required(Pointer) = symbolAddress(Symbol, 0, 0); });
}

cudaError_t cudaGetSymbolSize(size_t *Size, const void *Symbol) {
  return api(__func__, [&] { required(Size) = findVariable(Symbol).Info->Size; });
}
