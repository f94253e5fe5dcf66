// Notes how an instantiation came from its template. All of it does nothing without `--split`.

#ifndef CU2CL_LIB_FRONTEND_DECLS_TEMPLATES_H
#define CU2CL_LIB_FRONTEND_DECLS_TEMPLATES_H

#include "Body/Body.h"

namespace cu2cl::frontend {

/// Notes the arguments of `D` and of the templates around it.
void noteArguments(Unit &U, const clang::Decl *D, ir::Entity &Out);

/// `Ty`, under the name of the parameter that `Written` stands for, if it does.
const ir::Type *withParameterName(Unit &U, const ir::Type *Ty, clang::QualType Written);

/// Gives the number in `Value` its parameter's name, if `E` stands for one.
void noteParameter(Unit &U, const clang::Expr *E, ir::Expr *Value);

/// Notes that only one side is translated. `Then` and `Else` are statements, or null.
void noteDecision(Body &B, const clang::Expr *Condition, bool Holds, clang::SourceLocation At,
                  const clang::Stmt *Then = nullptr, const clang::Stmt *Else = nullptr);

} // namespace cu2cl::frontend

#endif
