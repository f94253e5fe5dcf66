// Finds the control flow that the work-items of a group may take differently.

#ifndef CU2CL_IR_UNIFORMITY_H
#define CU2CL_IR_UNIFORMITY_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Of one function that every work-item enters.
struct Divergence {
  llvm::DenseSet<const Variable *> Variables;
  /// Branches and loops whose bodies only some work-items may run.
  llvm::DenseSet<const Stmt *> Statements;
  /// The branches among them that are so by their own condition.
  llvm::DenseSet<const Stmt *> ByCondition;
  /// The same, of `?:`, `&&` and `||`.
  llvm::DenseSet<const Expr *> Conditions;
  /// The loops that work-items may leave at different times, once they are in them.
  llvm::DenseSet<const Stmt *> Uneven;
  /// The statements that a goto may repeat, or enter in their middle.
  llvm::DenseSet<const Stmt *> Tangled;
  /// The statements that only some work-items may come to.
  llvm::DenseSet<const Stmt *> Bypassed;
  bool Result = false;

  /// Whether only some work-items may reach a wait that the statement itself holds.
  bool isPartial(Stmt *S, const EffectAnalysis &Analysis) const;
};

class Uniformity {
public:
  /// With `SameInWarp`, which tells the values that a warp shares, it finds what lanes of one warp
  /// may take differently.
  Uniformity(const Module &M, const EffectAnalysis &Effects,
             std::function<bool(const Expr *)> SameInWarp = nullptr);

  /// `Code` is `F`, or a rewritten copy of it.
  Divergence of(const Function *F, Function *Code) const;
  /// If every argument that is not a kernel's diverges.
  Divergence atMost(Function *F) const;
  /// What is computed from the work-item's own number, if no argument is, and control flow aside.
  Divergence byDataAlone(Function *F) const;

private:
  class Analyzer;

  const Module &M;
  struct Summary {
    /// Its result can differ between work-items even when its arguments do not.
    bool Varies = false;
    /// It neither writes through a pointer to private memory nor returns one.
    bool OnlyReadsPrivate = true;
    std::vector<bool> DivergentParameters;
  };

  std::function<bool(const Expr *)> SameInWarp;
  llvm::DenseMap<const Function *, Summary> Summaries;
};

} // namespace cu2cl::ir

#endif
