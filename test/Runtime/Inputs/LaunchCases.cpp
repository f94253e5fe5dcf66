#include "Harness.h"

#include <cu2cl/interop.h>

#include <cstdio>

CASE(launch, pointer_arguments) {
  int *Out = toDevice(Ints(8)), *In = toDevice(sequence(8)), Unused = 0;
  auto Gathered = [&](const int *From, int Shift) {
    OK(launch(Gather, Out + 4, From, Shift));
    return toHost(Out + 4);
  };
  EXPECT(Gathered(In, 0) == Ints{0, 1, 2, 3});
  EXPECT(Gathered(nullptr, 0) == Ints(4, -1));
  EXPECT(Gathered(In + 3, 0) == Ints{3, 4, 5, 6});
  EXPECT(Gathered(In + 8, -4) == Ints{4, 5, 6, 7});
  EXPECT(Gathered(In - 1, 2) == Ints{1, 2, 3, 4});
  EXPECT(Gathered(In - (1 << 22), 1 << 22) == Ints{0, 1, 2, 3});
  EXPECT(Gathered(nullptr, 0) == Ints(4, -1));
  EXPECT(toHost(Out) == Ints(4));
  // A pointer that the kernel does not follow can be anything.
  OK(launch(Peek, Out, &Unused));
  EXPECT(toHost(Out) == Ints(4, 1));
}

CASE(launch, arguments_follow_reallocation) {
  for (int Round = 0; Round < 3; ++Round) {
    int *Data = nullptr;
    OK(cudaMallocManaged(&Data, 16));
    OK(cudaMemset(Data, 0, 16));
    OK(launch(Add, Data, 5));
    OK(launch(Add, Data, 5));
    EXPECT(toHost(Data) == Ints(4, 10));
    OK(cudaFree(Data));
  }
}

CASE(launch, dynamic_shared_memory) {
  int *Data = toDevice(sequence(12)), *Rows = Data + 4;
  void *Arguments[] = {static_cast<void *>(&Rows)};
  cudaFuncAttributes Attributes{};
  OK(cudaFuncGetAttributes(&Attributes, Reverse));
  EXPECT(Attributes.sharedSizeBytes == 16 && Attributes.constSizeBytes == 16);
  int Most = Attributes.maxDynamicSharedSizeBytes;
  OK(cudaFuncSetAttribute(Reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, Most));
  OK(cudaLaunchCooperativeKernel(Reverse, 2, Threads, Arguments, Most));
  EXPECT(toHost(Data, 12) == Ints{0, 1, 2, 3, 7, 6, 5, 4, 11, 10, 9, 8});
  FAILS(cudaErrorInvalidValue,
        cudaFuncSetAttribute(Reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, Most + 1));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Reverse, 2, Threads, Arguments, Most + 1));
}

CASE(launch, with_a_configuration) {
  int *Data = toDevice(Ints(4)), One = 1;
  void *Arguments[] = {static_cast<void *>(&Data), &One};
  cudaLaunchConfig_t Configuration = {1, Threads};
  OK(cudaLaunchKernelExC(&Configuration, Add, Arguments));
  auto *Typed = reinterpret_cast<void (*)(int *, int)>(const_cast<char *>(Add));
  OK(cudaLaunchKernelEx(&Configuration, Typed, Data, 2.0));
  EXPECT(toHost(Data) == Ints(4, 3));
}

CASE(launch, refusals_and_the_last_error) {
  int *Data = toDevice(Ints(4)), One = 1;
  void *Arguments[] = {static_cast<void *>(&Data), &One};
  for (int Twice = 0; Twice < 2; ++Twice)
    FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, 0, 4, Arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, dim3(1, 65536), 4, Arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, 1, dim3(1, 1, 65), Arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, 1, dim3(64, 32), Arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, 1, 65, Arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(Add, 1, 4, nullptr));
  FAILS(cudaErrorInvalidDeviceFunction, cudaLaunchKernel(&One, 1, 4, Arguments));
  EXPECT(toHost(Data) == Ints(4));
  FAILS(cudaErrorInvalidDeviceFunction, cudaPeekAtLastError());
  FAILS(cudaErrorInvalidDeviceFunction, cudaGetLastError());
  OK(cudaGetLastError());
}

CASE(launch, occupancy) {
  cudaDeviceProp Limits{};
  OK(cudaGetDeviceProperties(&Limits, 0));
  int Blocks = 0, Grid = 0, Size = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, Gather, 250, 0));
  EXPECT(Blocks == Limits.maxThreadsPerMultiProcessor / 256);
  size_t Third = Limits.sharedMemPerMultiprocessor / 3;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&Blocks, Gather, 32, Third,
                                                            cudaOccupancyDefault));
  EXPECT(Blocks == 3);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, Add, 128, 0));
  EXPECT(Blocks == 0);
  OK(cudaOccupancyMaxPotentialBlockSize(&Grid, &Size, Add));
  EXPECT(Size == 64 && Grid == 32 * Limits.multiProcessorCount);
  auto TooMuchAbove96 = [](int Block) { return Block > 96 ? size_t(1) << 30 : 0; };
  OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&Grid, &Size, Gather, TooMuchAbove96, 200));
  EXPECT(Size == 64);
}

CASE(launch, hints) {
  cudaFuncCache Cache{};
  cudaSharedMemConfig Banks{};
  cudaStreamAttrValue Window{};
  OK(cudaFuncSetCacheConfig(Add, cudaFuncCachePreferL1));
  OK(cudaFuncSetSharedMemConfig(Add, cudaSharedMemBankSizeEightByte));
  OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
  OK(cudaStreamSetAttribute(nullptr, cudaStreamAttributeAccessPolicyWindow, &Window));
  OK(cudaCtxResetPersistingL2Cache());
  OK(cudaProfilerStart());
  OK(cudaProfilerStop());
  OK(cudaDeviceGetCacheConfig(&Cache));
  OK(cudaDeviceGetSharedMemConfig(&Banks));
  EXPECT(Cache == cudaFuncCachePreferNone && Banks == cudaSharedMemBankSizeFourByte);
  FAILS(cudaErrorInvalidDeviceFunction, cudaFuncSetCacheConfig(&Cache, cudaFuncCachePreferL1));
}

CASE(launch, interoperation) {
  cl_command_queue Queue = nullptr;
  cl_mem Buffer = nullptr;
  size_t Offset = 0;
  cudaStream_t Stream = nullptr;
  int *Data = toDevice(sequence(4)), Nine = 9;
  OK(cudaStreamCreate(&Stream));
  OK(cu2clGetQueue(&Queue, Stream));
  OK(cu2clGetBuffer(&Buffer, &Offset, Data + 2));
  OK(cudaStreamSynchronize(Stream));
  EXPECT(clEnqueueFillBuffer(Queue, Buffer, &Nine, 4, Offset, 8, 0, nullptr, nullptr) ==
         CL_SUCCESS);
  EXPECT(toHost(Data) == Ints{0, 1, 9, 9});
  OK(cudaStreamDestroy(Stream));
}

CASE(printing, in_order_and_at_exit) {
  std::puts("before");
  OK(launch(Say));
  OK(cudaDeviceSynchronize());
  std::puts("between");
  OK(launch(Say));
}

CASE(launch, attributes) {
  int *Data = toDevice(Ints(4)), Amount = 3;
  void *Arguments[] = {static_cast<void *>(&Data), &Amount};
  cudaEvent_t Start = nullptr, End = nullptr;
  OK(cudaEventCreate(&Start));
  OK(cudaEventCreate(&End));
  OK(cudaEventRecord(Start));
  cudaLaunchAttribute Attributes[] = {{cudaLaunchAttributeLaunchCompletionEvent},
                                      {cudaLaunchAttributeClusterDimension}};
  Attributes[0].val.launchCompletionEvent = {End};
  Attributes[1].val.clusterDim = {1, 1, 1};
  cudaLaunchConfig_t Config = {1, Threads, 0, nullptr, Attributes, 2};
  OK(cudaLaunchKernelExC(&Config, Add, Arguments));
  Attributes[1].val.clusterDim.y = 2;
  FAILS(cudaErrorNotSupported, cudaLaunchKernelExC(&Config, Add, Arguments));
  OK(cudaDeviceSynchronize());
  float Milliseconds = 0;
  OK(cudaEventElapsedTime(&Milliseconds, Start, End));
  EXPECT(toHost(Data) == Ints(4, 3));
}
