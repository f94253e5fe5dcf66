// Glvalues: where an object is, and reading it.

#ifndef CU2CL_LIB_FRONTEND_BODY_PLACES_H
#define CU2CL_LIB_FRONTEND_BODY_PLACES_H

#include "Body.h"

namespace cu2cl::frontend {

ir::Expr *placeAfter(ir::Module &M, ir::Block Before, ir::Expr *Place);
/// The same place, but one that can be copied and evaluated again.
ir::Expr *stabilize(ir::Module &M, ir::Expr *Place, ir::Block &Out);
ir::Expr *place(Body &B, const clang::Expr *E);
/// For a function, its number.
ir::Expr *address(Body &B, const clang::Expr *E);
ir::Expr *locate(Body &B, const clang::Expr *E);
ir::Expr *load(Body &B, const clang::Expr *E);
/// The value of a name that needs no storage, or null.
ir::Expr *namedValue(Body &B, const clang::ValueDecl *D);
ir::Expr *objectOf(Body &B, const clang::MemberExpr *E);
/// The storage of a member. For a reference, that is the pointer.
ir::Expr *fieldOf(Unit &U, ir::Expr *Object, const clang::FieldDecl *Field);

} // namespace cu2cl::frontend

#endif
