// Tells which loops and branches around a barrier can stay as they are written.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_BARRIERLOOPS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_BARRIERLOOPS_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Whether a return, break or continue leaves the statement.
bool jumpsOut(Stmt *S);

/// A loop that counts between constants, which every work-item can do whatever its mask.
bool hasFixedRounds(Stmt *Loop);

/// `for (int i = 0; i < 1; ++i)`, as templates often leave it.
bool runsOnce(Stmt *Loop);

/// A loop that a compiler must be able to branch around, as it may have no rounds.
bool isSkippable(Stmt *Loop);

/// For the quirk `skippable-barrier-loops`: the functions of the kernels that have too many.
llvm::DenseSet<const Function *> findCrowdedFunctions(const Module &M,
                                                      const EffectAnalysis &Analysis);

} // namespace cu2cl::ir

#endif
