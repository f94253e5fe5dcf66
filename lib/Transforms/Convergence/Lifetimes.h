// Tells which of a kernel's private variables a later launch needs, and which it can compute again.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_LIFETIMES_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_LIFETIMES_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Describes the kernel as it was at construction.
class Lifetimes {
public:
  Lifetimes(Function *Kernel, const EffectAnalysis &Analysis);

  bool isAddressed(const Variable *Var) const { return Addressed.contains(Var); }
  /// Whether code after the statement may use the variable.
  bool outlives(const Variable *Var, const Stmt *S) const;
  /// Whether code from the statement on may need a value that a new launch would not have.
  bool mustBeKept(const Variable *Var, const Stmt *From) const;
  /// Whether the declaration is harmless, and gives the variable its one value in any launch.
  bool tryToRepeat(const Stmt *Declaration);

private:
  struct Span {
    unsigned First, Last;
  };

  void number(Statements Body);
  bool isRepeatable(const Expr *E) const;
  bool hasFixedAddress(const Expr *Place) const;

  const EffectAnalysis &Analysis;
  unsigned Count = 0;
  /// A loop starts after its first clause.
  llvm::DenseMap<const Stmt *, Span> Spans;
  llvm::DenseMap<const Variable *, unsigned> LastUses;
  llvm::DenseSet<const Variable *> Addressed, Changed, Repeated;
};

} // namespace cu2cl::ir

#endif
