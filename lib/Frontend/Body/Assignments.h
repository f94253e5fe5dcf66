// Assignments, increments and decrements. In C++ they yield their target; in C, only a value.

#ifndef CU2CL_LIB_FRONTEND_BODY_ASSIGNMENTS_H
#define CU2CL_LIB_FRONTEND_BODY_ASSIGNMENTS_H

#include "Body.h"

namespace cu2cl::frontend {

/// An assignment, increment or decrement. Yields its value, or with `AsPlace` its target.
ir::Expr *modify(Body &B, const clang::Expr *E, bool AsPlace);

} // namespace cu2cl::frontend

#endif
