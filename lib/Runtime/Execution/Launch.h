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
  /// A plain launch of the host's, a cooperative one, or one that a kernel has queued.
  enum class Origin { Unknown, Plain, Cooperative, Device };

  Kernel Target;
  dim3 Grid, Block;
  size_t SharedBytes;
  /// The address of each CUDA argument.
  void *const *Arguments;
  /// What get_global_offset gives. CUDA has none; `cu2cl verify` steers its probes with it.
  std::array<size_t, 3> GlobalOffset = {};
  Origin From = Origin::Unknown;

  uint64_t blocks() const { return uint64_t(Grid.x) * Grid.y * Grid.z; }
  size_t threadsInBlock() const { return size_t(Block.x) * Block.y * Block.z; }
};

/// Fails, with the reason, if no device like this could run it.
void validate(const Launch &Operation, const Device &Target);

void run(Stream &Target, const Launch &Operation);

/// Runs the commands that `Enqueue` adds, which use these copies of host memory, and waits for
/// them if there is any.
void runOnMirrors(Stream &Target, const std::vector<Mirror *> &Mirrors,
                  const std::function<void()> &Enqueue);

/// Keeps a failure from freeing memory that the stream's commands still use.
class DrainOnExit {
public:
  explicit DrainOnExit(Stream &Target) : Target(Target) {}
  DrainOnExit(const DrainOnExit &) = delete;
  DrainOnExit &operator=(const DrainOnExit &) = delete;
  ~DrainOnExit();

private:
  Stream &Target;
};

} // namespace cu2cl::runtime

#endif
