// Turns the arguments of a CUDA launch into those of an OpenCL kernel.

#ifndef CU2CL_RUNTIME_EXECUTION_KERNELARGUMENTS_H
#define CU2CL_RUNTIME_EXECUTION_KERNELARGUMENTS_H

#include "ImageArguments.h"
#include "Program/Programs.h"

namespace cu2cl::runtime {

class KernelArguments {
public:
  /// Finds the memory behind each pointer, and takes managed memory away from the host.
  KernelArguments(Context &Owner, const Launch &Operation);

  /// For the parameters whose memory belongs to one launch.
  void supply(ParameterKind Kind, DevicePointer Memory);
  std::array<cl_ulong, 4> SpillWindow = {};

  /// A kernel object that has these arguments.
  KernelObject &bind();

  /// These come before the kernel is submitted, and after.
  void prepareImages(Stream &Target) { AllImages.prepare(Target, Operation); }
  void updateImages(Stream &Target);

  bool needOffsets() const { return Variant.WithOffsets; }

  /// The copies that stand in for host memory. The launch must upload and download them.
  const std::vector<Mirror *> &mirrors() const { return Mirrors; }

private:
  DevicePointer resolve(const ParameterInfo &Parameter, cl_uint Index);
  DevicePointer resolvePointer(const void *Address);
  DevicePointer reach(Allocation &Memory, const void *Address);
  bool sharesMemoryAcrossTypes() const;
  bool needsMirror(const Allocation &Memory) const;
  bool needsOffset(DevicePointer Pointer) const;
  DevicePointer anchorOf(DevicePointer Pointer);
  void redirectEmbeddedPointers(cl_uint Index, size_t Size);
  void prepareStoredPointers();
  bool needsSecondObject() const;
  void setMemory(KernelObject &Object, cl_uint Index, DevicePointer Pointer);

  Context &Owner;
  const Launch &Operation;
  KernelVariant Variant;
  /// For each parameter that takes memory.
  std::vector<DevicePointer> Pointers;
  /// The value arguments that had to be changed.
  std::map<cl_uint, std::string> Redirected;
  std::vector<Mirror *> Mirrors;
  ImageArguments AllImages;
  /// For the quirk `lone-buffer-image`.
  bool HasBuffer = false;
  Owned<cl_mem> SecondObject;
};

} // namespace cu2cl::runtime

#endif
