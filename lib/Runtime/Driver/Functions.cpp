// The driver API's launches and queries of kernels. A CUfunction is a kernel's handle for both
// APIs.

#include "Driver.h"
#include "Program/Module.h"
#include "cuda_runtime.h"

using namespace cu2cl::runtime;

namespace {

/// Where each argument lies in a buffer that holds them all, and its size.
std::vector<std::pair<size_t, size_t>> argumentLayout(CUfunction Function) {
  Kernel Asked = findKernel(Function);
  std::vector<std::pair<size_t, size_t>> Places;
  size_t End = 0;
  for (const ParameterInfo &Parameter : Asked.Info.Parameters) {
    if (!Parameter.isArgument())
      continue;
    require(Parameter.CudaType.has_value(), cudaErrorInvalidKernelImage);
    size_t Alignment = Asked.Home.manifest().Types[*Parameter.CudaType].Alignment;
    Places.emplace_back(alignUp(End, Alignment), Parameter.Size);
    End = Places.back().first + Parameter.Size;
  }
  return Places;
}

std::vector<void *> unpackArguments(CUfunction Function, void **Extra) {
  char *Buffer = nullptr;
  size_t Size = 0;
  for (; *Extra != CU_LAUNCH_PARAM_END; Extra += 2) {
    if (*Extra == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      Buffer = static_cast<char *>(Extra[1]);
    } else {
      require(*Extra == CU_LAUNCH_PARAM_BUFFER_SIZE);
      Size = required(static_cast<size_t *>(Extra[1]));
    }
  }
  std::vector<void *> Arguments;
  for (auto [Offset, Bytes] : argumentLayout(Function)) {
    require(Buffer && Offset + Bytes <= Size);
    Arguments.push_back(Buffer + Offset);
  }
  return Arguments;
}

cudaLaunchAttribute asRuntimeAttribute(const CUlaunchAttribute &Given) {
  cudaLaunchAttribute Result{static_cast<cudaLaunchAttributeID>(Given.id), {}};
  if (Given.id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
    Result.val.cooperative = Given.value.cooperative;
  if (const auto &[X, Y, Z] = Given.value.clusterDim;
      Given.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
    Result.val.clusterDim = {X, Y, Z};
  return Result;
}

int attributeOf(const cudaFuncAttributes &All, CUfunction_attribute Name) {
  const size_t Values[] = {size_t(All.maxThreadsPerBlock),
                           All.sharedSizeBytes,
                           All.constSizeBytes,
                           All.localSizeBytes,
                           size_t(All.numRegs),
                           size_t(All.ptxVersion),
                           size_t(All.binaryVersion),
                           size_t(All.cacheModeCA),
                           size_t(All.maxDynamicSharedSizeBytes),
                           size_t(All.preferredShmemCarveout)};
  require(static_cast<size_t>(Name) < std::size(Values));
  return static_cast<int>(Values[Name]);
}

// C++ has templates of these names too.
template <class... Parameters> using Plain = cudaError_t (*)(Parameters...);

} // namespace

CUresult cuLaunchKernelEx(const CUlaunchConfig *Given, CUfunction Function, void **Arguments,
                          void **Extra) {
  return driverApi(__func__, [&] {
    require(Given && !(Arguments && Extra) && (Given->attrs || Given->numAttrs == 0));
    std::vector<void *> Unpacked = Extra ? unpackArguments(Function, Extra) : std::vector<void *>();
    std::vector<cudaLaunchAttribute> Attributes;
    Attributes.reserve(Given->numAttrs);
    for (unsigned I = 0; I < Given->numAttrs; ++I)
      Attributes.push_back(asRuntimeAttribute(Given->attrs[I]));
    cudaLaunchConfig_t Config{{Given->gridDimX, Given->gridDimY, Given->gridDimZ},
                              {Given->blockDimX, Given->blockDimY, Given->blockDimZ},
                              Given->sharedMemBytes,
                              Given->hStream,
                              Attributes.data(),
                              Given->numAttrs};
    call(cudaLaunchKernelExC, &Config, Function, Extra ? Unpacked.data() : Arguments);
  });
}

CUresult cuLaunchKernel(CUfunction Function, unsigned GridX, unsigned GridY, unsigned GridZ,
                        unsigned BlockX, unsigned BlockY, unsigned BlockZ, unsigned SharedBytes,
                        CUstream Handle, void **Arguments, void **Extra) {
  CUlaunchConfig Config{GridX,  GridY,       GridZ,  BlockX,  BlockY,
                        BlockZ, SharedBytes, Handle, nullptr, 0};
  return cuLaunchKernelEx(&Config, Function, Arguments, Extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction Function, unsigned GridX, unsigned GridY,
                                   unsigned GridZ, unsigned BlockX, unsigned BlockY,
                                   unsigned BlockZ, unsigned SharedBytes, CUstream Handle,
                                   void **Arguments) {
  CUlaunchAttribute Cooperative{CU_LAUNCH_ATTRIBUTE_COOPERATIVE, {}};
  Cooperative.value.cooperative = 1;
  CUlaunchConfig Config{GridX,  GridY,       GridZ,  BlockX,       BlockY,
                        BlockZ, SharedBytes, Handle, &Cooperative, 1};
  return cuLaunchKernelEx(&Config, Function, Arguments, nullptr);
}

CUresult cuFuncGetAttribute(int *Value, CUfunction_attribute Name, CUfunction Function) {
  return driverApi(__func__, [&] {
    cudaFuncAttributes All;
    call(Plain<cudaFuncAttributes *, const void *>(cudaFuncGetAttributes), &All, Function);
    required(Value) = attributeOf(All, Name);
  });
}

CUresult cuFuncSetAttribute(CUfunction Function, CUfunction_attribute Name, int Value) {
  return forward(Plain<const void *, cudaFuncAttribute, int>(cudaFuncSetAttribute), Function,
                 static_cast<cudaFuncAttribute>(Name), Value);
}

CUresult cuFuncSetCacheConfig(CUfunction Function, CUfunc_cache Config) {
  return forward(Plain<const void *, cudaFuncCache>(cudaFuncSetCacheConfig), Function,
                 static_cast<cudaFuncCache>(Config));
}

CUresult cuFuncGetName(const char **Name, CUfunction Function) {
  return driverApi(__func__, [&] { required(Name) = findKernel(Function).Info.Symbol.c_str(); });
}

CUresult cuFuncGetParamInfo(CUfunction Function, size_t Index, size_t *Offset, size_t *Size) {
  return driverApi(__func__, [&] {
    std::vector<std::pair<size_t, size_t>> Places = argumentLayout(Function);
    require(Index < Places.size());
    required(Offset) = Places[Index].first;
    if (Size)
      *Size = Places[Index].second;
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks, CUfunction Function,
                                                     int BlockSize, size_t DynamicShared) {
  return forward(
      Plain<int *, const void *, int, size_t>(cudaOccupancyMaxActiveBlocksPerMultiprocessor),
      Blocks, Function, BlockSize, DynamicShared);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *Blocks, CUfunction Function,
                                                              int BlockSize, size_t DynamicShared,
                                                              unsigned) {
  return cuOccupancyMaxActiveBlocksPerMultiprocessor(Blocks, Function, BlockSize, DynamicShared);
}

CUresult cuOccupancyMaxPotentialBlockSize(int *MinGridSize, int *BlockSize, CUfunction Function,
                                          CUoccupancyB2DSize SharedBytes, size_t DynamicShared,
                                          int Limit) {
  auto Needed = [&](int Size) { return SharedBytes ? SharedBytes(Size) : DynamicShared; };
  auto Ask = [](void *Erased, int Size) {
    return (*static_cast<decltype(Needed) *>(Erased))(Size);
  };
  return forward(cu2clBestBlockSize, MinGridSize, BlockSize, Function, +Ask, &Needed, Limit);
}
