// Calls that do not become calls: rows of the built-in table, and what the compiler itself knows.

#ifndef CU2CL_LIB_FRONTEND_BODY_BUILTINS_H
#define CU2CL_LIB_FRONTEND_BODY_BUILTINS_H

#include "Body.h"

namespace cu2cl::frontend {

/// Null unless the translator itself knows the function.
ir::Expr *builtinCall(Body &B, const clang::CallExpr *E, const clang::FunctionDecl *Callee);

} // namespace cu2cl::frontend

#endif
