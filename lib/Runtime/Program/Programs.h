// The programs and kernel objects of one context.

#ifndef CU2CL_RUNTIME_PROGRAM_PROGRAMS_H
#define CU2CL_RUNTIME_PROGRAM_PROGRAMS_H

#include "Build.h"
#include "Failure.h"

#include <unordered_map>

namespace cu2cl::runtime {

/// What a launch needs of a kernel object.
struct KernelVariant : BuildVariant {
  /// The indices of the pointers that are null. NVIDIA's driver takes no null SVM pointer, and no
  /// buffer, null or not, for a parameter that once had an SVM pointer.
  std::vector<cl_uint> NullPointers;

  bool operator==(const KernelVariant &Other) const {
    return BuildVariant::operator==(Other) && NullPointers == Other.NullPointers;
  }
};

/// Remembers its arguments, and sets only those that change.
class KernelObject {
public:
  KernelObject(const BuiltModule &From, const KernelInfo &Info, KernelVariant Variant);

  cl_kernel handle() const { return Handle.get(); }
  const KernelVariant &variant() const { return Variant; }
  const target::Target &codeTarget() const { return CodeTarget; }

  /// Call this before setting arguments, with MemoryPool::generation.
  void forgetArgumentsUnless(uint64_t SameGeneration);

  void setValue(cl_uint Index, const void *Bytes, size_t Size);
  void setLocalMemory(cl_uint Index, size_t Size);

  /// Without SVM the pointer is null, or the start of its block.
  void setMemory(cl_uint Index, DevicePointer Pointer);

private:
  /// Returns false if these are the bytes that were last remembered.
  bool remember(cl_uint Index, const void *Bytes, size_t Size);
  void checkArgument(cl_uint Index, cl_int Status);

  Owned<cl_kernel> Handle;
  const KernelInfo &Info;
  KernelVariant Variant;
  const target::Target &CodeTarget;
  std::vector<std::string> Arguments;
  std::vector<bool> TakesPlainAddress;
  uint64_t Generation = 0;
};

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
