// Questions about Clang's AST that need no state.

#ifndef CU2CL_LIB_FRONTEND_SYNTAX_H
#define CU2CL_LIB_FRONTEND_SYNTAX_H

#include "Clang.h"
#include "cu2cl/IR/Tree.h"

namespace cu2cl::frontend {

/// `E` without one layer that means nothing at run time, such as parentheses; or null.
const clang::Expr *unwrap(const clang::Expr *E);
const clang::Expr *unwrapAll(const clang::Expr *E);

bool anyNode(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt *)> Matches);

/// The operation of a binary or compound assignment operator.
ir::Op operationOf(clang::BinaryOperatorKind Kind);

/// The argument, if `E` is std::move or another call that only changes its type.
const clang::Expr *forwardedArgument(const clang::Expr *E);

/// C++20's `Point p(1, 2)` for an aggregate becomes `Point p{1, 2}`.
void replaceParenthesizedLists(const clang::ASTContext &Context, clang::Stmt *Root);

/// Of a call or a construction.
template <class Call> llvm::ArrayRef<const clang::Expr *> argumentsOf(const Call *E) {
  return {E->getArgs(), E->getNumArgs()};
}

/// The built-in array inside a std::array, or null for any other type.
const clang::FieldDecl *elementsOfStdArray(clang::QualType T);

/// What a message calls the construct.
std::string describe(const clang::Stmt *S);

} // namespace cu2cl::frontend

#endif
