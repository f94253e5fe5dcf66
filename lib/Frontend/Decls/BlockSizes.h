// How large the blocks are in which the host code launches each kernel.

#ifndef CU2CL_LIB_FRONTEND_DECLS_BLOCKSIZES_H
#define CU2CL_LIB_FRONTEND_DECLS_BLOCKSIZES_H

#include "Unit.h"

namespace cu2cl::frontend {

/// Gives each kernel the largest size that a launch spells. No translation depends on it.
void noteBlockSizes(Unit &U);

} // namespace cu2cl::frontend

#endif
