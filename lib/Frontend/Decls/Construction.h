// Decides which objects C can make as values, and which must be built in their place.

#ifndef CU2CL_LIB_FRONTEND_DECLS_CONSTRUCTION_H
#define CU2CL_LIB_FRONTEND_DECLS_CONSTRUCTION_H

#include "Clang.h"

namespace cu2cl::frontend {

/// A default construction that leaves the object as it is.
bool isEmptyConstruction(const clang::Expr *E);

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

} // namespace cu2cl::frontend

#endif
