#include "Harness.h"

#include <cstdlib>
#include <deque>

static const char StoreSource[] = "__kernel void store(__global int *to, __global int *shared) {"
                                  " to[get_global_id(0)] = *shared; }";

static std::string storeManifest(const std::string &Variable, const std::string &More = "") {
  return manifestWith(More + R"("kernels": [{"name": "store", "parameters": [{"kind": "pointer"},
      {"kind": "variable", "variable": 0}]}], "variables": [{"name": "v", "size": 4, )" +
                      Variable + "}]");
}

/// Registers a module of one kernel, and returns that kernel's handle.
static const char *loadKernel(const std::string &Manifest, const char *Source = StoreSource,
                              const char *Symbol = "store", const void *Host = nullptr) {
  static std::deque<char> Handles;
  cu2clModule Module = cu2clGetModule(nullptr);
  cu2clRegisterKernel(Module, &Handles.emplace_back(), Symbol);
  if (Host)
    cu2clRegisterVariable(Module, Host, "v");
  if (Source)
    cu2clSetModuleImage(Module, Manifest.c_str(), Source);
  return &Handles.back();
}

CASE(module, linked_variables) {
  static int Host;
  int *Out = toDevice(Ints(4));
  const char *User = loadKernel(storeManifest(R"("link_name": "v", "managed": true)"), StoreSource,
                                "store", &Host);
  FAILS(cudaErrorSymbolNotFound, launch(User, Out));
  loadKernel(
      storeManifest(R"("link_name": "v", "managed": true, "defined": true, "initial": "09")"));
  EXPECT(Host++ == 9);
  OK(launch(User, Out));
  EXPECT(toHost(Out) == Ints(4, 10));
}

CASE(module, interior_pointers_and_local_variables) {
  const char *Source = R"(
    typedef struct { char unused; int step; } Step;
    __kernel void turn(__global int *data, Step by) {
      __local int tile[4];
      for (int round = 0; round < 21; ++round) {
        tile[get_local_id(0)] = data[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        data[get_global_id(0)] = tile[3 - get_local_id(0)] + by.step;
        barrier(CLK_LOCAL_MEM_FENCE);
      }
    })";
  const char *Turn = loadKernel(manifestWith(R"("kernels": [{"name": "turn", "parameters": [
      {"kind": "pointer"}, {"kind": "value", "size": 8}]}])"), Source, "turn");
  // Enough for a CPU's work-groups to run side by side, except in the slow simulator.
  const unsigned Blocks = std::getenv("OCLGRIND_DATA_RACES") ? 3 : 50000;
  struct { char Unused; int Step; } By = {0, 2};
  int *Data = toDevice(sequence(Blocks * Threads + 1));
  OK(launchIn(nullptr, Turn, Blocks, Data + 1, By));
  Ints Wanted(Blocks * Threads);
  for (size_t I = 0; I < Wanted.size(); ++I)
    Wanted[I] = static_cast<int>(I ^ 3) + 1 + 42;
  EXPECT(toHost(Data + 1, Wanted.size()) == Wanted);
}

CASE(images, bad) {
  int *Out = toDevice(Ints(4));
  const std::string Good = storeManifest(R"("defined": true)");
  auto Refused = [&](const std::string &Manifest) {
    FAILS(cudaErrorInvalidKernelImage, launch(loadKernel(Manifest), Out));
  };
  Refused(Good.substr(0, 30));
  Refused(std::string(100000, '['));
  Refused(R"({"format": "cu2cl-manifest", "version": 2})");
  Refused(storeManifest(R"("initial": "0102030405")"));
  Refused(storeManifest(R"("relocations": [{"offset": 0, "variable": 0}])"));
  Refused(manifestWith(R"("kernels": [{"parameters": [{"kind": "variable", "variable": 0}]}])"));
  Refused(manifestWith(R"("kernels": [{"parameters": [{"kind": "\u00e9\ud83d\ude00\"\/"}]}])"));
  Refused(manifestWith(R"("kernels": [{"max_threads": "many"}])"));
  FAILS(cudaErrorNoKernelImageForDevice, launch(loadKernel(Good, nullptr), Out));
  FAILS(cudaErrorInvalidDeviceFunction, launch(loadKernel(Good, StoreSource, "absent"), Out));
  FAILS(cudaErrorInvalidKernelImage,
        launch(loadKernel(Good, "__kernel void store(int n) {}"), Out));
  FAILS(cudaErrorNoKernelImageForDevice,
        launch(loadKernel(Good, "__kernel void store(oops n) {}"), Out));
}

CASE(mutated, manifests) {
  const std::string Good =
      storeManifest(R"("defined": true, "initial": "01", "symbol": "\u0076\n")");
  std::mt19937 Random = seeded(3);
  int Accepted = 0, Refused = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = Good;
    Text[Random() % Text.size()] = "\"\\{}[],:-9eu \xff"[Random() % 14];
    if (Round % 4 == 0)
      Text.resize(Random() % Text.size());
    cudaError_t Status = cudaFuncSetCacheConfig(loadKernel(Text), cudaFuncCachePreferNone);
    Accepted += Status == cudaSuccess;
    Refused += Status == cudaErrorInvalidKernelImage || Status == cudaErrorInvalidDeviceFunction;
  }
  EXPECT(Accepted > 100 && Refused > 1000 && Accepted + Refused == 2000);
}

static void runStore(const std::string &Settings) {
  const char *Kernel = loadKernel(storeManifest(R"("defined": true, "initial": "05")", Settings));
  int *Out = toDevice(Ints(4));
  OK(launch(Kernel, Out));
  EXPECT(toHost(Out) == Ints(4, 5));
}

CASE(build, plain) { runStore(""); }

CASE(build, fast_and_flattened) { runStore(R"("fast_math": true, "flattened": true, )"); }
