// Gives the portable forms of PTX what they share with other statements and functions.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_STATE_H
#define CU2CL_LIB_TRANSFORMS_PTX_STATE_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::ptx {

/// Portable forms name these variables before anything declares them.
struct SharedState {
  explicit SharedState(ir::Module &M);

  ir::Variable *Carry;
  /// A word for each named barrier.
  ir::Variable *Barriers;
  /// Some statement has a `bar.arrive`.
  bool ArrivesWithoutWaiting = false;
};

/// Each function that names the carry flag gets a variable for it. If a chain can cross a call, as
/// it does where each instruction has a wrapper, kernels get the variable and other functions a
/// pointer. So they do for the named barriers, and for the status word that `trap` writes.
void provideState(ir::Module &M, const SharedState &State);

} // namespace cu2cl::ptx

#endif
