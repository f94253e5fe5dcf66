// Functions with the names of the CUDA runtime's. The loader binds a program's calls to these,
// which note what happens and pass the call on. A name that ends in `_ptsz` is what nvcc calls
// under `--default-stream per-thread`.

#include "RealCuda.h"

using namespace cu2cl::recording;

/// Runs `Note` if the call succeeded.
template <class Function> static cudaError_t after(cudaError_t Status, const Function &Note) {
  if (Status == cudaSuccess)
    Note(LockedState());
  return Status;
}

static cudaError_t allocated(cudaError_t Status, void *const *Address, size_t Size) {
  return after(Status,
               [&](const LockedState &State) { State->Allocations[*Address] = {*Address, Size}; });
}

/// This comes before the call, after which another thread can be given the address.
static void *forget(void *Address) {
  LockedState()->Allocations.erase(Address);
  return Address;
}

static cudaError_t captureBegun(cudaError_t Status) {
  return after(Status, [](const LockedState &State) { ++State->Captures; });
}

static cudaError_t captureEnded(cudaError_t Status) {
  // A capture that was spoilt ends with an error.
  if (LockedState State; State->Captures)
    --State->Captures;
  return Status;
}

constexpr const char *DriverLaunches = "launches through NVIDIA's driver API are not recorded";

extern "C" {

void __cudaRegisterFunction(void **Module, const void *Stub, char *Function, const char *Symbol,
                            int Limit, void *A, void *B, void *C, void *D, void *E) {
  CU2CL_REAL(__cudaRegisterFunction)(Module, Stub, Function, Symbol, Limit, A, B, C, D, E);
  LockedState State;
  State->module(Module).Kernels.emplace_back(Symbol);
  // The linker keeps the first copy of a template's stub.
  auto Known = State->Kernels.find(Stub);
  if (Known == State->Kernels.end() || !State->Modules[Known->second.Module].Handle)
    State->Kernels[Stub] = {State->Modules.size() - 1, Symbol};
}

void __cudaRegisterVar(void **Module, void *Host, char *Address, const char *Symbol, int Extern,
                       size_t Size, int Constant, int Global) {
  CU2CL_REAL(__cudaRegisterVar)(Module, Host, Address, Symbol, Extern, Size, Constant, Global);
  LockedState()->module(Module).Variables.push_back({Host, Symbol, Size, /*IsManaged=*/false});
}

void __cudaRegisterManagedVar(void **Module, void *Host, char *Address, const char *Symbol,
                              int Extern, size_t Size, int Constant, int Global) {
  auto *Real = CU2CL_REAL(__cudaRegisterManagedVar);
  Real(Module, Host, Address, Symbol, Extern, Size, Constant, Global);
  LockedState()->module(Module).Variables.push_back({Host, Symbol, Size, /*IsManaged=*/true});
}

/// Another library can be loaded at the same addresses.
void __cudaUnregisterFatBinary(void **Module) {
  CU2CL_REAL(__cudaUnregisterFatBinary)(Module);
  LockedState State;
  for (CudaState::Module &Each : State->Modules)
    if (Each.Handle == Module)
      Each.Handle = nullptr;
}

// CUDA 13 launches by a handle, which these two give.
#define CU2CL_GET_KERNEL(Name)                                                                     \
  cudaError_t Name(void **Handle, const void *Stub) {                                              \
    return after(CU2CL_REAL(Name)(Handle, Stub),                                                   \
                 [&](const LockedState &State) { State->Stubs[*Handle] = Stub; });                 \
  }
CU2CL_GET_KERNEL(__cudaGetKernel)
CU2CL_GET_KERNEL(cudaGetKernel)

#define CU2CL_LAUNCH_KERNEL(Name)                                                                  \
  cudaError_t Name(const void *Function, dim3 Grid, dim3 Block, void **Arguments, size_t Shared,   \
                   cudaStream_t Stream) {                                                          \
    return watchLaunch(Function, Grid, Block, Arguments, Shared, [&] {                             \
      return CU2CL_REAL(Name)(Function, Grid, Block, Arguments, Shared, Stream);                   \
    });                                                                                            \
  }

#define CU2CL_STREAM_FUNCTIONS(Suffix)                                                             \
  CU2CL_LAUNCH_KERNEL(__cudaLaunchKernel##Suffix)                                                  \
  CU2CL_LAUNCH_KERNEL(cudaLaunchKernel##Suffix)                                                    \
  CU2CL_LAUNCH_KERNEL(cudaLaunchCooperativeKernel##Suffix)                                         \
  cudaError_t cudaLaunchKernelExC##Suffix(const cudaLaunchConfig_t *Config, const void *Function,  \
                                          void **Arguments) {                                      \
    auto Start = [&] {                                                                             \
      return CU2CL_REAL(cudaLaunchKernelExC##Suffix)(Config, Function, Arguments);                 \
    };                                                                                             \
    return Config ? watchLaunch(Function, Config->gridDim, Config->blockDim, Arguments,            \
                                Config->dynamicSmemBytes, Start)                                   \
                  : Start();                                                                       \
  }                                                                                                \
  cudaError_t cudaMallocAsync##Suffix(void **Address, size_t Size, cudaStream_t Stream) {          \
    return allocated(CU2CL_REAL(cudaMallocAsync##Suffix)(Address, Size, Stream), Address, Size);   \
  }                                                                                                \
  cudaError_t cudaMallocFromPoolAsync##Suffix(void **Address, size_t Size, cudaMemPool_t Pool,     \
                                              cudaStream_t Stream) {                               \
    auto *Real = CU2CL_REAL(cudaMallocFromPoolAsync##Suffix);                                      \
    return allocated(Real(Address, Size, Pool, Stream), Address, Size);                            \
  }                                                                                                \
  cudaError_t cudaFreeAsync##Suffix(void *Address, cudaStream_t Stream) {                          \
    return CU2CL_REAL(cudaFreeAsync##Suffix)(forget(Address), Stream);                             \
  }                                                                                                \
  cudaError_t cudaStreamBeginCapture##Suffix(cudaStream_t Stream, cudaStreamCaptureMode Mode) {    \
    return captureBegun(CU2CL_REAL(cudaStreamBeginCapture##Suffix)(Stream, Mode));                 \
  }                                                                                                \
  cudaError_t cudaStreamBeginCaptureToGraph##Suffix(cudaStream_t Stream, void *Graph, void *Nodes, \
                                                    void *Edges, size_t Count, int Mode) {         \
    auto *Real = CU2CL_REAL(cudaStreamBeginCaptureToGraph##Suffix);                                \
    return captureBegun(Real(Stream, Graph, Nodes, Edges, Count, Mode));                           \
  }                                                                                                \
  cudaError_t cudaStreamEndCapture##Suffix(cudaStream_t Stream, cudaGraph_t *Graph) {              \
    return captureEnded(CU2CL_REAL(cudaStreamEndCapture##Suffix)(Stream, Graph));                  \
  }
CU2CL_STREAM_FUNCTIONS()
CU2CL_STREAM_FUNCTIONS(_ptsz)

#define CU2CL_MISSED_LAUNCHES(Suffix)                                                              \
  cudaError_t cudaGraphLaunch##Suffix(cudaGraphExec_t Graph, cudaStream_t Stream) {                \
    missLaunch("the kernels that a graph launches are not recorded");                              \
    return CU2CL_REAL(cudaGraphLaunch##Suffix)(Graph, Stream);                                     \
  }                                                                                                \
  int cuLaunchKernel##Suffix(void *Function, unsigned GridX, unsigned GridY, unsigned GridZ,       \
                             unsigned X, unsigned Y, unsigned Z, unsigned Shared, void *Stream,    \
                             void **Arguments, void **Extra) {                                     \
    missLaunch(DriverLaunches);                                                                    \
    auto *Real = CU2CL_REAL(cuLaunchKernel##Suffix);                                               \
    return Real(Function, GridX, GridY, GridZ, X, Y, Z, Shared, Stream, Arguments, Extra);         \
  }                                                                                                \
  int cuLaunchCooperativeKernel##Suffix(void *Function, unsigned GridX, unsigned GridY,            \
                                        unsigned GridZ, unsigned X, unsigned Y, unsigned Z,        \
                                        unsigned Shared, void *Stream, void **Arguments) {         \
    missLaunch(DriverLaunches);                                                                    \
    auto *Real = CU2CL_REAL(cuLaunchCooperativeKernel##Suffix);                                    \
    return Real(Function, GridX, GridY, GridZ, X, Y, Z, Shared, Stream, Arguments);                \
  }                                                                                                \
  int cuLaunchKernelEx##Suffix(const void *Config, void *Function, void **Arguments,               \
                               void **Extra) {                                                     \
    missLaunch(DriverLaunches);                                                                    \
    return CU2CL_REAL(cuLaunchKernelEx##Suffix)(Config, Function, Arguments, Extra);               \
  }
CU2CL_MISSED_LAUNCHES()
CU2CL_MISSED_LAUNCHES(_ptsz)

cudaError_t cudaMalloc(void **Address, size_t Size) {
  return allocated(CU2CL_REAL(cudaMalloc)(Address, Size), Address, Size);
}

cudaError_t cudaMallocManaged(void **Address, size_t Size, unsigned Flags) {
  return allocated(CU2CL_REAL(cudaMallocManaged)(Address, Size, Flags), Address, Size);
}

cudaError_t cudaMallocHost(void **Address, size_t Size) {
  return allocated(CU2CL_REAL(cudaMallocHost)(Address, Size), Address, Size);
}

cudaError_t cudaHostAlloc(void **Address, size_t Size, unsigned Flags) {
  return allocated(CU2CL_REAL(cudaHostAlloc)(Address, Size, Flags), Address, Size);
}

cudaError_t cudaMallocPitch(void **Address, size_t *Pitch, size_t Width, size_t Height) {
  cudaError_t Status = CU2CL_REAL(cudaMallocPitch)(Address, Pitch, Width, Height);
  return Status == cudaSuccess ? allocated(Status, Address, *Pitch * Height) : Status;
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *Memory, cudaExtent Extent) {
  cudaError_t Status = CU2CL_REAL(cudaMalloc3D)(Memory, Extent);
  return Status == cudaSuccess
             ? allocated(Status, &Memory->ptr, Memory->pitch * Extent.height * Extent.depth)
             : Status;
}

cudaError_t cudaHostRegister(void *Host, size_t Size, unsigned Flags) {
  return after(CU2CL_REAL(cudaHostRegister)(Host, Size, Flags),
               [&](const LockedState &State) { State->Allocations[Host] = {Host, Size}; });
}

/// On some systems kernels find registered memory at another address.
cudaError_t cudaHostGetDevicePointer(void **Address, void *Host, unsigned Flags) {
  return after(CU2CL_REAL(cudaHostGetDevicePointer)(Address, Host, Flags),
               [&](const LockedState &State) {
                 if (State->Allocations.count(Host))
                   State->Allocations[Host].first = *Address;
               });
}

/// The address may go to a kernel of another module.
cudaError_t cudaGetSymbolAddress(void **Address, const void *Symbol) {
  size_t Size = 0;
  cudaError_t Status = CU2CL_REAL(cudaGetSymbolAddress)(Address, Symbol);
  return Status == cudaSuccess && CU2CL_REAL(cudaGetSymbolSize)(&Size, Symbol) == cudaSuccess
             ? allocated(Status, Address, Size)
             : Status;
}

cudaError_t cudaFree(void *Address) { return CU2CL_REAL(cudaFree)(forget(Address)); }

cudaError_t cudaFreeHost(void *Address) { return CU2CL_REAL(cudaFreeHost)(forget(Address)); }

cudaError_t cudaHostUnregister(void *Host) { return CU2CL_REAL(cudaHostUnregister)(forget(Host)); }

cudaError_t cudaDeviceReset() {
  return after(CU2CL_REAL(cudaDeviceReset)(), [](const LockedState &State) {
    State->Allocations.clear();
    State->Textures.clear();
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Handle, const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampling,
                                    const cudaResourceViewDesc *View) {
  return after(CU2CL_REAL(cudaCreateTextureObject)(Handle, Resource, Sampling, View),
               [&](const LockedState &State) {
                 State->Textures[{*Handle, false}] = {*Resource, *Sampling};
               });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Handle, const cudaResourceDesc *Resource) {
  return after(CU2CL_REAL(cudaCreateSurfaceObject)(Handle, Resource),
               [&](const LockedState &State) {
                 State->Textures[{*Handle, true}] = {*Resource, std::nullopt};
               });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Handle) {
  LockedState()->Textures.erase({Handle, false});
  return CU2CL_REAL(cudaDestroyTextureObject)(Handle);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Handle) {
  LockedState()->Textures.erase({Handle, true});
  return CU2CL_REAL(cudaDestroySurfaceObject)(Handle);
}

/// A program may free an array and never destroy its objects.
cudaError_t cudaFreeArray(cudaArray_t Array) {
  if (LockedState State; Array)
    for (auto Next = State->Textures.begin(); Next != State->Textures.end();)
      Next = Next->second.Resource.res.array.array == Array ? State->Textures.erase(Next)
                                                            : std::next(Next);
  return CU2CL_REAL(cudaFreeArray)(Array);
}
}
