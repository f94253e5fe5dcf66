// Builds a module for a device, or loads it from the cache.

#ifndef CU2CL_RUNTIME_PROGRAM_BUILD_H
#define CU2CL_RUNTIME_PROGRAM_BUILD_H

#include "Module.h"

#include <set>

namespace cu2cl::runtime {

/// How a module must be built for a launch.
struct BuildVariant {
  /// With the kernels that buildOffsetKernels adds.
  bool WithOffsets = false;
  /// The registers that a thread may use on NVIDIA's driver, or 0 for no limit.
  unsigned Registers = 0;

  auto fields() const { return std::pair(WithOffsets, Registers); }
  bool operator==(const BuildVariant &Other) const { return fields() == Other.fields(); }
  bool operator<(const BuildVariant &Other) const { return fields() < Other.fields(); }
};

struct BuiltModule {
  Owned<cl_program> Program;
  /// The pointer parameters that take their address as a number, by their names in PTX.
  std::set<std::string> PlainAddresses;
};

/// Fails with cudaErrorNoKernelImageForDevice and the driver's log.
BuiltModule buildModule(cl_context Handle, const Device &Target, const Module &Unit,
                        BuildVariant Variant);

} // namespace cu2cl::runtime

#endif
