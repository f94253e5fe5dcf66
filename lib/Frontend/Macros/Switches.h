// Finds what -D could change through the user's #if directives.

#ifndef CU2CL_LIB_FRONTEND_MACROS_SWITCHES_H
#define CU2CL_LIB_FRONTEND_MACROS_SWITCHES_H

#include "Conditionals.h"
#include "MacroLog.h"
#include "Relevance.h"

namespace cu2cl::frontend {

struct Switches {
  /// Definitions that give way to -D and do nothing else, as after `#ifndef N`.
  llvm::DenseSet<const clang::MacroInfo *> Defaults;
  /// The other conditionals whose outcome bears on the kernels. Include guards are not among them.
  std::vector<const Conditional *> Deciding;
};

/// The uses in `Macros` must already say whether they are idle.
Switches findSwitches(const clang::Preprocessor &PP, const ConditionalLog &Conditionals,
                      const MacroLog &Macros, const Relevance &Source);

} // namespace cu2cl::frontend

#endif
