// An address in OpenCL's constant memory means nothing to the host or to another program. So a
// constant variable whose address a kernel may store in global memory is put in global memory too.

#ifndef CU2CL_LIB_FRONTEND_DECLS_ESCAPES_H
#define CU2CL_LIB_FRONTEND_DECLS_ESCAPES_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::frontend {

void giveEscapingConstantsAnAddress(ir::Module &M);

} // namespace cu2cl::frontend

#endif
