// The programs and kernel objects of one context.

#ifndef CU2CL_RUNTIME_PROGRAM_PROGRAMS_H
#define CU2CL_RUNTIME_PROGRAM_PROGRAMS_H

#include "Failure.h"
#include "KernelObject.h"

#include <unordered_map>

namespace cu2cl::runtime {

class Programs {
public:
  Programs(cl_context Handle, const Device &Target) : Handle(Handle), Target(Target) {}

  /// Builds it the first time. A failure is remembered too.
  const BuiltModule &program(const Module &Unit, BuildVariant Variant);

  /// Builds whole modules, several at a time. A failure shows when the module is asked for.
  void buildTogether(const std::vector<const Module *> &Units);

  KernelObject &kernel(const Kernel &Wanted, KernelVariant Variant);

  /// Releases the module's programs and kernel objects.
  void forget(const Module &Unit);

  /// From now on the kernel comes from a build that fits `Threads` threads into a block. False if
  /// it already did, or if the driver has no such setting.
  bool limitRegisters(const Kernel &Wanted, size_t Threads);

  /// A driver may choose the size of sub-groups for each kernel. If these cannot hold its warps, it
  /// comes from a plain build from now on, and the result is true.
  bool giveUpNarrowSubGroups(const Kernel &Wanted, const KernelObject &Object,
                             const std::array<size_t, 3> &Block);

  /// Whether the module's warps need each row of a block to be whole warps.
  bool needsRows(const Module &Unit);

private:
  struct Outcome {
    BuiltModule Result;
    Failure Error;
  };

  const BuiltModule &programWith(const Kernel &Wanted, BuildVariant Variant);
  bool isWorthBuildingAlone(const Module &Unit);

  cl_context Handle;
  const Device &Target;
  std::map<const Module *, size_t> BuiltAlone;
  std::map<std::pair<const Module *, BuildVariant>, Outcome> Built;
  std::unordered_map<const KernelInfo *, std::deque<KernelObject>> Kernels;
  std::map<const KernelInfo *, unsigned> RegisterLimits;
  std::set<const KernelInfo *> PlainKernels;
  std::map<const Module *, bool> NeedsRows;
};

} // namespace cu2cl::runtime

#endif
