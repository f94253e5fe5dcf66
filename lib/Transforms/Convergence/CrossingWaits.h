// Masks run one side of a branch after the other. That is wrong where the threads on the two sides
// wait for each other, which NVIDIA's hardware allows.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_CROSSINGWAITS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_CROSSINGWAITS_H

#include "Passes.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Whether the threads on the two sides of a divergent `if` wait for each other.
enum class Crossing : uint8_t { None, Possible, InWarp, InBlock };

Crossing crossingOf(const Stmt *Branch, Function *Code);

/// Takes the two sides once they are flattened. If they have the same waits, returns code that runs
/// both from one wait to the next, and makes each wait once.
std::optional<Block> runSideBySide(Module &M, const EffectAnalysis &Analysis, Statements Then,
                                   Statements Else);

void warnOfCrossing(Crossing Kind, const Stmt *Branch, const Function *In, Reporter &Report);

} // namespace cu2cl::ir

#endif
