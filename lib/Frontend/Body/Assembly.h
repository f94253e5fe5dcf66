// Inline PTX, as far as C++ has a part in it.

#ifndef CU2CL_LIB_FRONTEND_BODY_ASSEMBLY_H
#define CU2CL_LIB_FRONTEND_BODY_ASSEMBLY_H

#include "Body.h"

namespace cu2cl::frontend {

void assembly(Body &B, const clang::GCCAsmStmt *S, ir::Block &Out);

} // namespace cu2cl::frontend

#endif
