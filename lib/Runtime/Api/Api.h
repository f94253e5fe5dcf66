// The way into the runtime, which every function of the API takes.
//
// One lock guards all of the runtime's state. Only an `Unlocked` scope lets go of it, and only to
// wait for the device at the end of a call.

#ifndef CU2CL_RUNTIME_API_API_H
#define CU2CL_RUNTIME_API_API_H

#include "Failure.h"

namespace cu2cl::runtime {

cudaError_t runApiCall(const char *Name, void (*Run)(const void *), const void *Body);

/// Makes a failure this thread's last error, and returns `Result`.
cudaError_t rememberError(cudaError_t Result);

/// Runs `Body` under the lock, and returns how it failed. A call with a name is traced.
template <class Function> cudaError_t apiWithoutLastError(const char *Name, const Function &Body) {
  auto Run = [](const void *Erased) { (*static_cast<const Function *>(Erased))(); };
  return runApiCall(Name, Run, &Body);
}

template <class Function> cudaError_t api(const char *Name, const Function &Body) {
  return rememberError(apiWithoutLastError(Name, Body));
}

/// For what is not the program's own call.
template <class Function> void quietApi(const Function &Body) {
  apiWithoutLastError(nullptr, Body);
}

class Unlocked {
public:
  Unlocked();
  Unlocked(const Unlocked &) = delete;
  Unlocked &operator=(const Unlocked &) = delete;
  ~Unlocked();
};

/// Makes this thread wait for the devices when it ends. For the main thread that is before any
/// static destructor, so before a driver starts to shut down under a running kernel.
void waitForDevicesAtThreadExit();

} // namespace cu2cl::runtime

#endif
