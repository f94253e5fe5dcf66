// Replay launches kernels with the runtime's own code, so it runs what a built program would.

#ifndef CU2CL_LIB_REPLAY_RUNTIME_H
#define CU2CL_LIB_REPLAY_RUNTIME_H

#include "Device/Context.h"

#include <exception>

namespace cu2cl::replay {

/// Runs `Body` under the runtime's lock. Unlike the API, it lets a failure keep its reason.
template <class Function> void inRuntime(const Function &Body) {
  std::exception_ptr Thrown;
  runtime::quietApi([&] {
    try {
      Body();
    } catch (...) {
      Thrown = std::current_exception();
    }
  });
  if (Thrown)
    std::rethrow_exception(Thrown);
}

} // namespace cu2cl::replay

#endif
