// Questions about Clang's AST that need no state.

#ifndef CU2CL_LIB_FRONTEND_SYNTAX_H
#define CU2CL_LIB_FRONTEND_SYNTAX_H

#include "Clang.h"
#include "cu2cl/IR/Tree.h"

namespace cu2cl::frontend {

/// `E` without one layer that means nothing at run time, such as parentheses; or null.
const clang::Expr *unwrap(const clang::Expr *E);
const clang::Expr *unwrapAll(const clang::Expr *E);

/// A default construction that leaves the object as it is.
bool isEmptyConstruction(const clang::Expr *E);

bool anyNode(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt *)> Matches);

/// The operation of a binary or compound assignment operator.
ir::Op operationOf(clang::BinaryOperatorKind Kind);

/// The argument, if `E` is std::move or another call that only changes its type.
const clang::Expr *forwardedArgument(const clang::Expr *E);

/// An initialiser that the source leaves out, and that only writes zeros.
bool isZeroInitializer(const clang::Expr *E);

/// False for a list whose array, if it were longer, would get elements that are not zeros.
bool growsWithZeros(const clang::Expr *Initializer);

/// A class that cannot be copied bit by bit is passed and returned through a pointer.
bool isPassedByAddress(clang::QualType T);

/// Whether the constructor can return its object, since it keeps no pointer into it.
bool constructsByValue(const clang::CXXConstructorDecl *D);

/// Null unless `D` has a `this`.
const clang::CXXMethodDecl *asInstanceMethod(const clang::FunctionDecl *D);
/// Whether `D` is a constructor that returns its object.
bool returnsConstructed(const clang::FunctionDecl *D);
/// Whether `D` takes a parameter of this type through a pointer.
bool isIndirect(const clang::FunctionDecl *D, clang::QualType Parameter);

/// Whether an initialiser must be run on the object itself, and is not just a value to store.
bool needsPlace(const clang::Expr *E);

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
