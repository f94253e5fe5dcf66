// Memory that lives no longer than the function: alloca, and allocations that become arrays.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_STACKMEMORY_H
#define CU2CL_LIB_FRONTEND_OBJECTS_STACKMEMORY_H

#include "Clang.h"
#include "cu2cl/IR/Tree.h"

namespace cu2cl::frontend {

struct Body;

class StackMemory {
public:
  explicit StackMemory(Body &B) : B(B) {}

  /// If the function calls alloca, arranges that it frees the memory when it returns.
  void prepareAlloca(const clang::Stmt *Code, ir::Block &Out);
  ir::Expr *allocaCall(const clang::CallExpr *E);

  /// Makes an array of an allocation whose size is a specialised argument, if it can.
  bool declareAsPrivateArray(const clang::VarDecl *D, ir::Block &Out);
  /// Whether the statement frees such an array.
  bool isDropped(const clang::Stmt *S) const { return Dropped.contains(S); }

private:
  Body &B;
  ir::Variable *AllocaList = nullptr;
  llvm::SmallPtrSet<const clang::Stmt *, 2> Dropped;
};

} // namespace cu2cl::frontend

#endif
