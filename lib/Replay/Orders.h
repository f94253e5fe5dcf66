// Runs a kernel's threads in other orders. No API offers that, so a second build of the file has
// the work-item functions hand out the numbers differently, as the launch's global offset says.

#ifndef CU2CL_LIB_REPLAY_ORDERS_H
#define CU2CL_LIB_REPLAY_ORDERS_H

#include "Execution/Launch.h"
#include "Runtime.h"

namespace cu2cl::replay {

/// The first is the reverse order, which swaps every pair of threads. The rest are shuffles.
constexpr unsigned OrderCount = 7;

constexpr const char *BuildOptionsVariable = "CU2CL_BUILD_OPTIONS";

class Reordering {
public:
  /// Registers the modules, which must come before the device's first use.
  Reordering(const std::string &Manifest, const std::string &Source);

  /// Builds the code. It must be called before these launches, and changes CU2CL_BUILD_OPTIONS.
  void prepare(runtime::Context &Owner);

  /// This also leaves other bytes in shared memory for each order.
  runtime::Launch inOrder(runtime::Context &Owner, const runtime::Launch &Plain, unsigned Order);

  /// Each two in a row together run every thread once.
  std::vector<runtime::Launch> halves(const runtime::Launch &Plain, bool SplitBlocks) const;

private:
  runtime::Launch variant(const runtime::Launch &Plain, size_t Mode) const;
  void soilSharedMemory(runtime::Context &Owner, unsigned Order);

  /// Two copies of the file, since each is built only once.
  runtime::Module &Native, &Portable;
  runtime::Module &Soiler, *Code = nullptr;
  /// Whether lanes go by the numbers of threads, and not by the hardware's.
  bool EmulatesLanes = true;
};

} // namespace cu2cl::replay

#endif
