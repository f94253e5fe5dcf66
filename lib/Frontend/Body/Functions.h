// What a function's body starts and ends with.

#ifndef CU2CL_LIB_FRONTEND_BODY_FUNCTIONS_H
#define CU2CL_LIB_FRONTEND_BODY_FUNCTIONS_H

#include "Unit.h"

namespace cu2cl::frontend {

/// Gives `F` the body of `D`.
void defineFunction(Unit &U, const clang::FunctionDecl *D, ir::Function *F);

} // namespace cu2cl::frontend

#endif
