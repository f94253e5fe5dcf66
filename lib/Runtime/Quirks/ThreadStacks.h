// The remedy for the quirk `small-thread-stacks`.

#ifndef CU2CL_RUNTIME_QUIRKS_THREADSTACKS_H
#define CU2CL_RUNTIME_QUIRKS_THREADSTACKS_H

#include "cu2cl/Target/Quirks.h"

#include <algorithm>

#include <pthread.h>
#include <sys/resource.h>

namespace cu2cl::runtime {

/// PoCL keeps the private arrays of a whole work-group on one thread's stack, and starts its
/// threads with the default size when devices are first listed. Only the pages that are used take
/// memory.
class LargeThreadStacks {
#ifdef __GLIBC__
public:
  LargeThreadStacks() {
    constexpr size_t Bytes = 256 << 20;
    rlimit AddressSpace{};
    pthread_getattr_default_np(&Defaults);
    pthread_attr_getstacksize(&Defaults, &Original);
    // The driver is not yet known.
    if (target::targetsWithQuirk(target::Quirk::SmallThreadStacks) &&
        getrlimit(RLIMIT_AS, &AddressSpace) == 0 && AddressSpace.rlim_cur == RLIM_INFINITY)
      resize(std::max(Original, Bytes));
  }
  LargeThreadStacks(const LargeThreadStacks &) = delete;
  LargeThreadStacks &operator=(const LargeThreadStacks &) = delete;
  ~LargeThreadStacks() {
    resize(Original);
    pthread_attr_destroy(&Defaults);
  }

private:
  void resize(size_t Bytes) {
    pthread_attr_setstacksize(&Defaults, Bytes);
    pthread_setattr_default_np(&Defaults);
  }

  pthread_attr_t Defaults{};
  size_t Original = 0;
#endif
};

} // namespace cu2cl::runtime

#endif
