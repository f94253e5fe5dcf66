#include "Device.h"

#include "Discovery.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

namespace cu2cl::runtime {
namespace {

int clampToInt(cl_ulong Value) { return static_cast<int>(std::min<cl_ulong>(Value, INT_MAX)); }

template <size_t N> void assign(int (&Field)[N], const int (&Values)[N]) {
  std::copy_n(Values, N, Field);
}

void readIdentity(const Device &Target, cudaDeviceProp &P) {
  Target.Name.copy(P.name, sizeof P.name - 1);
  P.major = 8;
  P.minor = 0;
  P.integrated = Target.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  P.multiGpuBoardGroupID = P.pciBusID = Target.Ordinal;
  if (Target.hasExtension("cl_khr_device_uuid"))
    P.uuid = Target.info<cudaUUID_t>(CL_DEVICE_UUID_KHR);
  if (Target.hasExtension("cl_khr_pci_bus_info")) {
    auto Bus = Target.info<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    P.pciDomainID = clampToInt(Bus.pci_domain);
    P.pciBusID = clampToInt(Bus.pci_bus);
    P.pciDeviceID = clampToInt(Bus.pci_device);
  }
}

void readExecutionLimits(const Device &Target, cudaDeviceProp &P) {
  P.multiProcessorCount = clampToInt(Target.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
  P.clockRate = clampToInt(Target.info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000ull);
  P.warpSize = 32;
  // Kernels are written for CUDA's limits: many size an array for 32 warps.
  P.maxThreadsPerBlock = std::min(1024, clampToInt(largestWorkGroup(Target.Id)));
  assign(P.maxThreadsDim, {1024, 1024, 64});
  auto Sizes = Target.info<std::array<size_t, 8>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (size_t I = 0; I < 3; ++I)
    P.maxThreadsDim[I] = std::min(P.maxThreadsDim[I], clampToInt(Sizes[I]));
  assign(P.maxGridSize, {INT_MAX, 65535, 65535});
  P.maxThreadsPerMultiProcessor = 2048;
  P.maxBlocksPerMultiProcessor = 32;
  P.cooperativeLaunch = 1;
  P.regsPerBlock = P.regsPerMultiprocessor = 65536;
  P.singleToDoublePrecisionPerfRatio = 2;
  P.deviceOverlap = P.asyncEngineCount = P.concurrentKernels = 1;
}

void readMemoryLimits(const Device &Target, cudaDeviceProp &P) {
  P.totalGlobalMem = Target.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  P.totalConstMem = Target.info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  P.memPitch = INT_MAX;
  P.sharedMemPerMultiprocessor = Target.localBytes();
  // A kernel that takes all that is reported must still have room to emulate warps.
  const target::Target &Code = target::defaultTarget(Target.Driver.Kind);
  size_t Scratch = Code.has(target::Feature::Warps) ? 0 : Code.scratchBytes();
  P.sharedMemPerBlockOptin = Target.localBytes() - std::min(Scratch, Target.localBytes());
  P.sharedMemPerBlock = std::min<size_t>(P.sharedMemPerBlockOptin, 48 << 10);
  // OpenCL does not tell these two, and programs divide by them.
  P.memoryClockRate = 1000000;
  P.memoryBusWidth = 256;
  P.ECCEnabled = Target.info<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
  P.l2CacheSize = clampToInt(Target.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
  // Windows of persistence are hints, which every device can take and ignore.
  P.persistingL2CacheMaxSize = P.accessPolicyMaxWindowSize = P.l2CacheSize;
  P.globalL1CacheSupported = P.localL1CacheSupported = P.l2CacheSize != 0;
  P.unifiedAddressing = P.canMapHostMemory = P.managedMemory = P.memoryPoolsSupported = 1;
  P.hostRegisterSupported = P.hostRegisterReadOnlySupported = P.canUseHostPointerForRegisteredMem =
      1;
  P.concurrentManagedAccess = P.directManagedMemAccessFromHost = Target.Memory >= MemoryModel::Fine;
  P.pageableMemoryAccess = P.pageableMemoryAccessUsesHostPageTables =
      Target.Memory == MemoryModel::System;
}

/// Textures are sampled in software, so these are simply CUDA's figures.
void setTextureLimits(cudaDeviceProp &P) {
  P.textureAlignment = P.surfaceAlignment = 256;
  P.texturePitchAlignment = 32;
  P.maxTexture1D = 131072;
  P.maxTexture1DLinear = 1 << 28;
  P.maxTextureCubemap = P.maxSurface1D = 32768;
  assign(P.maxTexture1DLayered, {32768, 2048});
  assign(P.maxTexture2D, {131072, 65536});
  assign(P.maxTexture2DLinear, {131072, 65000, 2097120});
  assign(P.maxTexture2DGather, {32768, 32768});
  assign(P.maxTexture2DLayered, {32768, 32768, 2048});
  assign(P.maxTexture3D, {16384, 16384, 16384});
  assign(P.maxTextureCubemapLayered, {32768, 2046});
  assign(P.maxSurface1DLayered, P.maxTexture1DLayered);
  assign(P.maxSurface2D, P.maxTexture2D);
  assign(P.maxSurface2DLayered, P.maxTexture2DLayered);
  assign(P.maxSurface3D, P.maxTexture3D);
}

void readNvidiaAttributes(const Device &Target, cudaDeviceProp &P) {
  P.major = clampToInt(Target.info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV));
  P.minor = clampToInt(Target.info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
  P.regsPerBlock = clampToInt(Target.info<cl_uint>(CL_DEVICE_REGISTERS_PER_BLOCK_NV));
  P.kernelExecTimeoutEnabled = Target.info<cl_bool>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV) != 0;
  // The driver reports only what one block can have.
  P.sharedMemPerMultiprocessor = 96 << 10;
}

} // namespace

cudaDeviceProp readProperties(const Device &Target) {
  cudaDeviceProp Properties{};
  readIdentity(Target, Properties);
  readExecutionLimits(Target, Properties);
  readMemoryLimits(Target, Properties);
  setTextureLimits(Properties);
  if (Target.hasExtension("cl_nv_device_attribute_query"))
    readNvidiaAttributes(Target, Properties);
  return Properties;
}

} // namespace cu2cl::runtime
