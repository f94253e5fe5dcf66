// OpenCL C has no 128-bit integers. They become a struct, and their operators calls of the
// functions in cu2cl/wide_integers.h.

#ifndef CU2CL_LIB_FRONTEND_BODY_WIDEINTEGERS_H
#define CU2CL_LIB_FRONTEND_BODY_WIDEINTEGERS_H

#include "Body.h"

namespace cu2cl::frontend {

/// An index or a count, in at most 64 bits.
ir::Expr *narrowed(ir::Module &M, ir::Expr *Value, clang::QualType T);
/// The new value of the target of a compound assignment, an increment or a decrement.
ir::Expr *wideUpdate(Body &B, const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand);
/// Null unless `E` computes with a 128-bit integer.
ir::Expr *wideOperation(Body &B, const clang::Expr *E);

} // namespace cu2cl::frontend

#endif
