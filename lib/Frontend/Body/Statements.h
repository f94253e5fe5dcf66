// Statements, with their comments.

#ifndef CU2CL_LIB_FRONTEND_BODY_STATEMENTS_H
#define CU2CL_LIB_FRONTEND_BODY_STATEMENTS_H

#include "Body.h"

namespace cu2cl::frontend {

void statement(Body &B, const clang::Stmt *S, ir::Block &Out);
void statements(Body &B, const clang::CompoundStmt *S, ir::Block &Out);

} // namespace cu2cl::frontend

#endif
