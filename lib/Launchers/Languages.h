// The writers for each language. `Support` is the part of its template that the plan needs.

#ifndef CU2CL_LIB_LAUNCHERS_LANGUAGES_H
#define CU2CL_LIB_LAUNCHERS_LANGUAGES_H

#include "Plan.h"

namespace cu2cl::launchers {

std::string writePython(const Plan &Work, llvm::StringRef Support);

/// Its names start with `Prefix` and an underscore.
std::string writeC(const Plan &Work, llvm::StringRef Support, const std::string &Prefix);

} // namespace cu2cl::launchers

#endif
