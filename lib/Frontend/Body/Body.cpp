#include "Body.h"

using namespace clang;

namespace cu2cl::frontend {

const ir::Type *Body::typeOf(const clang::Expr *E) { return U.type(E->getType(), E->getExprLoc()); }

ir::Expr *Body::refuse(const DiagnosticKind &Kind, const clang::Expr *E, std::string Message) {
  U.refuse(Kind, E->getExprLoc(), std::move(Message));
  const ir::Type *Ty =
      E->containsErrors() || !U.isRepresentable(E->getType()) ? M.intType() : typeOf(E);
  return M.ref(M.variable("refused", Ty));
}

ir::Expr *Body::unsupported(const clang::Expr *E) {
  if (isa<CXXThrowExpr>(E))
    return refuse(diag::DeviceExceptions, E, "device code cannot throw exceptions");
  if (isa<CXXTypeidExpr, CXXDynamicCastExpr>(E))
    return refuse(diag::DeviceRtti, E, "device code has no run-time type information");
  return refuse(diag::UnsupportedConstruct, E, describe(E) + " cannot be translated");
}

} // namespace cu2cl::frontend
