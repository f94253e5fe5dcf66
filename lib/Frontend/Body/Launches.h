// Launches from device code, which go into a queue for the host.

#ifndef CU2CL_LIB_FRONTEND_BODY_LAUNCHES_H
#define CU2CL_LIB_FRONTEND_BODY_LAUNCHES_H

#include "Body.h"

namespace cu2cl::frontend {

ir::Expr *deviceLaunch(Body &B, const clang::CUDAKernelCallExpr *E);

} // namespace cu2cl::frontend

#endif
