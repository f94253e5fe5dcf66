// Finds the declarations that a piece of code names.

#ifndef CU2CL_LIB_FRONTEND_REFERENCES_H
#define CU2CL_LIB_FRONTEND_REFERENCES_H

#include "Clang.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace cu2cl::frontend {

/// Walks what the compiler makes of the code, default arguments included. Of a class, it walks
/// only what decides the layout.
class ReferenceVisitor : public clang::ConstDynamicRecursiveASTVisitor {
public:
  /// `Use` is null where a type names the declaration.
  using Callback = llvm::function_ref<void(const clang::Decl *, const clang::Expr *Use)>;

  explicit ReferenceVisitor(Callback Found) : Found(Found) { ShouldVisitImplicitCode = true; }

  bool TraverseDecl(const clang::Decl *D) override;
  bool TraverseLambdaExpr(const clang::LambdaExpr *E) override;
  bool TraverseInitListExpr(const clang::InitListExpr *E) override;
  bool VisitStmt(const clang::Stmt *S) override;
  bool VisitTypeLoc(clang::TypeLoc Written) override;

private:
  void foundClass(clang::QualType T);

  Callback Found;
};

} // namespace cu2cl::frontend

#endif
