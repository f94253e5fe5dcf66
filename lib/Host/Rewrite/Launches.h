// Finds launches and kernel definitions by their tokens alone, which also works inside macros,
// templates and inactive branches.

#ifndef CU2CL_LIB_HOST_REWRITE_LAUNCHES_H
#define CU2CL_LIB_HOST_REWRITE_LAUNCHES_H

#include "Tokens.h"

#include <set>

namespace cu2cl::host {

/// Turns `kernel<<<grid, block>>>` into `CU2CL_LAUNCH(kernel, grid, block)`. A macro that holds
/// only the configuration loses its chevrons, and is passed to CU2CL_LAUNCH where it is used.
std::vector<Replacement> rewriteLaunches(const LexedText &Source,
                                         const std::set<std::string> &ConfigurationMacros);

bool isConfigurationMacro(const TokenRun &Run);

struct KernelDefinition {
  RawToken Qualifier;
  llvm::StringRef Name;
  /// The offset of the body's opening brace.
  size_t Body = 0;
};

std::vector<KernelDefinition> findKernelDefinitions(const LexedText &Source);

} // namespace cu2cl::host

#endif
