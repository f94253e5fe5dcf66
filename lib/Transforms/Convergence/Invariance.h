// Finds conditions that a thread decides in the same way in every round of a loop.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_INVARIANCE_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_INVARIANCE_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

class Invariance {
public:
  /// `Loop` is in `F`.
  Invariance(const Function *F, Stmt *Loop);

  /// Whether it has one value for each thread, from the loop's start to its end.
  bool holds(const Expr *E) const;

private:
  llvm::DenseSet<const Variable *> Changing;
  bool HasLabels;
};

} // namespace cu2cl::ir

#endif
