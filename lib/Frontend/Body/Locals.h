// Declarations inside a function.

#ifndef CU2CL_LIB_FRONTEND_BODY_LOCALS_H
#define CU2CL_LIB_FRONTEND_BODY_LOCALS_H

#include "Body.h"

namespace cu2cl::frontend {

void declarations(Body &B, const clang::DeclStmt *S, ir::Block &Out);
ir::Variable *localVariable(Body &B, const clang::VarDecl *D, const ir::Type *Ty);
void declare(Body &B, const clang::VarDecl *D, ir::Block &Out);
bool isOnlyRead(const Body &B, const clang::ValueDecl *D);

} // namespace cu2cl::frontend

#endif
