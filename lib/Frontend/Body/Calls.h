// Calls of functions that have a body, directly or through a pointer or a vtable.

#ifndef CU2CL_LIB_FRONTEND_BODY_CALLS_H
#define CU2CL_LIB_FRONTEND_BODY_CALLS_H

#include "Body.h"

namespace cu2cl::frontend {

ir::Expr *argument(Body &B, const clang::Expr *E);
ir::Expr *invoke(Body &B, ir::Function *Callee, llvm::ArrayRef<ir::Expr *> Leading,
                 llvm::ArrayRef<const clang::Expr *> Arguments);
/// A call that returns a reference yields the pointer. `Result` is for one that needs a place.
ir::Expr *call(Body &B, const clang::CallExpr *E, ir::Expr *Result = nullptr);

} // namespace cu2cl::frontend

#endif
