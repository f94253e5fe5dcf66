// For Driver/StrictDriver.cpp.

#include "Harness.h"

#include <array>

CASE(limits, allocations) {
  constexpr size_t Largest = 8 << 20;
  void *Memory = nullptr;
  OK(cudaMalloc(&Memory, Largest));
  EXPECT(reinterpret_cast<uintptr_t>(Memory) % 256 == 0);
  OK(cudaMallocManaged(&Memory, Largest));
  OK(cudaMallocHost(&Memory, 2 * Largest));
  FAILS(cudaErrorMemoryAllocation, cudaMalloc(&Memory, Largest + 1));
}

CASE(limits, parameters) {
  static const char Handle = 0;
  cu2clModule Module = cu2clGetModule(nullptr);
  cu2clSetModuleImage(
      Module,
      manifestWith(R"("kernels": [{"name": "k", "parameters": [{"kind": "value", "size": 1028}]}])")
          .c_str(),
      "typedef struct { int all[257]; } Large; __kernel void k(Large large) {}");
  cu2clRegisterKernel(Module, &Handle, "k");
  FAILS(cudaErrorLaunchOutOfResources, launch(&Handle, std::array<int, 257>()));
}

CASE(limits, wide_grid) {
  FAILS(cudaErrorLaunchOutOfResources, launchIn(nullptr, Add, 1 << 30, toDevice(Ints(4)), 1));
}

CASE(limits, constants) { FAILS(cudaErrorLaunchOutOfResources, launch(Count, toDevice(Ints(4)))); }

CASE(limits, full) { FAILS(cudaErrorMemoryAllocation, launch(Add, toDevice(Ints(4)), 1)); }

CASE(limits, layout) { FAILS(cudaErrorDevicesUnavailable, cudaFree(nullptr)); }

CASE(habits, shared_memory) {
  int *Managed = nullptr, *Out = toDevice(Ints(4));
  OK(cudaMallocManaged(&Managed, 16));
  OK(launch(Follow, Out, std::array<int *, 2>{toDevice(sequence(4)), nullptr}));
  EXPECT(toHost(Out) == sequence(4));
}

CASE(habits, printing) {
  OK(launch(Say));
  OK(cudaDeviceSynchronize());
}
