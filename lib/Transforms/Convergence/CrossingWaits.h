// Masks run one side of a branch after the other. That is wrong where the threads on the two sides
// wait for each other at barriers, which CUDA leaves undefined but its hardware allows.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_CROSSINGWAITS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_CROSSINGWAITS_H

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

bool hasBarriersOnBothSides(const Stmt *Branch);

/// Takes the two sides once they are flattened. If they have the same waits, returns code that runs
/// both from one wait to the next, and makes each wait once.
std::optional<Block> runSideBySide(Module &M, const EffectAnalysis &Analysis, Statements Then,
                                   Statements Else);

} // namespace cu2cl::ir

#endif
