// How a launch is shown to the recorder, which is a library that is loaded beside the program.
// Built programs keep their side of this, so a change needs a new name for the entry point.

#ifndef CU2CL_ABI_RECORDER_H
#define CU2CL_ABI_RECORDER_H

#include "cuda_runtime_api.h"

namespace cu2cl::abi {

/// The recorder's notepad. The two sides may have different C++ libraries, so it takes C's types.
class Inventory {
public:
  /// How many modules earlier launches have listed. Only the others are to be listed.
  virtual size_t knownModules() const = 0;
  virtual void addModule(const char *Source) = 0;
  /// To the module that was added last.
  virtual void addKernel(const char *Symbol) = 0;

  virtual void setKernel(size_t Module, const char *Symbol, const char *Device) = 0;
  virtual void setCode(const char *Manifest, const char *Source) = 0;
  virtual void addArgument(const void *Bytes, size_t Size) = 0;

  /// All that exist. The recorder finds those that the kernel can reach.
  virtual void addAllocation(const void *Address, size_t Size) = 0;
  /// Device memory that cudaMemcpy does not know, and that kernels only read.
  virtual void addHostCopy(const void *Address, const void *Bytes, size_t Size) = 0;
  /// `Sampling` is null for a surface.
  virtual void addTexture(unsigned long long Handle, const cudaResourceDesc &Resource,
                          const cudaTextureDesc *Sampling) = 0;
  /// Those of the kernel's module.
  virtual void addVariable(const char *Symbol, const void *Address, size_t Size) = 0;

protected:
  ~Inventory() = default;
};

/// The functions with which the recorder waits for the device and reads its memory.
struct CudaCalls {
  cudaError_t (*DeviceSynchronize)();
  cudaError_t (*DeviceGetLimit)(size_t *, cudaLimit);
  cudaError_t (*Memcpy)(void *, const void *, size_t, cudaMemcpyKind);
  cudaError_t (*Memcpy3D)(const cudaMemcpy3DParms *);
  cudaError_t (*ArrayGetInfo)(cudaChannelFormatDesc *, cudaExtent *, unsigned *, cudaArray_t);
};

class PendingLaunch {
public:
  /// Returns why the launch cannot be recorded, as a sentence about all such, or null.
  virtual const char *describe(Inventory &Notes) = 0;
  /// Starts the kernel. The recorder calls this exactly once.
  virtual cudaError_t start() = 0;

  /// The same for all launches of one kernel.
  const void *Kernel;
  dim3 Grid, Block;
  size_t SharedBytes;
  const CudaCalls *Calls;

protected:
  PendingLaunch(const void *Kernel, dim3 Grid, dim3 Block, size_t SharedBytes,
                const CudaCalls *Calls)
      : Kernel(Kernel), Grid(Grid), Block(Block), SharedBytes(SharedBytes), Calls(Calls) {}
  ~PendingLaunch() = default;
};

/// It returns what `start` did.
using RecorderEntry = cudaError_t(PendingLaunch &);
constexpr const char *RecorderEntryName = "cu2clRecordLaunch1";

/// Waiting for the device would spoil the capture.
constexpr const char *CapturedLaunches = "launches are not recorded while a graph is captured";

} // namespace cu2cl::abi

#endif
