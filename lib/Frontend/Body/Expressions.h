// Prvalues: literals and operators.

#ifndef CU2CL_LIB_FRONTEND_BODY_EXPRESSIONS_H
#define CU2CL_LIB_FRONTEND_BODY_EXPRESSIONS_H

#include "Body.h"

namespace cu2cl::frontend {

/// The value of a prvalue, or the one that a glvalue holds.
ir::Expr *value(Body &B, const clang::Expr *E);
ir::Expr *condition(Body &B, const clang::Expr *E);
ir::Expr *binary(Body &B, const clang::BinaryOperator *E);
ir::Expr *select(Body &B, const clang::AbstractConditionalOperator *E,
                 llvm::function_ref<ir::Expr *(const clang::Expr *)> Arm);
ir::Expr *effectsOf(Body &B, const clang::Expr *E);
/// Evaluates `E` for its effects.
void discard(Body &B, const clang::Expr *E, ir::Block &Out);

/// The value of a condition that holds nothing but numbers.
std::optional<bool> decidedBy(const ir::Expr *Condition);
/// What else the template's arguments make of `E`. `Condition`, its translation, becomes that
/// value, and a pass drops the other side.
std::optional<bool> decideLater(Body &B, const clang::Expr *E, ir::Expr *&Condition);

} // namespace cu2cl::frontend

#endif
