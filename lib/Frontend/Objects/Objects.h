// Initialising objects: as a value where C can write one, and otherwise in place.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_OBJECTS_H
#define CU2CL_LIB_FRONTEND_OBJECTS_OBJECTS_H

#include "Body/Body.h"

namespace cu2cl::frontend {

ir::Expr *recordValue(Body &B, const clang::CXXRecordDecl *Class,
                      llvm::ArrayRef<clang::Expr *> Parts, const ir::Type *Ty);
ir::Expr *listValue(Body &B, const clang::InitListExpr *E);
ir::Expr *initializerList(Body &B, const clang::CXXStdInitializerListExpr *E);
ir::Expr *constructValue(Body &B, const clang::CXXConstructExpr *E);
void construct(Body &B, ir::Expr *Target, const clang::CXXConstructExpr *E, ir::Block &Out);
void initializeField(Body &B, ir::Expr *Object, const clang::FieldDecl *Field, const clang::Expr *E,
                     ir::Block &Out);
/// Runs the initialiser `E` on `Target`, which must be stable.
void initialize(Body &B, ir::Expr *Target, const clang::Expr *Written, ir::Block &Out);

} // namespace cu2cl::frontend

#endif
