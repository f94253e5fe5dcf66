// As much of NVIDIA's shared runtime and driver as the recorder needs. Device memory is the host's,
// and a kernel is a function that takes its arguments' addresses, and is called for each thread.

#include "StandIn.h"

#include <cstring>
#include <map>
#include <utility>

uint3 threadIdx, blockIdx;
dim3 blockDim;

static cudaError_t LastError;

static std::map<const void *, const StandInKernel *> &handles() {
  static std::map<const void *, const StandInKernel *> All;
  return All;
}

static cudaError_t run(const StandInKernel &Kernel, dim3 Grid, dim3 Block, void **Arguments) {
  if (Block.x > 1024)
    return LastError = cudaErrorInvalidValue;
  blockDim = Block;
  // An order that the replay does not try: the first thread runs last.
  for (blockIdx.x = 0; blockIdx.x < Grid.x; ++blockIdx.x)
    for (unsigned I = 1; I <= Block.x; ++I) {
      threadIdx.x = I % Block.x;
      Kernel.Body(Arguments);
    }
  return cudaSuccess;
}

extern "C" {

void __cudaRegisterFunction(void **, const void *, char *, const char *, int, void *, void *,
                            void *, void *, void *) {}
void __cudaRegisterVar(void **, void *, char *, const char *, int, size_t, int, int) {}
void __cudaRegisterManagedVar(void **, void *, char *, const char *, int, size_t, int, int) {}
char __cudaInitModule(void **) { return 1; }

cudaError_t __cudaGetKernel(void **Handle, const void *Stub) {
  handles()[ *Handle = new char] = static_cast<const StandInKernel *>(Stub);
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *Handle, dim3 Grid, dim3 Block, void **Arguments, size_t,
                               cudaStream_t) {
  return run(*handles().at(Handle), Grid, Block, Arguments);
}

cudaError_t cudaLaunchKernel(const void *Stub, dim3 Grid, dim3 Block, void **Arguments, size_t,
                             cudaStream_t) {
  return run(*static_cast<const StandInKernel *>(Stub), Grid, Block, Arguments);
}

cudaError_t cudaGetFuncBySymbol(const void **Function, const void *Stub) {
  *Function = Stub;
  return cudaSuccess;
}

int cuFuncGetParamInfo(const StandInKernel *Kernel, size_t Index, size_t *, size_t *Size) {
  *Size = Kernel->Sizes[Index];
  return *Size == 0;
}

/// As in CUDA, allocations touch.
cudaError_t cudaMalloc(void **Address, size_t Size) {
  alignas(256) static char Memory[1 << 16];
  static size_t Used = 0;
  *Address = Memory + std::exchange(Used, Used + (Size + 255) / 256 * 256);
  return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **Address, const void *Symbol) {
  *Address = const_cast<void *>(Symbol);
  return Symbol ? cudaSuccess : LastError = cudaErrorInvalidSymbol;
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Size, cudaMemcpyKind) {
  std::memcpy(To, From, Size);
  return cudaSuccess;
}

/// As in CUDA, the first is number 1.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Handle, const cudaResourceDesc *,
                                    const cudaTextureDesc *, const cudaResourceViewDesc *) {
  *Handle = 1;
  return cudaSuccess;
}

cudaError_t cudaGetLastError() { return std::exchange(LastError, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return LastError; }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaDeviceGetLimit(size_t *, cudaLimit) { return cudaSuccess; }
cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) { return cudaSuccess; }
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *) { return cudaSuccess; }
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t) { return cudaSuccess; }
int cuLaunchKernelEx(const void *, void *, void **, void **) { return 400; }
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *) { return cudaErrorNotSupported; }
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *, cudaExtent *, unsigned *, cudaArray_t) {
  return cudaErrorNotSupported;
}
}
