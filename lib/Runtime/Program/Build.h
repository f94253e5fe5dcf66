// Builds a module for a device, or loads it from the cache.

#ifndef CU2CL_RUNTIME_PROGRAM_BUILD_H
#define CU2CL_RUNTIME_PROGRAM_BUILD_H

#include "Device/CodePath.h"
#include "Module.h"

#include <array>
#include <set>
#include <tuple>

namespace cu2cl::runtime {

/// How a module must be built for a launch.
struct BuildVariant {
  /// With the kernels that buildOffsetKernels adds.
  bool WithOffsets = false;
  /// Pointers to different types lead into one allocation.
  bool MayAlias = false;
  /// Without native paths.
  bool Plain = false;
  /// The registers that a thread may use, or 0 for no limit.
  unsigned Registers = 0;
  /// The shape of a block that is launched as one row, or zeros.
  std::array<unsigned, 3> RowOf = {};
  /// The one kernel that is compiled, or null for all.
  const KernelInfo *Only = nullptr;

  auto fields() const { return std::tuple(WithOffsets, MayAlias, Plain, Registers, RowOf, Only); }
  bool operator==(const BuildVariant &Other) const { return fields() == Other.fields(); }
  bool operator<(const BuildVariant &Other) const { return fields() < Other.fields(); }
};

struct BuiltModule {
  Owned<cl_program> Program;
  /// The pointer parameters that take their address as a number, by their names in PTX.
  std::set<std::string> PlainAddresses;
  CodePath Path;
};

/// Warns, or fails with cudaErrorNoKernelImageForDevice, if the module lacks the device's own code.
CodePath pathFor(const Device &Target, const Manifest &Contents, bool Plain);

/// Only the constructor needs the runtime's lock.
class Build {
public:
  Build(cl_context Handle, const Device &Target, const Module &Unit, BuildVariant Variant);

  /// Has no program if the cache has none.
  BuiltModule load() const;

  /// Loads it or else compiles it. Fails with cudaErrorNoKernelImageForDevice and the driver's log.
  BuiltModule run() const;

private:
  Owned<cl_program> compile(const std::string &Source, const std::string &MoreOptions) const;

  cl_context Handle;
  const Device &Target;
  const Module &Unit;
  BuildVariant Variant;
  CodePath Path;
  std::string Options, Prefix, Subject;
  /// The folder is empty if the program is not to be cached.
  std::string Folder, Key;
};

} // namespace cu2cl::runtime

#endif
