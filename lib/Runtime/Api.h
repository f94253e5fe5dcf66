// The way into the runtime, which every function of the API takes.
//
// One lock guards all of the runtime's state. Only an `Unlocked` scope lets go of it, and only to
// wait for the device at the end of a call.

#ifndef CU2CL_RUNTIME_API_H
#define CU2CL_RUNTIME_API_H

#include "Failure.h"

namespace cu2cl::runtime {

cudaError_t runApiCall(const char *Name, void (*Run)(const void *), const void *Body);

/// Runs `Body` under the lock. A failure becomes the result and this thread's last error.
template <class Function> cudaError_t api(const char *Name, const Function &Body) {
  auto Run = [](const void *Erased) { (*static_cast<const Function *>(Erased))(); };
  return runApiCall(Name, Run, &Body);
}

/// The same, for what is not the program's own call and so stays out of the trace.
template <class Function> void quietApi(const Function &Body) { api(nullptr, Body); }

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
