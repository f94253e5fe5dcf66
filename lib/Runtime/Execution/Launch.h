// Kernel launches.

#ifndef CU2CL_RUNTIME_EXECUTION_LAUNCH_H
#define CU2CL_RUNTIME_EXECUTION_LAUNCH_H

#include "Program/Module.h"

#include <array>
#include <functional>

namespace cu2cl::runtime {

class Mirror;
class Stream;

struct Launch {
  Kernel Target;
  dim3 Grid, Block;
  size_t SharedBytes;
  /// The address of each CUDA argument.
  void *const *Arguments;
  /// What get_global_offset gives. CUDA has none; `cu2cl verify` steers its probes with it.
  std::array<size_t, 3> GlobalOffset = {};
};

/// Fails, with the reason, if no device like this could run it.
void validate(const Launch &Operation, const Device &Target);

void run(Stream &Target, const Launch &Operation);

/// Runs the commands that `Enqueue` adds, which use these copies of host memory, and waits for
/// them.
void runOnMirrors(Stream &Target, const std::vector<Mirror *> &Mirrors,
                  const std::function<void()> &Enqueue);

} // namespace cu2cl::runtime

#endif
