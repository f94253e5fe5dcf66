// Conversions, written or implicit.

#ifndef CU2CL_LIB_FRONTEND_BODY_CASTS_H
#define CU2CL_LIB_FRONTEND_BODY_CASTS_H

#include "Body.h"

namespace cu2cl::frontend {

ir::Expr *convertNumber(Body &B, ir::Expr *Value, const ir::Type *To);
ir::Expr *castValue(Body &B, const clang::CastExpr *E);
ir::Expr *castPlace(Body &B, const clang::CastExpr *E);

} // namespace cu2cl::frontend

#endif
