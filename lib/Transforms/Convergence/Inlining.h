// Puts the bodies of called functions in place of their calls.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_INLINING_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_INLINING_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Also unfolds the calls in what it brings in, and leaves each built-in call for which `Isolate`
/// holds as a statement of its own, or as a whole initialiser. A `ByTarget` becomes the current
/// target's side. Returns false if the code would grow past a limit.
bool inlineCalls(Module &M, const EffectAnalysis &Analysis, Block &Body,
                 const llvm::DenseSet<const Function *> &Callees, ExprPredicate Isolate);

} // namespace cu2cl::ir

#endif
