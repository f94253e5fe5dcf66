// Finds the kernels for which the host code asks for much dynamic shared memory.

#ifndef CU2CL_LIB_FRONTEND_DECLS_SHAREDREQUESTS_H
#define CU2CL_LIB_FRONTEND_DECLS_SHAREDREQUESTS_H

#include "Unit.h"

namespace cu2cl::frontend {

/// Sets `MaySpill`. The runtime refuses such a request for any other kernel.
void noteSharedRequests(Unit &U);

} // namespace cu2cl::frontend

#endif
