// Instantiates the template kernels that Clang did not: those of --instantiate, and those that host
// code with errors launches.

#ifndef CU2CL_LIB_FRONTEND_DECLS_INSTANTIATIONS_H
#define CU2CL_LIB_FRONTEND_DECLS_INSTANTIATIONS_H

#include "Unit.h"

namespace cu2cl::frontend {

void instantiateRequested(Unit &U);

/// Reports an expression that is not the address of a kernel or a device variable.
std::vector<std::string> symbolsOfNameExpressions(Unit &U);

/// Reports each launch whose template arguments cannot be known.
void recoverLaunches(Unit &U, Severity OfLoss);

} // namespace cu2cl::frontend

#endif
