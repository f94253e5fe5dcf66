// What code reads and writes, and whether it waits for other work-items.

#ifndef CU2CL_IR_EFFECTS_H
#define CU2CL_IR_EFFECTS_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cu2cl::ir {

struct Effects {
  /// Memory is all but the private variables whose address is never taken.
  bool ReadsMemory = false;
  bool WritesMemory = false;
  /// Reaches a barrier or a warp operation.
  bool Collective = false;
  llvm::SmallPtrSet<const Variable *, 4> Reads, Writes;

  bool hasSideEffects() const { return WritesMemory || !Writes.empty(); }
  /// Whether the order of the two can matter.
  bool conflictsWith(const Effects &Other) const;
  void add(const Effects &Other);
};

/// Describes the module as it was at construction; functions made later count as doing anything.
class EffectAnalysis {
public:
  /// `Waits` are the traits of the built-in functions that count as collective.
  explicit EffectAnalysis(const Module &M, unsigned Waits = AwaitsBlock | AwaitsWarp);

  Effects of(Expr *Value) const;
  /// Of finding where a place is, without reading it.
  Effects ofAddress(Expr *Place) const;
  /// Leaves out what happens to the variables that `Body` declares.
  Effects of(Statements Body) const;
  /// As a caller sees it.
  Effects of(const Function *F) const;
  bool isCollective(const Expr *Call) const;
  /// Whether `Body` reaches a barrier or a warp operation.
  bool waits(Statements Body) const;

private:
  class Collector;

  unsigned Waits;
  llvm::DenseMap<const Function *, Effects> Summaries;
  llvm::DenseSet<const Variable *> AddressTaken;
};

/// The traits of the built-in functions that have barriers in them on the current target.
unsigned traitsWithBarriers(const Module &M);

/// Each variable whose address is taken, with the expression that takes it. Indexing an array
/// does not count.
void forEachAddressTaken(Statements Body, llvm::function_ref<void(Variable *, Expr *)> Visit);

} // namespace cu2cl::ir

#endif
