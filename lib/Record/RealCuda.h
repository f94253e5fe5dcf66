// NVIDIA's runtime, as the recorder sees it from the calls that pass through it.

#ifndef CU2CL_LIB_RECORD_REALCUDA_H
#define CU2CL_LIB_RECORD_REALCUDA_H

#include "cu2cl/Abi/Recorder.h"

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace cu2cl::recording {

/// The function of another loaded library, or null.
void *findFunction(const char *Name);
/// Ends the program if there is none.
void *requireFunction(const char *Name);

/// Calls the library's own function of this name.
#define CU2CL_REAL(Name)                                                                           \
  ([] {                                                                                            \
    static void *Found = cu2cl::recording::requireFunction(#Name);                                 \
    return reinterpret_cast<decltype(&Name)>(Found);                                               \
  }())

struct CudaState {
  struct Variable {
    /// What stands for it on the host. For a managed variable, that is a pointer to it.
    void *Host;
    std::string Symbol;
    size_t Size;
    bool IsManaged;
  };
  struct Module {
    /// Null once it is unloaded.
    void **Handle;
    std::vector<std::string> Kernels;
    std::vector<Variable> Variables;
  };
  struct Kernel {
    size_t Module;
    std::string Symbol;
  };
  struct Texture {
    cudaResourceDesc Resource;
    /// None for a surface.
    std::optional<cudaTextureDesc> Sampling;
  };

  /// The module that is being registered under `Handle`.
  Module &module(void **Handle);

  std::vector<Module> Modules;
  /// By the address of the host's stub.
  std::map<const void *, Kernel> Kernels;
  /// The stub behind each cudaKernel_t.
  std::map<const void *, const void *> Stubs;
  /// By what frees them: where kernels find them, and their size.
  std::map<const void *, std::pair<const void *, size_t>> Allocations;
  /// By handle, and by whether it is a surface.
  std::map<std::pair<unsigned long long, bool>, Texture> Textures;
  /// How many streams are being captured.
  int Captures = 0;
};

/// Holds the state's lock while it lives.
class LockedState {
public:
  LockedState();
  CudaState *operator->() const;

private:
  std::lock_guard<std::recursive_mutex> Guard;
};

/// Shows the launch to the recorder, which has `Start` make it.
cudaError_t watchLaunch(const void *Function, dim3 Grid, dim3 Block, void **Arguments,
                        size_t SharedBytes, const std::function<cudaError_t()> &Start);

/// Has the recorder say why it leaves out the launch that is about to be made.
void missLaunch(const char *Why);

} // namespace cu2cl::recording

#endif
