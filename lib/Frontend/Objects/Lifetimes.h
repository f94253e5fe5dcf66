// Making temporaries, and destroying objects.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_LIFETIMES_H
#define CU2CL_LIB_FRONTEND_OBJECTS_LIFETIMES_H

#include "Body/Body.h"

namespace cu2cl::frontend {

ir::Expr *spill(ir::Module &M, ir::Expr *Value);
/// The place of a new object that holds the prvalue `E`.
ir::Expr *materialize(Body &B, const clang::Expr *E, bool LivesToEndOfScope = false);
void destroy(Unit &U, ir::Expr *Object, clang::QualType T, clang::SourceLocation At,
             ir::Block &Out);

} // namespace cu2cl::frontend

#endif
