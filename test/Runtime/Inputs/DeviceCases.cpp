#include "Harness.h"

#include <cuda.h>

#include <cstdio>
#include <cstring>

CASE(device, properties) {
  int Number = 0, Value = 0, Runtime = 0, Driver = 0;
  cudaDeviceProp P{};
  OK(cudaGetDeviceCount(&Number));
  OK(cudaGetDeviceProperties(&P, Number - 1));
  EXPECT(P.name[0] && P.warpSize == 32 && P.major >= 5 && P.multiProcessorCount > 0);
  EXPECT(P.maxThreadsPerBlock <= 1024 && P.sharedMemPerBlock >= 16384 && P.totalGlobalMem > 0);
#define CU2CL_DEVICE_ATTRIBUTE(Name, Code, Field)                                                  \
  OK(cudaDeviceGetAttribute(&Value, Name, Number - 1));                                            \
  EXPECT(Value == static_cast<int>(P.Field));
#include <cu2cl/device_attributes.def>
  FAILS(cudaErrorInvalidValue, cudaDeviceGetAttribute(&Value, cudaDevAttrMax, 0));
  FAILS(cudaErrorInvalidDevice, cudaGetDeviceProperties(&P, Number));
  OK(cudaChooseDevice(&Value, &P));
  EXPECT(Value >= 0 && Value < Number);

  char Bus[16] = {};
  unsigned Flags = 0;
  OK(cudaDeviceGetPCIBusId(Bus, sizeof Bus, 0));
  OK(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  OK(cudaGetDeviceFlags(&Flags));
  EXPECT(std::strlen(Bus) == 12 && Flags == (cudaDeviceScheduleYield | cudaDeviceMapHost));
  OK(cudaRuntimeGetVersion(&Runtime));
  OK(cudaDriverGetVersion(&Driver));
  EXPECT(Runtime == CUDART_VERSION && Driver >= Runtime);
  EXPECT(cudaGetErrorName(cudaErrorNotReady) == std::string("cudaErrorNotReady"));
  EXPECT(cudaGetErrorString(cudaErrorInvalidValue) == std::string("invalid argument"));
  EXPECT(cudaGetErrorString(static_cast<cudaError_t>(998)) ==
         std::string("unrecognized error code"));
}

CASE(device, driver_queries) {
  cudaDeviceProp P{};
  CUdevice First = -1;
  int Number = 0, Version = 0, Major = 0, Minor = -1;
  size_t Installed = 0, Free = 0, Total = 0;
  char Name[4] = {};
  OK(cudaGetDeviceProperties(&P, 0));
  for (CUresult Result :
       {cuInit(0), cuDriverGetVersion(&Version), cuDeviceGetCount(&Number), cuDeviceGet(&First, 0),
        cuDeviceGetName(Name, sizeof Name, First), cuDeviceComputeCapability(&Major, &Minor, First),
        cuDeviceTotalMem(&Installed, First), cuMemGetInfo(&Free, &Total), cuCtxSynchronize()})
    EXPECT(Result == CUDA_SUCCESS);
  EXPECT(Version == CUDA_VERSION && Name == std::string(P.name, 3) && Major == P.major &&
         Minor == P.minor);
  EXPECT(Installed == P.totalGlobalMem && Total == Installed && Free > 0);
  EXPECT(cuDeviceGet(&First, Number) == CUDA_ERROR_INVALID_DEVICE);
  const char *Text = nullptr;
  EXPECT(!cuGetErrorName(CUDA_ERROR_NOT_READY, &Text) && Text == std::string("CUDA_ERROR_NOT_READY"));
  EXPECT(!cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &Text) && Text == std::string("out of memory"));
  EXPECT(cuGetErrorString(CUresult(77), &Text) == CUDA_ERROR_INVALID_VALUE && !Text);
  OK(cudaGetLastError());
}

CASE(device, heap) {
  size_t Size = 0;
  int *Out = toDevice(Ints(4, 1));
  OK(cudaThreadGetLimit(&Size, cudaLimitMallocHeapSize));
  EXPECT(Size == 8 << 20);
  OK(cudaThreadSetLimit(cudaLimitMallocHeapSize, 4096));
  OK(launch(HeapSize, Out));
  EXPECT(toHost(Out) == Ints{4096, 0, 0, 0});
  FAILS(cudaErrorInvalidValue, cudaDeviceSetLimit(cudaLimitMallocHeapSize, 8192));
  FAILS(cudaErrorUnsupportedLimit, cudaDeviceGetLimit(&Size, cudaLimitDevRuntimeSyncDepth));
}

CASE(reset, after_a_failed_kernel) {
  int *Data = toDevice(Ints(4)), *Shared = nullptr, Value = 5;
  cudaStream_t Stream = nullptr;
  OK(cudaStreamCreate(&Stream));
  OK(cudaMallocManaged(&Shared, 16));
  OK(cudaMemcpyToSymbol(Counter, &Value, 4));
  OK(launch(Count, Data));
  OK(launch(FailWith, 0));
  OK(cudaThreadSynchronize());
  OK(launchIn(Stream, FailWith, 1, 1));
  FAILS(cudaErrorAssert, cudaMemcpy(&Value, Data, 4, cudaMemcpyDeviceToHost));
  FAILS(cudaErrorAssert, cudaGetLastError());
  FAILS(cudaErrorAssert, launch(Add, Data, 1));
  FAILS(cudaErrorAssert, cudaStreamSynchronize(Stream));
  FAILS(cudaErrorAssert, cudaFree(Data));

  OK(cudaDeviceReset());
  FAILS(cudaErrorInvalidValue, cudaFree(Data));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(Stream));
  OK(cudaMemcpyFromSymbol(&Value, Counter, 4));
  EXPECT(Value == 10);
  OK(launch(Count, toDevice(Ints(4))));
  OK(launch(FailWith, 3));
  FAILS(cudaErrorLaunchFailure, cudaDeviceSynchronize());
  OK(cudaThreadExit());
  // Nobody asks about this one, but it is still reported.
  OK(launch(FailWith, 4));
}

CASE(several, devices) {
  int Number = 0, Current = 0, CanAccess = 1, *Shared = nullptr, Value = 1;
  OK(cudaGetDeviceCount(&Number));
  EXPECT(Number == 2);
  int *OnFirst = toDevice(sequence(4));
  cudaEvent_t Added = nullptr;
  OK(cudaMallocManaged(&Shared, 16));
  OK(cudaMemcpyToSymbol(Counter, &Value, 4));
  OK(cudaEventCreate(&Added));
  OK(cudaMemset(Shared, 0, 16));
  OK(launch(Add, Shared, 1));
  OK(launch(Add, OnFirst, 10));
  OK(cudaEventRecord(Added));

  OK(cudaSetDevice(1));
  OK(cudaGetDevice(&Current));
  OK(cudaMemcpyFromSymbol(&Value, Counter, 4));
  EXPECT(Current == 1 && Value == 10);
  int *OnSecond = toDevice(Ints(4));
  OK(cudaStreamWaitEvent(nullptr, Added));
  OK(cudaMemcpyPeerAsync(OnSecond, 1, OnFirst, 0, 16));
  OK(launch(Add, OnSecond, 100));
  OK(launch(Add, Shared, 2));
  OK(cudaMemcpyPeer(OnFirst, 0, OnSecond, 1, 16));
  OK(cudaMemset(OnFirst, 0, 4));
  EXPECT(toHost(OnFirst) == Ints{0, 111, 112, 113} && view(Shared) == Ints(4, 3));

  OK(cudaDeviceCanAccessPeer(&CanAccess, 1, 0));
  EXPECT(!CanAccess);
  FAILS(cudaErrorPeerAccessUnsupported, cudaDeviceEnablePeerAccess(0, 0));
  FAILS(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess(0));
  FAILS(cudaErrorPeerAccessUnsupported, launch(Add, OnFirst, 1));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventRecord(Added));
  OK(cudaDeviceReset());
  OK(cudaFree(Shared));
  OK(cudaFree(OnFirst));
}

CASE(count, devices) {
  int Number = -1;
  cudaError_t Status = cudaGetDeviceCount(&Number);
  std::fprintf(stderr, "%d devices, %s\n", Number, cudaGetErrorName(Status));
}
