// Full expressions, at whose end temporaries are destroyed.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_TEMPORARIES_H
#define CU2CL_LIB_FRONTEND_OBJECTS_TEMPORARIES_H

#include "cu2cl/IR/Module.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cu2cl::frontend {

class TemporaryStack {
public:
  using Maker = llvm::function_ref<ir::Expr *()>;

  explicit TemporaryStack(ir::Module &M) : M(M) {}

  ir::Expr *fullExpression(Maker Make);
  void fullStatement(llvm::function_ref<void(ir::Block &)> Make, ir::Block &Out);
  /// Imports a part of the full expression that may not run.
  ir::Expr *conditionally(Maker Make);
  bool inFullExpression() const { return Pending; }

  /// Declares an object ahead of the full expression.
  void declare(ir::Variable *Object) { Pending->Declarations.push_back(M.declare(Object)); }
  /// In a part that may not run, makes the destruction depend on the construction.
  void destroyOnlyIfMade(ir::Block &Construction, ir::Block &Destruction);
  void destroyAtEnd(const ir::Block &Destruction);

private:
  struct Frame {
    ir::Block Declarations, Destructions;
    unsigned ConditionalDepth = 0;
  };

  ir::Module &M;
  Frame *Pending = nullptr;
};

} // namespace cu2cl::frontend

#endif
