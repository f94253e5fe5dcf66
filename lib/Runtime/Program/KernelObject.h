// A driver's kernel, built in the way that a launch needs.

#ifndef CU2CL_RUNTIME_PROGRAM_KERNELOBJECT_H
#define CU2CL_RUNTIME_PROGRAM_KERNELOBJECT_H

#include "Build.h"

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

} // namespace cu2cl::runtime

#endif
