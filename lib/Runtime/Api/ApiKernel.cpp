// The API's functions that launch and describe kernels.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "Execution/Residency.h"
#include "Execution/Spill.h"
#include "cuda_runtime.h"

#include <algorithm>

using namespace cu2cl::runtime;

template <class T> static T workGroupInfo(const Kernel &Asked, cl_kernel_work_group_info Name) {
  Context &Owner = currentContext();
  return query<T>(clGetKernelWorkGroupInfo, Owner.Code.kernel(Asked, {}).handle(), Owner.Target.Id,
                  Name);
}

static const cudaDeviceProp &currentLimits() { return currentContext().Target.Properties; }

/// The largest block that the device and `__launch_bounds__` allow.
static int allowedThreads(const Kernel &Asked) {
  auto Limit = static_cast<size_t>(currentLimits().maxThreadsPerBlock);
  return static_cast<int>(Asked.Info.MaxThreads ? std::min(Limit, Asked.Info.MaxThreads) : Limit);
}

/// The largest block that is sure to launch. NVIDIA's driver says 256 for every kernel.
static int safeThreads(const Kernel &Asked) {
  return static_cast<int>(std::min<size_t>(
      allowedThreads(Asked), workGroupInfo<size_t>(Asked, CL_KERNEL_WORK_GROUP_SIZE)));
}

static size_t roomForDynamicShared(const Kernel &Asked) {
  return mostDynamicShared(Asked.Info, currentContext().Target);
}

static int residentBlocks(const Kernel &Asked, int BlockSize, size_t DynamicShared) {
  require(BlockSize > 0);
  if (BlockSize > allowedThreads(Asked) || DynamicShared > roomForDynamicShared(Asked))
    return 0;
  return promiseResidentBlocks(Asked.Info, BlockSize, DynamicShared, currentContext().Target);
}

static void launch(const void *Function, dim3 Grid, dim3 Block, void **Arguments,
                   size_t SharedBytes, cudaStream_t Handle, Launch::Origin From) {
  std::shared_ptr<Stream> Target = findStream(Handle);
  Launch Wanted{findKernel(Function), Grid, Block, SharedBytes, Arguments, {}, From};
  if (From == Launch::Origin::Cooperative)
    makeResident(Wanted, Target->context());
  if (Target->Capturing)
    submit(Handle, record(Wanted));
  else
    run(*Target, Wanted);
}

cudaError_t cudaLaunchKernel(const void *Function, dim3 Grid, dim3 Block, void **Arguments,
                             size_t SharedBytes, cudaStream_t Handle) {
  return api(__func__, [&] {
    launch(Function, Grid, Block, Arguments, SharedBytes, Handle, Launch::Origin::Plain);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void *Function, dim3 Grid, dim3 Block,
                                        void **Arguments, size_t SharedBytes, cudaStream_t Handle) {
  return api(__func__, [&] {
    launch(Function, Grid, Block, Arguments, SharedBytes, Handle, Launch::Origin::Cooperative);
  });
}

// Most attributes are hints, or allow an overlap that need not happen.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Config, const void *Function,
                                void **Arguments) {
  bool IsCooperative = false;
  std::vector<cudaEvent_t> Events;
  cudaError_t Result = api(__func__, [&] {
    require(required(Config).attrs || Config->numAttrs == 0);
    for (unsigned I = 0; I < Config->numAttrs; ++I) {
      const auto &[Name, Value] = Config->attrs[I];
      require(Name <= cudaLaunchAttributeLaunchCompletionEvent ||
              Name == cudaLaunchAttributePreferredSharedMemoryCarveout);
      if (Name == cudaLaunchAttributeCooperative)
        IsCooperative = Value.cooperative;
      if (Name == cudaLaunchAttributeProgrammaticEvent ||
          Name == cudaLaunchAttributeLaunchCompletionEvent)
        Events.push_back(Value.programmaticEvent.event);
      if (Name == cudaLaunchAttributeClusterDimension &&
          std::max({Value.clusterDim.x, Value.clusterDim.y, Value.clusterDim.z}) > 1)
        fail(cudaErrorNotSupported, "kernel '" + findKernel(Function).Info.CudaName +
                                        "' was launched in clusters of blocks, which OpenCL lacks");
    }
  });
  using Launcher = cudaError_t (*)(const void *, dim3, dim3, void **, size_t, cudaStream_t);
  Launcher Cooperative = cudaLaunchCooperativeKernel, Plain = cudaLaunchKernel;
  if (Result == cudaSuccess)
    Result =
        (IsCooperative ? Cooperative : Plain)(Function, Config->gridDim, Config->blockDim,
                                              Arguments, Config->dynamicSmemBytes, Config->stream);
  for (cudaEvent_t Each : Events)
    if (Result == cudaSuccess)
      Result = cudaEventRecord(Each, Config->stream);
  return Result;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Attributes, const void *Function) {
  return api(__func__, [&] {
    Kernel Asked = findKernel(Function);
    cudaFuncAttributes &Result = required(Attributes) = {};
    Result.sharedSizeBytes = Asked.Info.StaticSharedBytes;
    for (const VariableInfo &Each : Asked.Home.manifest().Variables)
      Result.constSizeBytes += Each.Constant ? Each.Size : 0;
    Result.localSizeBytes = workGroupInfo<cl_ulong>(Asked, CL_KERNEL_PRIVATE_MEM_SIZE);
    Result.maxThreadsPerBlock = safeThreads(Asked);
    Result.numRegs =
        currentLimits().regsPerMultiprocessor / currentLimits().maxThreadsPerMultiProcessor;
    Result.ptxVersion = Result.binaryVersion = currentLimits().major * 10 + currentLimits().minor;
    Result.maxDynamicSharedSizeBytes = static_cast<int>(roomForDynamicShared(Asked));
    Result.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  });
}

cudaError_t cudaFuncSetAttribute(const void *Function, cudaFuncAttribute Attribute, int Value) {
  return api(__func__, [&] {
    Kernel Asked = findKernel(Function);
    if (Attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
      return require(Value >= cudaSharedmemCarveoutDefault &&
                     Value <= cudaSharedmemCarveoutMaxShared);
    require(Attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && Value >= 0);
    // Every kernel may use all that there is, without asking.
    if (static_cast<size_t>(Value) > roomForDynamicShared(Asked))
      fail(cudaErrorInvalidValue, "kernel '" + Asked.Info.CudaName + "' can have at most " +
                                      std::to_string(roomForDynamicShared(Asked)) +
                                      " bytes of dynamic shared memory on " +
                                      currentContext().Target.Name);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks, const void *Function,
                                                          int BlockSize, size_t DynamicShared) {
  return api(__func__, [&] {
    required(Blocks) = residentBlocks(findKernel(Function), BlockSize, DynamicShared);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *Blocks,
                                                                   const void *Function,
                                                                   int BlockSize,
                                                                   size_t DynamicShared, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(Blocks, Function, BlockSize, DynamicShared);
}

cudaError_t cu2clBestBlockSize(int *MinGridSize, int *BlockSize, const void *Function,
                               size_t (*SharedBytes)(void *, int), void *Data, int Limit) {
  return api(__func__, [&] {
    require(MinGridSize && BlockSize && SharedBytes && Limit >= 0);
    Kernel Asked = findKernel(Function);
    const cudaDeviceProp &Limits = currentLimits();
    int Largest = Limit ? std::min(Limit, safeThreads(Asked)) : safeThreads(Asked), MostThreads = 0;
    *MinGridSize = *BlockSize = 0;
    for (int Size = Largest; Size > 0; Size = (Size - 1) / Limits.warpSize * Limits.warpSize) {
      size_t Bytes = [&] {
        Unlocked ForTheProgramsOwnCode;
        return SharedBytes(Data, Size);
      }();
      int Blocks = residentBlocks(Asked, Size, Bytes);
      if (Blocks * Size > MostThreads) {
        MostThreads = Blocks * Size;
        *BlockSize = Size;
        *MinGridSize = Blocks * Limits.multiProcessorCount;
      }
    }
  });
}
