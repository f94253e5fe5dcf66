// Lets kernels use host memory that their device cannot reach.

#ifndef CU2CL_RUNTIME_MEMORY_MIRROR_H
#define CU2CL_RUNTIME_MEMORY_MIRROR_H

#include "Storage.h"

namespace cu2cl::runtime {

class Context;

/// A copy in device memory, for the length of one launch. Only the bytes that the kernel changed
/// are copied back, so what other threads and streams write to the same memory meanwhile survives.
class Mirror {
public:
  Mirror(Context &Owner, char *Host, size_t Size);

  DevicePointer memory() const { return *Copy; }

  /// Before the launch.
  void upload();

  /// After the kernel has ended.
  void download();

private:
  Context &Owner;
  char *Host;
  size_t Size;
  Storage Copy;
  /// What the copy holds, and room for what a kernel made of it.
  std::vector<char> Before, After;
};

} // namespace cu2cl::runtime

#endif
