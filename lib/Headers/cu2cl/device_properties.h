/* What a device says about itself. Fields that newer CUDA versions removed are still here. */

#ifndef CU2CL_DEVICE_PROPERTIES_H
#define CU2CL_DEVICE_PROPERTIES_H

#include "uuid.h"

#include <stddef.h>

typedef struct CUuuid_st cudaUUID_t;

typedef struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  int major, minor;
  int pciBusID, pciDeviceID, pciDomainID;
  int integrated, isMultiGpuBoard, multiGpuBoardGroupID, tccDriver, computeMode;

  /* Execution */
  int multiProcessorCount, clockRate, warpSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int regsPerBlock, regsPerMultiprocessor;
  int kernelExecTimeoutEnabled, singleToDoublePrecisionPerfRatio, computePreemptionSupported;
  int deviceOverlap, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch, ipcEventSupported;

  /* Memory */
  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  size_t reservedSharedMemPerBlock;
  int memoryClockRate, memoryBusWidth, ECCEnabled;
  int l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int globalL1CacheSupported, localL1CacheSupported;
  int unifiedAddressing, canMapHostMemory, hostNativeAtomicSupported;
  int hostRegisterSupported, hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem;
  int managedMemory, concurrentManagedAccess, directManagedMemAccessFromHost;
  int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
  int memoryPoolsSupported;
  unsigned int memoryPoolSupportedHandleTypes;

  /* Textures and surfaces */
  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  int maxTexture1D, maxTexture1DLinear, maxTexture1DLayered[2];
  int maxTexture2D[2], maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture2DLayered[3];
  int maxTexture3D[3], maxTextureCubemap, maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3];
  int maxSurface3D[3];
} cudaDeviceProp;

typedef enum cudaDeviceAttr {
#define CU2CL_DEVICE_ATTRIBUTE(name, value, field) name = value,
#include "device_attributes.def"
  cudaDevAttrMax
} cudaDeviceAttr;

typedef enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
} cudaComputeMode;

#endif
