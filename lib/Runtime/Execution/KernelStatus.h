// The word in which kernels report a failure: the `status` parameter of docs/manifest.md.

#ifndef CU2CL_RUNTIME_EXECUTION_KERNELSTATUS_H
#define CU2CL_RUNTIME_EXECUTION_KERNELSTATUS_H

#include "Program/Module.h"

#include <functional>
#include <set>

namespace cu2cl::runtime {

class Context;
class Stream;

class KernelStatus {
public:
  explicit KernelStatus(Context &Owner) : Owner(Owner) {}

  DevicePointer word();

  /// Notes the launch of a kernel that was given the word.
  void watch(const KernelInfo &Kernel) { Suspects.insert(&Kernel); }

  /// Submits a read of the word. Once that has ended, any thread can ask the result for the error.
  std::function<cudaError_t()> sample(Stream &Reader);

  /// Fails for good if a kernel has.
  void check();

private:
  std::string suspectNames() const;

  Context &Owner;
  Storage Word;
  /// The kernels that are not yet known to have ended well.
  std::set<const KernelInfo *> Suspects;
};

} // namespace cu2cl::runtime

#endif
