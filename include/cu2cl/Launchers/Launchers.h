// Writes host code that builds and launches a translation's kernels, from its manifest alone.

#ifndef CU2CL_LAUNCHERS_LAUNCHERS_H
#define CU2CL_LAUNCHERS_LAUNCHERS_H

#include "cu2cl/Support/Diagnostics.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace cu2cl {

enum class HostLanguage { Python, C };

struct LauncherInput {
  /// The CUDA file, for diagnostics. Names in C start with its stem.
  llvm::StringRef Path;
  llvm::StringRef Manifest, OpenCL;
};

/// A PyOpenCL module, or a header for C and C++. Warns of each kernel that it cannot launch.
std::optional<std::string> writeLaunchers(HostLanguage Language, const LauncherInput &Input,
                                          Diagnostics &Diags);

} // namespace cu2cl

#endif
