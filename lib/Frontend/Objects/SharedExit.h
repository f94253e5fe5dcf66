// Each jump out of a scope gets its own copy of the destructors, which reads best. With many
// objects and many jumps that is quadratic, so such a scope runs its destructors in one place:
//
//     Guard a, b;
//     do { make(&a); if (x) { built = 1; exit = 1; break; } make(&b); built = 2; } while (0);
//     if (built >= 2) destroy(&b);
//     if (built >= 1) destroy(&a);
//     if (exit == 1) return;
//
// It takes no goto, which could not cross a barrier.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_SHAREDEXIT_H
#define CU2CL_LIB_FRONTEND_OBJECTS_SHAREDEXIT_H

#include "Clang.h"
#include "cu2cl/IR/Module.h"

namespace cu2cl::frontend {

/// The innermost scope that a jump does not leave, and how many cleanups stay.
struct Destination {
  const clang::Stmt *Scope = nullptr;
  size_t Depth = 0;
};

/// A break, continue, return or goto.
struct Jump {
  ir::StmtKind Kind;
  Destination To;
  ir::Expr *Result = nullptr;
  ir::Label *Target = nullptr;
};

class SharedExit {
public:
  static bool suits(const clang::Stmt *Scope);

  explicit SharedExit(ir::Module &M)
      : M(M), Built(M.variable("built", M.intType())), Exit(M.variable("exit", M.intType())) {}

  /// Appends the way to the scope's end, where the first `Live` of its cleanups will run.
  void leave(const Jump &Onward, size_t Live, ir::Block &Out);
  /// Encloses the scope's code, and appends the cleanups. `Resume` appends a jump from there on.
  void close(ir::Block &Code, llvm::ArrayRef<ir::Block> Cleanups,
             llvm::function_ref<void(const Jump &, ir::Block &)> Resume);

private:
  void passBreaksOn(ir::Block &Code);
  void hoistDeclarations(ir::Block &Code, ir::Block &Before);

  ir::Module &M;
  ir::Variable *Built, *Exit, *Result = nullptr;
  std::vector<Jump> Jumps;
};

} // namespace cu2cl::frontend

#endif
