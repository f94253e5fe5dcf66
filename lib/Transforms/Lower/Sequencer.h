// Moves work out of expressions into the statements before them, keeping the order of evaluation.

#ifndef CU2CL_LIB_TRANSFORMS_LOWER_SEQUENCER_H
#define CU2CL_LIB_TRANSFORMS_LOWER_SEQUENCER_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Unfolds the sequences of `Body`. A call for which `Isolate` holds ends up as a statement of its
/// own, or as the whole initialiser of a variable.
void sequence(Module &M, const EffectAnalysis &Analysis, Block &Body,
              ExprPredicate Isolate = nullptr);

/// Leaves a declaration in `Declarations`, and appends the assignment of its initialiser to `Code`.
void splitDeclaration(Module &M, Stmt *Declaration, Block &Declarations, Block &Code);

} // namespace cu2cl::ir

#endif
