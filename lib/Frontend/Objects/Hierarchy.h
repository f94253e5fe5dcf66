// Moving between a class and its bases.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_HIERARCHY_H
#define CU2CL_LIB_FRONTEND_OBJECTS_HIERARCHY_H

#include "Unit.h"

namespace cu2cl::frontend {

ir::Expr *offsetPointer(Unit &U, ir::Expr *Pointer, int64_t Bytes, const ir::Type *Pointee);
/// The base subobject of `Object`, one step up.
ir::Expr *baseOf(Unit &U, ir::Expr *Object, const clang::CXXRecordDecl *Derived,
                 const clang::CXXRecordDecl *Base);
/// A pointer to a base, direct or not, that is null if `Pointer` is.
ir::Expr *upcast(Unit &U, ir::Expr *Pointer, const clang::CXXRecordDecl *Derived,
                 const clang::CXXRecordDecl *Base);
ir::Expr *downcast(Unit &U, ir::Expr *Pointer, const clang::CXXRecordDecl *Derived, int64_t Offset);
ir::Expr *vtableOf(Unit &U, ir::Expr *Object, const clang::CXXRecordDecl *Class);
void setVtables(Unit &U, const ir::Expr *This, const clang::CXXRecordDecl *Class, ir::Block &Out);
/// The class that `T` is or points to.
const clang::CXXRecordDecl *classOf(clang::QualType T);

} // namespace cu2cl::frontend

#endif
