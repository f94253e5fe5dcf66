// What the importers of this folder and of Objects share, for one function's body or one expression
// at file scope.
//
// An expression that needs statements (a temporary, a constructor, a destructor) becomes a
// sequence, which a later pass unfolds. So each construct is imported without knowing its context.

#ifndef CU2CL_LIB_FRONTEND_BODY_BODY_H
#define CU2CL_LIB_FRONTEND_BODY_BODY_H

#include "Objects/Scopes.h"
#include "Objects/StackMemory.h"
#include "Objects/Temporaries.h"
#include "Unit.h"

namespace cu2cl::frontend {

constexpr unsigned DeepestNesting = 2000;

/// What names, and the things that C++ leaves unnamed, stand for. Uses get a copy.
struct Bindings {
  /// Where each local is, and the value of those that need no storage.
  llvm::DenseMap<const clang::Decl *, ir::Expr *> Places, Values;
  /// What a local stands for in a constant expression.
  llvm::DenseMap<const clang::Decl *, ir::Expr *> Constants;
  llvm::DenseMap<const clang::OpaqueValueExpr *, ir::Expr *> Opaque;
  ir::Expr *This = nullptr;
  /// The object that a default member initialiser means by `this`, if that is another.
  ir::Expr *Aggregate = nullptr;
  ir::Expr *ArrayIndex = nullptr;
  /// Where the result is built, if it needs a place.
  ir::Variable *ResultPointer = nullptr;
  /// The object of a constructor that returns it.
  ir::Variable *Constructed = nullptr;
};

struct Body {
  /// At file scope there is no function.
  explicit Body(Unit &U, const clang::FunctionDecl *Source = nullptr, ir::Function *F = nullptr)
      : U(U), M(U.M), Context(U.Context), Source(Source), F(F), Scopes(M), Temporaries(M),
        Stack(*this) {}

  const ir::Type *typeOf(const clang::Expr *E);
  /// These report an error, and return a stand-in for `E`.
  ir::Expr *refuse(const DiagnosticKind &Kind, const clang::Expr *E, std::string Message);
  ir::Expr *unsupported(const clang::Expr *E);

  Unit &U;
  ir::Module &M;
  clang::ASTContext &Context;
  const clang::FunctionDecl *const Source;
  ir::Function *const F;

  Bindings Names;
  ScopeStack Scopes;
  TemporaryStack Temporaries;
  StackMemory Stack;
  /// The locals that the sizes of arrays depend on, once that was asked.
  std::optional<llvm::DenseSet<const clang::VarDecl *>> ArraySizes;
  /// The expression must be a constant of C.
  bool InConstant = false;
  unsigned Nesting = 0;
};

} // namespace cu2cl::frontend

#endif
