// The driver API's contexts. Those of one device share its memory and streams. Each owns what was
// allocated and loaded in it.

#ifndef CU2CL_RUNTIME_DRIVER_CONTEXTS_H
#define CU2CL_RUNTIME_DRIVER_CONTEXTS_H

#include "Driver.h"
#include "Memory/Allocation.h"

#include <set>

namespace cu2cl::runtime {

struct DriverContext {
  int Ordinal;
  unsigned Flags = 0;
  bool IsPrimary = false;
  /// The runtime API can free them too.
  std::map<void *, std::weak_ptr<Allocation>> Allocations = {};
  std::set<CUmodule> Modules = {};
};

/// The top of this thread's stack, or else the primary context of the runtime API's device.
std::shared_ptr<DriverContext> currentDriverContext();

std::shared_ptr<DriverContext> primaryContext(int Ordinal);

/// Fails with CUDA_ERROR_INVALID_CONTEXT.
std::shared_ptr<DriverContext> findDriverContext(CUcontext Handle);

inline CUcontext handleOf(const std::shared_ptr<DriverContext> &Known) {
  return reinterpret_cast<CUcontext>(Known.get());
}

} // namespace cu2cl::runtime

#endif
