// Constant expressions.

#ifndef CU2CL_LIB_FRONTEND_BODY_CONSTANTS_H
#define CU2CL_LIB_FRONTEND_BODY_CONSTANTS_H

#include "Body.h"

namespace cu2cl::frontend {

ir::Expr *fold(Body &B, const clang::Expr *E);
/// A constant expression of C: as written where C allows, and otherwise its value.
ir::Expr *constant(Body &B, const clang::Expr *E);
/// The same, for where C also forbids floating point.
ir::Expr *integerConstant(Body &B, const clang::Expr *E);
/// Constant in C++, or once specialised arguments have become macros.
bool isBuildTimeConstant(const Body &B, const clang::Expr *E);
ir::Expr *measure(Body &B, const clang::UnaryExprOrTypeTraitExpr *E);

} // namespace cu2cl::frontend

#endif
