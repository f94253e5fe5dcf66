// new and delete.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_HEAP_H
#define CU2CL_LIB_FRONTEND_OBJECTS_HEAP_H

#include "Body/Body.h"

namespace cu2cl::frontend {

ir::Expr *newExpression(Body &B, const clang::CXXNewExpr *E);
/// Returns an object's memory to the heap, or to its class's own operator delete.
ir::Expr *release(Unit &U, ir::Expr *Pointer, const clang::FunctionDecl *Operator,
                  clang::QualType Object);
ir::Expr *deleteExpression(Body &B, const clang::CXXDeleteExpr *E);

} // namespace cu2cl::frontend

#endif
