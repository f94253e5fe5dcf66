// Finds the loops that may wait for another thread: for a lock, or for a flag.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_SPINS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_SPINS_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// A loop waits if what it reads from other threads decides when it ends, unless it is of a form
/// that ends whatever they do. Returns such loops of one kernel and its callees, and the backward
/// gotos that close one.
llvm::DenseSet<const Stmt *> findSpins(Function *Kernel);

} // namespace cu2cl::ir

#endif
