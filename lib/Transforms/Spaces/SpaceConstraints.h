// How address spaces flow within one function, whatever it is called with.

#ifndef CU2CL_LIB_TRANSFORMS_SPACES_SPACECONSTRAINTS_H
#define CU2CL_LIB_TRANSFORMS_SPACES_SPACECONSTRAINTS_H

#include "Slots.h"
#include "llvm/ADT/IntEqClasses.h"

namespace cu2cl::ir {

/// A node of the flow graph for each slot of a type.
using Shape = llvm::SmallVector<unsigned, 2>;

/// In a seed: all the spaces of pointers that the program turns into integers or other types.
constexpr SlotValue AsEscaped = 32;

struct SpaceConstraints {
  /// What callers must know of a slot of the parameters or the result.
  struct InterfaceSlot {
    SlotValue Seed = 0;
    /// The first slot that it must equal.
    unsigned Leader = 0;
    std::vector<unsigned> Sources;
  };

  /// A solution holds a value for each node. With `Fixed`, the interface cannot grow past `Given`.
  std::vector<SlotValue> solve(llvm::ArrayRef<SlotValue> Given, bool Fixed,
                               SlotValue Escaped) const;
  void summarize();

  llvm::IntEqClasses Equal;
  std::vector<SlotValue> Seeds;
  /// The second holds at least the spaces of the first.
  std::vector<std::pair<unsigned, unsigned>> Flows;
  /// Their pointers escape.
  std::vector<unsigned> Escaping;

  llvm::DenseMap<const Expr *, Shape> Expressions;
  llvm::DenseMap<const Variable *, Shape> Variables;
  /// For each call, the nodes that stand for the callee's interface.
  std::vector<std::pair<const Expr *, Shape>> Calls;
  Shape Result;
  /// The parameters' nodes, then the result's.
  Shape Interface;
  std::vector<InterfaceSlot> Summary;

private:
  std::vector<Shape> Successors;
};

using ConstraintsByFunction = std::map<const Function *, SpaceConstraints>;

/// Adds those of `F`. Its callees must be there already.
void constrainSpaces(Function *F, SlotLayout &Slots, ConstraintsByFunction &All);

} // namespace cu2cl::ir

#endif
